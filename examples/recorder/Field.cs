// Where the game keeps each field of docs/reference/fields.md, and the default that a record leaves out.
namespace FollowLog
{
    enum Shape { Scalar, Vector2, Vector3, Presence }

    sealed class Field
    {
        public readonly string Name, Default;
        public readonly Shape Shape;
        public readonly string[] Path;

        Field(string name, Shape shape, string defaultJson, string path)
        {
            Name = name;
            Shape = shape;
            Default = defaultJson;
            Path = path.Split('.');
        }

        static Field Scalar(string name, string defaultJson, string path) { return new Field(name, Shape.Scalar, defaultJson, path); }
        static Field Vector(string name, string defaultJson, string path) { return new Field(name, Shape.Vector3, defaultJson, path); }
        static Field Number(string name, string defaultJson) { return Scalar(name, defaultJson, name); }
        static Field Flag(string name) { return Scalar(name, "false", name); }

        const string Zero = "[0,0,0]", Right = "[1,0,0]", Forward = "[0,0,1]";

        public static readonly Field Position = Vector("position", Zero, "transform.position");
        public static readonly Field DetectForward = Vector("detect_forward", Forward, "detect.transform.forward");

        public static readonly Field[] OfEntity =
        {
            Position,
            Vector("velocity", Zero, "rigid.velocity"),
            new Field("deltavelocity", Shape.Vector2, "[0,0]", "deltavelocity"),
            Number("animid", "0"), Number("animstate", "0"), Number("basestate", "0"), Number("walkstate", "1"),
            Number("speed", "5"), Number("jumpheight", "10"),
            Number("followlimit", "20"), Number("followdistance", "2"), Number("followoffset", "0"),
            Number("followjump", null), // Always written, as its default is an erratum.
            Flag("tempfollower"), Number("tempfollowerid", "0"), Flag("mainparty"), Flag("playerentity"),
            Flag("dead"), Flag("iskill"), Flag("overridefollow"), Flag("talking"), Flag("flip"), Flag("backsprite"),
            Vector("spin", Zero, "spin"),
            Vector("scale", "[1,1,1]", "spritetransform.localScale"),
            Scalar("kinematic", "false", "rigid.isKinematic"),
            Scalar("gravity", "true", "rigid.useGravity"),
            Scalar("collider", "true", "ccol.enabled"),
            Scalar("shadow", "true", "shadow.gameObject.activeSelf"),
            Flag("overrideanim"), Flag("overrridejump"), Flag("leiffly"), Flag("digging"), Flag("nodigpart"),
            Scalar("onground", "true", "onground"),
            new Field("detect", Shape.Presence, "true", "detect"),
            DetectForward,
            Flag("hitwall"), Flag("springcooldown"), Number("jumpcooldown", "0"), Number("offgroundframes", "0"),
            Flag("forcemove"),
            new Field("forcemoving", Shape.Presence, "false", "forcemoving"),
            Vector("forcetarget", Zero, "forcetarget"),
            Number("forcemultiplier", "0"), Number("forceanim", "0"), Number("forcestop", "0"),
            Number("forcetimer", "0"), Flag("ignorey"),
        };

        public static readonly Field[] OfTime = { Scalar("frame", "0", "frameCount") };

        public static readonly Field[] OfMainManager =
        {
            Number("framestep", "1"),
            Scalar("pause", "false", "instance.pause"),
            Scalar("minipause", "false", "instance.minipause"),
            Scalar("inevent", "false", "instance.inevent"),
            Scalar("message", "false", "instance.message"),
            Scalar("overridefollower", "false", "instance.overridefollower"),
            Scalar("closemove", "false", "map.closemove"),
            Scalar("followerylimit", "20", "map.followerylimit"),
        };

        // The paths of the camera start at MainManager too.
        public static readonly Field[] OfCamera =
        {
            Vector("position", "[0,2.25,-8.25]", "MainCamera.transform.position"),
            Vector("forward", Forward, "MainCamera.transform.forward"),
            Vector("right", Right, "MainCamera.transform.right"),
            Vector("level_forward", Forward, "instance.globalcamdir.forward"),
        };

        public static readonly Field[] OfLastMember = { Position, Flag("flip") };

        public static readonly Field[] OfPlayer =
        {
            Position,
            Scalar("flip", "false", "entity.flip"),
            Vector("sprite_right", Right, "entity.spritetransform.right"),
            Flag("digging"), Flag("startdig"), Flag("flying"), Flag("shield"), Flag("dashing"), Flag("forceclosemove"),
            new Field("parented", Shape.Presence, "false", "transform.parent"),
            Number("switchcooldown", "0"),
        };

        public static readonly Field[] OfFollowing = { Position, Scalar("tag", "\"Untagged\"", "tag") };
    }
}
