// Stand-ins for the game's classes. Their behaviour is the example port's.
using System;
using System.Reflection;
using UnityEngine;

public class MainManager : Component
{
    public struct Member
    {
        public EntityControl entity;
    }

    public static MainManager instance;
    public static MapControl map;
    public static PlayerControl player;
    public static Component MainCamera;
    public static float framestep;

    public bool pause, minipause, inevent, message, overridefollower;
    public bool[] flags = new bool[750];
    public Transform globalcamdir = new Transform();
    public Member[] playerdata = { };
}

public class MapControl : Component
{
    public bool closemove;
    public float followerylimit = 20;
}

public class PlayerControl : Component
{
    public EntityControl entity;
    public bool digging, startdig, flying, shield, dashing, forceclosemove;
    public float switchcooldown;
}

// Private fields of a base class are the hardest for reflection to find.
public class EntityBase : Component
{
    bool leiffly;
    float offgroundframes;

    // Flags that the model leaves out. They are properties so that the tests do not shuffle them.
    public bool forcejump { get; set; }
    public bool lockback { get; set; }
    public bool extratimer { get; set; }
    public bool disabletimer { get; set; }
    public bool overridefly { get; set; }
    public bool stopspinonground { get; set; }
    public bool usebuffer { get; set; }

    protected void LoadPrivate(Port.Entity state)
    {
        state.leiffly = leiffly;
        state.offgroundframes = offgroundframes;
    }

    protected void StorePrivate(Port.Entity state)
    {
        leiffly = state.leiffly;
        offgroundframes = state.offgroundframes;
    }
}

public class EntityControl : EntityBase
{
    public static string[] Reading;

    public EntityControl following;
    public Rigidbody rigid = new Rigidbody();
    public Collider ccol = new Collider(), detect = new Collider();
    public Component shadow = new Component();
    public Transform spritetransform = new Transform();
    public object forcemoving;
    public Vector3 spin, forcetarget;
    public Vector2 deltavelocity;
    public int animid, animstate, basestate, walkstate = 1, tempfollowerid, forceanim, forcestop;
    public float speed = 5, jumpheight = 10, followlimit = 20, followdistance = 2, followjump = 3, followoffset;
    public float jumpcooldown, forcemultiplier, forcetimer;
    public bool tempfollower, mainparty, playerentity, dead, iskill, overridefollow, talking, flip, backsprite;
    public bool overrideanim, overrridejump, digging, nodigpart, onground = true, hitwall, springcooldown;
    public bool forcemove, ignorey;

    public void Follow()
    {
        // The port takes the ray's answer as an input, so a trial run finds where the ray starts.
        Port.World world = World();
        Port.Follower trial = Load(world);
        trial.Follow();
        if (trial.effects.fault != null)
            throw new NullReferenceException();
        world.probe_hit = trial.effects.probe.HasValue && Physics.Raycast(trial.effects.probe.Value, Vector3.down, 2.5f, 8448);
        Run(world, follower => follower.Follow());
    }

    public void FixedUpdate()
    {
        Run(World(), follower => follower.FixedUpdate());
        // Any movement will do, since the model has none.
        if (forcejump)
            transform.position = (Port.Vector3)transform.position + new Port.Vector3(0, 0.5f, 0);
    }

    public void LateUpdateWithoutFollow()
    {
        Port.World world = World();
        world.following = null;
        Run(world, follower => follower.LateUpdate());
    }

    void Run(Port.World world, Action<Port.Follower> call)
    {
        Port.Follower state = Load(world);
        call(state);
        CopyScalars(state, this);
        StorePrivate(state);
        transform.position = state.position;
        rigid.velocity = state.velocity;
        rigid.isKinematic = state.kinematic;
        rigid.useGravity = state.gravity;
        ccol.enabled = state.collider;
        shadow.gameObject.activeSelf = state.shadow;
        spritetransform.localScale = state.scale;
        spin = state.spin;
        forcetarget = state.forcetarget;
        deltavelocity = new Vector2 { x = state.deltavelocity.x, y = state.deltavelocity.y };
        if (!state.forcemoving)
            forcemoving = null;
        if (detect)
            detect.transform.forward = state.detect_forward;
    }

    Port.Follower Load(Port.World world)
    {
        Port.Follower state = CopyScalars(this, new Port.Follower(world, Reading)
        {
            position = transform.position,
            velocity = rigid.velocity,
            kinematic = rigid.isKinematic,
            gravity = rigid.useGravity,
            collider = ccol.enabled,
            shadow = shadow.gameObject.activeSelf,
            scale = spritetransform.localScale,
            spin = spin,
            forcetarget = forcetarget,
            deltavelocity = new Port.Vector2(deltavelocity.x, deltavelocity.y),
            forcemoving = forcemoving != null,
            detect = detect,
        });
        LoadPrivate(state);
        if (detect)
            state.detect_forward = detect.transform.forward;
        return state;
    }

    Port.World World()
    {
        MainManager main = MainManager.instance;
        Transform camera = MainManager.MainCamera.transform;
        EntityControl last = main.playerdata[main.playerdata.Length - 1].entity;
        PlayerControl player = MainManager.player;

        Port.World world = CopyScalars(main, new Port.World
        {
            frame = Time.frameCount,
            framestep = MainManager.framestep,
            stealth = main.flags[401],
            camera = { position = camera.position, forward = camera.forward, right = camera.right, level_forward = main.globalcamdir.forward },
            last_member = { position = last.transform.position, flip = last.flip },
        });
        if (MainManager.map)
            CopyScalars(MainManager.map, world);
        if (following)
            world.following = new Port.Following { position = following.transform.position, tag = following.tag };
        if (player)
            world.player = CopyScalars(player, new Port.Player
            {
                position = player.transform.position,
                parented = player.transform.parent,
                flip = player.entity.flip,
                sprite_right = player.entity.spritetransform.right,
            });
        return world;
    }

    // Copies the public fields that have the same name and type on both sides.
    static T CopyScalars<T>(object source, T target)
    {
        foreach (FieldInfo field in source.GetType().GetFields())
        {
            FieldInfo twin = target.GetType().GetField(field.Name);
            if (twin?.FieldType == field.FieldType)
                twin.SetValue(target, field.GetValue(source));
        }
        return target;
    }
}
