// The BepInEx 5 plug-in. It is compiled against stand-ins only, and has not been run in the game.
using System;
using System.IO;
using BepInEx;
using HarmonyLib;
using UnityEngine;

namespace FollowLog
{
    [BepInPlugin("followspec.followlog", "FollowLog", "1.0.0")]
    [HarmonyPatch(typeof(EntityControl), "Follow")]
    public sealed class Plugin : BaseUnityPlugin
    {
        static Recorder recorder;

        void Awake()
        {
            recorder = new Recorder(
                Path.Combine(Paths.BepInExRootPath, "follow.jsonl"), typeof(MainManager), typeof(Time),
                (x, y, z, length, layers) => Physics.Raycast(new Vector3(x, y, z), Vector3.down, length, layers),
                message => Logger.LogWarning(message)) { OnlyFollowers = true };
            Harmony.CreateAndPatchAll(typeof(Plugin));
        }

        void OnApplicationQuit() { recorder.Close(); }

        [HarmonyPrefix, HarmonyPriority(Priority.First)]
        static void Before(EntityControl __instance, out Recorder.Call __state) { __state = recorder.Begin(__instance); }

        // A finalizer is a postfix that also runs when Follow throws. The exception goes on to the game.
        [HarmonyFinalizer]
        static void After(Recorder.Call __state, Exception __exception) { recorder.End(__state, __exception); }
    }
}
