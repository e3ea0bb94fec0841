// What a call reads and writes, with the names and defaults of docs/reference/fields.md.
#if DOUBLE
using Real = System.Double;
#else
using Real = System.Single;
#endif

namespace Port
{
    public class Entity
    {
        public Vector3 position, velocity, spin, forcetarget;
        public Vector3 scale = Vector3.one, detect_forward = Vector3.forward;
        public Vector2 deltavelocity;
        public int animid, animstate, basestate, walkstate = 1, tempfollowerid, forceanim, forcestop;
        public Real speed = 5, jumpheight = 10, followlimit = 20, followdistance = 2, followjump, followoffset;
        public Real jumpcooldown, offgroundframes, forcemultiplier, forcetimer;
        public bool tempfollower, mainparty, playerentity, dead, iskill, overridefollow, talking;
        public bool flip, backsprite, overrideanim, overrridejump, leiffly, digging, nodigpart;
        public bool kinematic, gravity = true, collider = true, shadow = true;
        public bool onground = true, detect = true, hitwall, springcooldown;
        public bool forcemove, forcemoving, ignorey;
    }

    public class World
    {
        public int frame;
        public Real framestep = 1, followerylimit = 20;
        public bool pause, minipause, inevent, message, overridefollower, stealth, closemove;
        public bool probe_hit = true;
        public Camera camera = new Camera();
        public LastMember last_member = new LastMember();
        public Player player;
        public Following following;
    }

    public class Camera
    {
        public Vector3 position = new Vector3(0, 2.25f, -8.25f);
        public Vector3 forward = Vector3.forward, right = Vector3.right, level_forward = Vector3.forward;
    }

    public class LastMember
    {
        public Vector3 position;
        public bool flip;
    }

    public class Player
    {
        public Vector3 position, sprite_right = Vector3.right;
        public bool flip, digging, startdig, flying, shield, dashing, forceclosemove, parented;
        public Real switchcooldown;
    }

    public class Following
    {
        public Vector3 position;
        public string tag = "Untagged";
    }

    public class Effects
    {
        public bool jumped;
        public Vector3? probe;
        public string fault;
    }
}
