// Writes a record for each call of Follow and FixedUpdate. No method here throws into the game.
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
            internal string Method, Name;
            internal JsonObject World;
            internal string[] Before;
        }

        // The calls, as a record names them.
        const string Follow = "follow", FixedUpdate = "fixed_update";

        // The flags of EntityControl that turn on behaviour which the model leaves out.
        public const string DefaultUnmodelledFlags =
            "forcejump, lockback, extratimer, disabletimer, overridefly, stopspinonground, usebuffer";

        // Whether to pass over entities that follow nobody, whose calls of Follow all end at follow.skip.
        public bool OnlyFollowers { get; set; }

        // The entities to record, as their names with commas between. Blank means all of them.
        public string OnlyNames
        {
            set { names = SplitList(value); }
        }

        // Flags of the entity, with commas between. A call that begins with one of them set is counted
        // and not recorded, since the model could not match it.
        public string UnmodelledFlags
        {
            set { unmodelledFlags = SplitList(value); }
        }

        // Whether to pass over every call for now.
        public bool Suspended { get; set; }

        readonly List<string> reported = new List<string>();
        readonly Action<string> warn;
        readonly GameReader game;
        readonly List<string> namesMet = new List<string>();
        readonly Dictionary<string, int> leftOutByFlag = new Dictionary<string, int>();
        string[] names = { }, unmodelledFlags = SplitList(DefaultUnmodelledFlags);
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
            return Begin(Follow, entity);
        }

        // The same, before FixedUpdate.
        public Call BeginFixedUpdate(object entity)
        {
            return Begin(FixedUpdate, entity);
        }

        Call Begin(string method, object entity)
        {
            try
            {
                if (file == null || Suspended || !IsWanted(entity) || LeaveOut(entity))
                    return null;
                return new Call
                {
                    Method = method,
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

        bool IsWanted(object entity)
        {
            if (OnlyFollowers && game.Following(entity) == null)
                return false;
            if (names.Length == 0)
                return true;
            string name = game.Name(entity);
            if (!namesMet.Contains(name))
                namesMet.Add(name);
            return Array.IndexOf(names, name) >= 0;
        }

        // Counts the call under the first unmodelled flag that is set, and says whether there is one.
        bool LeaveOut(object entity)
        {
            string flag = Array.Find(unmodelledFlags, name => game.IsSet(entity, name));
            if (flag == null)
                return false;
            int count;
            leftOutByFlag.TryGetValue(flag, out count);
            leftOutByFlag[flag] = count + 1;
            return true;
        }

        static string[] SplitList(string list)
        {
            return Array.FindAll(Array.ConvertAll(list.Split(','), item => item.Trim()), item => item != "");
        }

        // Runs after the call, with what it threw, or null.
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
            foreach (string name in names)
            {
                if (!namesMet.Contains(name))
                    ReportOnce("nobody was named " + name + "; the names met were: " + string.Join(", ", namesMet.ToArray()));
            }
            foreach (KeyValuePair<string, int> leftOut in leftOutByFlag)
                ReportOnce("calls left out because the model does not cover " + leftOut.Key + ": " + leftOut.Value.ToString(CultureInfo.InvariantCulture));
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
            if (call.Method == Follow && game.ProbeMisses(call.Entity, call.Position))
                call.World.Add("probe_hit", "false");

            JsonObject record = new JsonObject()
                .Add("call", Json.Quote(call.Method))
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
