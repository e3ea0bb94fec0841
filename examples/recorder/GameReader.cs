// Turns the state of the game into the parts of a record.
using System;
using System.Collections;
using System.Collections.Generic;

namespace FollowLog
{
    // Whether a ray straight down from (x, y, z) meets one of the layers within the length.
    public delegate bool CastDown(float x, float y, float z, float length, int layers);

    sealed class GameReader
    {
        const int StealthFlag = 401, GroundLayers = 8448;
        const float RayLift = 0.3f, RayLength = 2.5f;

        readonly Members members = new Members();
        readonly List<string> missingFlags = new List<string>();
        readonly Type mainManager, time;
        readonly CastDown castDown;
        readonly Action<string> report;

        public GameReader(Type mainManager, Type time, CastDown castDown, Action<string> report)
        {
            this.mainManager = mainManager;
            this.time = time;
            this.castDown = castDown;
            this.report = report;
        }

        public string Name(object entity)
        {
            return (string)members.Get(entity, "name");
        }

        public object Following(object entity)
        {
            return members.Get(entity, "following");
        }

        public object Position(object entity)
        {
            return members.Get(entity, Field.Position.Path);
        }

        // No record needs such a flag, so one that the game lacks is reported and counts as unset.
        public bool IsSet(object entity, string flag)
        {
            if (missingFlags.Contains(flag))
                return false;
            try
            {
                object value = members.Get(entity, flag);
                if (value is bool || Members.IsNull(entity))
                    return true.Equals(value);
            }
            catch (MissingMemberException)
            {
                // Reported below, as a member of another type is.
            }
            missingFlags.Add(flag);
            report(entity.GetType().Name + " has no bool named " + flag + ", so no call is left out for it");
            return false;
        }

        // The JSON of each of Field.OfEntity.
        public string[] Entity(object entity)
        {
            if (Position(entity) == null)
                throw new InvalidOperationException("the entity is destroyed");
            return Array.ConvertAll(Field.OfEntity, field => Read(entity, field));
        }

        // All of the world but probe_hit, which is known only after the call.
        public JsonObject World(object entity)
        {
            JsonObject world = Add(Add(new JsonObject(), time, Field.OfTime), mainManager, Field.OfMainManager);

            var flags = (IList)members.Get(mainManager, "instance", "flags");
            if (flags == null)
                ReportNull("instance.flags");
            else if ((bool)flags[StealthFlag])
                world.Add("stealth", "true");

            var party = (IList)members.Get(mainManager, "instance", "playerdata");
            object lastMember = party == null || party.Count == 0 ? null : members.Get(party[party.Count - 1], "entity");
            if (lastMember == null)
                ReportNull("the last member of the party");

            Nest(world, "camera", mainManager, Field.OfCamera);
            Nest(world, "last_member", lastMember, Field.OfLastMember);
            Nest(world, "player", members.Get(mainManager, "player"), Field.OfPlayer);
            Nest(world, "following", Following(entity), Field.OfFollowing);
            return world;
        }

        // Casts the ray of default.probe again, after the call. With no detector there was none.
        public bool ProbeMisses(object entity, object positionBefore)
        {
            object forward = members.Get(entity, Field.DetectForward.Path);
            if (forward == null)
                return false;
            // temp.dig moves the follower after its ray is cast.
            bool dragged = (bool)members.Get(entity, "tempfollower") && (bool)members.Get(entity, "digging");
            object feet = dragged ? positionBefore : Position(entity);
            Converter<string, float> ahead = axis => (float)members.Get(feet, axis) + (float)members.Get(forward, axis);
            return !castDown(ahead("x"), ahead("y") + RayLift, ahead("z"), RayLength, GroundLayers);
        }

        void Nest(JsonObject world, string key, object owner, Field[] fields)
        {
            if (owner != null)
                world.Add(key, Add(new JsonObject(), owner, fields).ToString());
        }

        JsonObject Add(JsonObject target, object owner, Field[] fields)
        {
            foreach (Field field in fields)
            {
                string json = Read(owner, field);
                if (json != field.Default)
                    target.Add(field.Name, json);
            }
            return target;
        }

        string Read(object owner, Field field)
        {
            object value = members.Get(owner, field.Path);
            if (field.Shape == Shape.Presence)
                return Json.Scalar(value != null);
            if (value == null)
            {
                // To have no detector is normal, and the record says so.
                if (field != Field.DetectForward)
                    ReportNull(string.Join(".", field.Path));
                return field.Default;
            }
            if (field.Shape == Shape.Scalar)
                return Json.Scalar(value);

            string parts = Json.Scalar(members.Get(value, "x")) + "," + Json.Scalar(members.Get(value, "y"));
            if (field.Shape == Shape.Vector3)
                parts += "," + Json.Scalar(members.Get(value, "z"));
            return "[" + parts + "]";
        }

        void ReportNull(string what)
        {
            report("cannot reach " + what + " in some calls; their records take its default");
        }
    }
}
