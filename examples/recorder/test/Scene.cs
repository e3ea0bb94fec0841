// Vi, Kabbu, Leif and Chompy on the stand-in floor, with a recorder round each Follow and FixedUpdate.
using System;
using System.Collections.Generic;
using System.Linq;
using FollowLog;
using UnityEngine;

sealed class Scene
{
    public static readonly string[] Errata =
    {
        "frame-parity", "walk-speed", "gap-probe", "followjump-default", "clamp-guard", "camera-level",
        "dig-glide", "dig-stop", "fly-overrides", "fly-gravity", "shield-offset", "temp-fly-side",
    };

    const int FramesASecond = 60, StepsASecond = 50;
    const float Step = 1f / StepsASecond, Gravity = 30;

    // A little off the x axis, so that a record's numbers are as long as in play.
    static readonly Port.Vector3 Heading = new Port.Vector3(0.96f, 0, 0.28f);

    public readonly List<string> Warnings = new List<string>();
    public readonly PlayerControl Player = new PlayerControl();
    public readonly EntityControl Vi, Kabbu, Leif, Chompy;
    public readonly Recorder Recorder;
    int steps;

    public Scene(string path, IEnumerable<string> reading)
    {
        Vi = Player.entity = new EntityControl { name = "Vi", tag = "Player" };
        Kabbu = new EntityControl { name = "Kabbu", tag = "PFollower", animid = 1, following = Vi, mainparty = true, playerentity = true };
        Leif = new EntityControl { name = "Leif", tag = "PFollower", animid = 2, following = Kabbu, mainparty = true, playerentity = true };
        Chompy = new EntityControl { name = "Chompy", animid = 169, following = Leif, tempfollower = true, playerentity = true };

        EntityControl.Reading = reading.ToArray();
        Time.frameCount = 0;
        MainManager.framestep = 60f / FramesASecond;
        MainManager.player = Player;
        MainManager.map = new MapControl();
        MainManager.MainCamera = new Component { transform = { forward = new Vector3(0, -0.17364818f, 0.9848077f) } };
        MainManager.instance = new MainManager
        {
            playerdata = new[] { Vi, Kabbu, Leif }.Select(member => new MainManager.Member { entity = member }).ToArray(),
        };
        PlaceLeader(Port.Vector3.zero);

        Recorder = new Recorder(
            path, typeof(MainManager), typeof(Time),
            (x, y, z, length, layers) => Physics.Raycast(new Vector3(x, y, z), Vector3.down, length, layers),
            Warnings.Add);
    }

    public void PlaceLeader(Port.Vector3 position)
    {
        Player.transform.position = Vi.transform.position = position;
        MainManager.MainCamera.transform.position = position + new Port.Vector3(0, 2.25f, -8.25f);
    }

    // Does what the plug-in's prefix and finalizer do.
    public void Follow(EntityControl entity)
    {
        Recorder.Call call = Recorder.Begin(entity);
        Exception thrown = null;
        try
        {
            entity.Follow();
        }
        catch (NullReferenceException fault)
        {
            thrown = fault;
        }
        Recorder.End(call, thrown);
    }

    public void FixedUpdate(EntityControl entity)
    {
        Recorder.Call call = Recorder.BeginFixedUpdate(entity);
        entity.FixedUpdate();
        Recorder.End(call, null);
    }

    // The leader moves at this speed.
    public void Advance(int frames, float speed)
    {
        Vi.flip = speed > 0;
        Vi.spritetransform.right = new Vector3(Vi.flip ? -1 : 1, 0, 0);
        EntityControl[] followers = { Kabbu, Leif, Chompy };
        for (int frame = 0; frame < frames; frame++)
        {
            Time.frameCount++;
            for (; steps < Time.frameCount * StepsASecond / FramesASecond; steps++)
            {
                Array.ForEach(followers, FixedUpdate);
                Array.ForEach(followers, MoveBody);
                PlaceLeader(Vi.transform.position + Heading * speed * Step);
            }
            foreach (EntityControl entity in followers)
            {
                Follow(entity);
                entity.LateUpdateWithoutFollow();
            }
        }
    }

    // Only the ray sees the gap: nobody falls into it.
    static void MoveBody(EntityControl entity)
    {
        if (entity.rigid.isKinematic)
            return;
        Port.Vector3 velocity = entity.rigid.velocity;
        if (entity.rigid.useGravity)
            velocity.y -= Gravity * Step;
        Port.Vector3 position = entity.transform.position + velocity * Step;
        entity.onground = position.y <= 0;
        if (entity.onground)
            position.y = velocity.y = 0;
        entity.transform.position = position;
        entity.rigid.velocity = velocity;
    }
}
