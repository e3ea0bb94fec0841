// A buffered file that holds only whole lines.
using System;
using System.IO;
using System.Text;

namespace FollowLog
{
    sealed class LogFile : IDisposable
    {
        const int BatchLength = 64 * 1024;

        readonly StringBuilder batch = new StringBuilder();
        readonly FileStream stream;

        public LogFile(string path)
        {
            KeepEarlierLog(path);
            // A buffer of 1 is none: the stream's own would write at any byte, not at the end of a line.
            stream = new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.Read, 1);
        }

        // The game may be started again right after a crash, whose log is the one that matters.
        static void KeepEarlierLog(string path)
        {
            if (!File.Exists(path) || new FileInfo(path).Length == 0)
                return;
            string kept;
            int number = 1;
            do
                kept = Path.ChangeExtension(path, null) + "-" + number++ + Path.GetExtension(path);
            while (File.Exists(kept));
            File.Move(path, kept);
        }

        public void WriteLine(string line)
        {
            batch.Append(line).Append('\n');
            if (batch.Length >= BatchLength)
                Flush();
        }

        public void Dispose()
        {
            using (stream)
                Flush();
        }

        void Flush()
        {
            byte[] bytes = Encoding.UTF8.GetBytes(batch.ToString());
            batch.Length = 0;
            long wholeLines = stream.Position;
            try
            {
                stream.Write(bytes, 0, bytes.Length);
            }
            catch (IOException)
            {
                // A disk that fills takes part of the batch.
                stream.SetLength(wholeLines);
                throw;
            }
        }
    }
}
