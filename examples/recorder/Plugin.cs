// The BepInEx 5 plug-in. It is tested against stand-ins only, and has not been run in the game.
using System;
using System.IO;
using BepInEx;
using HarmonyLib;
using UnityEngine;

namespace FollowLog
{
    [BepInPlugin("followspec.followlog", "FollowLog", "2.0.0")]
    public sealed class Plugin : BaseUnityPlugin
    {
        static Recorder recorder;
        KeyCode key;

        void Awake()
        {
            key = Setting("Key", KeyCode.None, "A key that starts and stops the recording. With None, all play is recorded.");
            recorder = new Recorder(
                Path.Combine(Paths.BepInExRootPath, "follow.jsonl"), typeof(MainManager), typeof(Time),
                (x, y, z, length, layers) => Physics.Raycast(new Vector3(x, y, z), Vector3.down, length, layers),
                message => Logger.LogWarning(message))
            {
                OnlyFollowers = true,
                OnlyNames = Setting("Names", "", "The followers to record, with commas between. Blank means all of them."),
                UnmodelledFlags = Setting("LeaveOut", Recorder.DefaultUnmodelledFlags,
                    "Flags of EntityControl that the model does not cover. A call with one of them set is counted and not recorded."),
                Suspended = key != KeyCode.None,
            };
            if (Setting("Follow", true, "Whether to record the calls of Follow."))
                Harmony.CreateAndPatchAll(typeof(FollowHooks));
            if (Setting("FixedUpdate", true, "Whether to record the calls of FixedUpdate."))
                Harmony.CreateAndPatchAll(typeof(FixedUpdateHooks));
        }

        T Setting<T>(string name, T byDefault, string description)
        {
            return Config.Bind("Record", name, byDefault, description).Value;
        }

        void Update()
        {
            // Unity can report a key that has no code as KeyCode.None.
            if (key == KeyCode.None || !Input.GetKeyDown(key))
                return;
            recorder.Suspended = !recorder.Suspended;
            Logger.LogInfo(recorder.Suspended ? "recording stops" : "recording starts");
        }

        void OnApplicationQuit() { recorder.Close(); }

        [HarmonyPatch(typeof(EntityControl), "Follow")]
        static class FollowHooks
        {
            [HarmonyPrefix, HarmonyPriority(Priority.First)]
            static void Before(EntityControl __instance, out Recorder.Call __state) { __state = recorder.Begin(__instance); }

            // A finalizer is a postfix that also runs when the method throws. The exception goes on to the game.
            [HarmonyFinalizer]
            static void After(Recorder.Call __state, Exception __exception) { recorder.End(__state, __exception); }
        }

        [HarmonyPatch(typeof(EntityControl), "FixedUpdate")]
        static class FixedUpdateHooks
        {
            [HarmonyPrefix, HarmonyPriority(Priority.First)]
            static void Before(EntityControl __instance, out Recorder.Call __state) { __state = recorder.BeginFixedUpdate(__instance); }

            [HarmonyFinalizer]
            static void After(Recorder.Call __state, Exception __exception) { recorder.End(__state, __exception); }
        }
    }
}
