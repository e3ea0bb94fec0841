// Writes a record for each call of EntityControl.Follow. No method here throws into the game.
using System;
using System.Collections.Generic;
using System.Globalization;

namespace FollowLog
{
    public sealed class Recorder
    {
        // What Begin saw, kept for End.
        public sealed class Call
        {
            internal object Entity, Position;
            internal string Name;
            internal JsonObject World;
            internal string[] Before;
        }

        // Whether to pass over entities that follow nobody, whose calls all end at follow.skip.
        public bool OnlyFollowers { get; set; }

        readonly List<string> reported = new List<string>();
        readonly Action<string> warn;
        readonly GameReader game;
        LogFile file;
        int dropped;

        public Recorder(string path, Type mainManager, Type time, CastDown castDown, Action<string> warn)
        {
            this.warn = warn;
            game = new GameReader(mainManager, time, castDown, ReportOnce);
            WithFile(() => file = new LogFile(path));
        }

        // Runs before Follow. The answer is null if this call is not recorded.
        public Call Begin(object entity)
        {
            try
            {
                if (file == null || (OnlyFollowers && game.Following(entity) == null))
                    return null;
                return new Call
                {
                    Entity = entity,
                    Before = game.Entity(entity),
                    Position = game.Position(entity),
                    Name = game.Name(entity),
                    World = game.World(entity),
                };
            }
            catch (Exception trouble)
            {
                Drop(trouble);
                return null;
            }
        }

        // Runs after Follow, with what it threw, or null.
        public void End(Call call, Exception thrown)
        {
            if (call == null || file == null)
                return;
            try
            {
                string record = Describe(call, thrown);
                WithFile(() => file.WriteLine(record));
            }
            catch (Exception trouble)
            {
                Drop(trouble);
            }
        }

        public void Close()
        {
            if (file != null)
                WithFile(file.Dispose);
            file = null;
            if (dropped > 0)
                ReportOnce("calls not recorded: " + dropped.ToString(CultureInfo.InvariantCulture));
        }

        // There is no `effects`: the fields do not show whether the game jumped or cast its ray, and
        // an `effects` without them would claim that it did not.
        string Describe(Call call, Exception thrown)
        {
            string[] now = game.Entity(call.Entity);
            JsonObject before = new JsonObject(), after = new JsonObject();
            for (int i = 0; i < now.Length; i++)
            {
                Field field = Field.OfEntity[i];
                if (call.Before[i] != field.Default)
                    before.Add(field.Name, call.Before[i]);
                if (now[i] != call.Before[i])
                    after.Add(field.Name, now[i]);
            }
            if (game.ProbeMisses(call.Entity, call.Position))
                call.World.Add("probe_hit", "false");

            JsonObject record = new JsonObject()
                .Add("call", Json.Quote("follow"))
                .Add("name", Json.Quote(call.Name))
                .Add("world", call.World.ToString())
                .Add("before", before.ToString())
                .Add("after", after.ToString());
            if (thrown != null)
                record.Add("meta", new JsonObject().Add("threw", Json.Quote(thrown.GetType().Name)).ToString());
            return record.ToString();
        }

        // A file that fails once is given up, so that a full disk does not slow every frame.
        void WithFile(Action work)
        {
            try
            {
                work();
            }
            catch (Exception trouble)
            {
                ReportOnce("cannot write the log, so recording stops: " + trouble.Message);
                LogFile failed = file;
                file = null;
                if (failed != null)
                    WithFile(failed.Dispose);
            }
        }

        void Drop(Exception trouble)
        {
            dropped++;
            ReportOnce("cannot record some calls: " + trouble.GetBaseException().Message);
        }

        void ReportOnce(string message)
        {
            if (reported.Contains(message))
                return;
            reported.Add(message);
            try
            {
                warn(message);
            }
            catch (Exception)
            {
                // The logger itself has failed, which leaves nobody to tell.
            }
        }
    }
}
