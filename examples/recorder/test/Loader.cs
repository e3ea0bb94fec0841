// Stand-ins for BepInEx and Harmony. They hold settings, and hook nothing.
using System;
using System.Collections.Generic;

namespace BepInEx
{
    public sealed class BepInPlugin : Attribute
    {
        public BepInPlugin(string guid, string name, string version) { }
    }

    public sealed class ManualLogSource
    {
        public void LogInfo(object data) { }
        public void LogWarning(object data) { }
    }

    public sealed class ConfigEntry<T>
    {
        public T Value { get; set; }
    }

    public sealed class ConfigFile
    {
        public readonly Dictionary<string, object> Saved = new Dictionary<string, object>();

        public ConfigEntry<T> Bind<T>(string section, string key, T defaultValue, string description) =>
            new ConfigEntry<T> { Value = Saved.ContainsKey(key) ? (T)Saved[key] : defaultValue };
    }

    public abstract class BaseUnityPlugin : UnityEngine.Component
    {
        protected ManualLogSource Logger { get; } = new ManualLogSource();
        public ConfigFile Config { get; } = new ConfigFile();
    }

    public static class Paths
    {
        public static string BepInExRootPath { get; set; } = ".";
    }
}

namespace HarmonyLib
{
    public sealed class Harmony
    {
        public static Harmony CreateAndPatchAll(Type patches, string id = null) => new Harmony();
    }

    public sealed class HarmonyPatch : Attribute
    {
        public HarmonyPatch(Type declaringType, string methodName) { }
    }

    public sealed class HarmonyPriority : Attribute
    {
        public HarmonyPriority(int priority) { }
    }

    public static class Priority
    {
        public const int First = 800;
    }

    public sealed class HarmonyPrefix : Attribute { }

    public sealed class HarmonyFinalizer : Attribute { }
}
