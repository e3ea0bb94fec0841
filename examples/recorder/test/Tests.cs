// Tests.exe tests the recorder in the current folder. It leaves there each log that holds records, as
// NAME.jsonl, for `followspec check --reading observed` to judge.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using FollowLog;
using UnityEngine;
using Object = UnityEngine.Object;

static class Tests
{
    static int Main()
    {
        int failures = 0;
        foreach (MethodInfo test in typeof(Cases).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            string path = test.Name + ".jsonl";
            try
            {
                test.Invoke(null, new object[] { new Scene(path, Scene.Errata), path });
                Console.WriteLine("ok: " + test.Name);
            }
            catch (TargetInvocationException failure)
            {
                failures++;
                Console.WriteLine("FAILED: " + test.Name + ": " + failure.InnerException);
            }
            if (new FileInfo(path).Length == 0)
                File.Delete(path);
        }
        return failures == 0 ? 0 : 1;
    }
}

static class Cases
{
    public static void EveryCultureGivesTheSameBytes(Scene scene, string path)
    {
        Action<Scene> play = stage =>
        {
            stage.Leif.basestate = -1;
            stage.Leif.speed = float.PositiveInfinity;
            stage.Follow(stage.Leif);
            stage.Leif.speed = 5;
            Play.Script(stage);
        };
        Thread.CurrentThread.CurrentCulture = CultureInfo.InvariantCulture;
        play(scene);
        foreach (string culture in new[] { "de-DE", "fr-FR", "tr-TR", "sv-SE" })
        {
            Thread.CurrentThread.CurrentCulture = new CultureInfo(culture);
            Require(1.5f.ToString() == "1,5", culture + " has a decimal comma");
            play(new Scene(culture, Scene.Errata));
            Require(File.ReadAllBytes(culture).SequenceEqual(File.ReadAllBytes(path)), culture + " gives the same bytes");
        }
        Thread.CurrentThread.CurrentCulture = CultureInfo.InvariantCulture;
    }

    public static void AnEarlierLogIsKept(Scene scene, string path)
    {
        scene.Follow(scene.Kabbu);
        Records(scene, path);
        for (int start = 0; start < 3; start++)
        {
            var later = new Scene(path, Scene.Errata);
            if (start == 0)
                later.Follow(later.Leif);
            Records(later, path);
        }
        RequireParts(File.ReadAllText(path.Replace(".jsonl", "-1.jsonl")), "Kabbu");
        RequireParts(File.ReadAllText(path.Replace(".jsonl", "-2.jsonl")), "Leif");
        Require(!File.Exists(path.Replace(".jsonl", "-3.jsonl")), "an empty log is not kept");
    }

    public static void DefaultsAreLeftOutButNotFollowjump(Scene scene, string path)
    {
        scene.Follow(new EntityControl());
        string record = Records(scene, path).Single();
        Require(record.EndsWith("\"before\":{\"followjump\":3},\"after\":{}}"), record);
    }

    // Any field that the recorder misreads, or takes for its default, is then a mismatch in `check`.
    public static void ShuffledStatesAreReadWhole(Scene scene, string path)
    {
        var random = new Random(1);
        Func<Vector3> near = () => new Vector3(random.Next(-16, 16) / 8f, random.Next(0, 8) / 8f, random.Next(-16, 16) / 8f);
        for (Time.frameCount = 0; Time.frameCount < 3000; Time.frameCount++)
        {
            EntityControl entity = scene.Kabbu;
            foreach (object owner in new object[] { entity, scene.Vi, scene.Leif, scene.Player, MainManager.instance, MainManager.map })
                foreach (FieldInfo field in owner.GetType().GetFields())
                {
                    if (field.FieldType == typeof(bool))
                        field.SetValue(owner, random.Next(6) == 0);
                    else if (field.FieldType == typeof(int))
                        field.SetValue(owner, random.Next(-1, 4));
                    else if (field.FieldType == typeof(float))
                        field.SetValue(owner, (float)random.Next(21));
                }
            MainManager.instance.flags[401] = random.Next(2) == 0;
            MainManager.map.closemove = entity.mainparty = random.Next(2) == 0;
            scene.Player.transform.parent = random.Next(4) == 0 ? new Transform() : null;
            entity.forcemoving = random.Next(2) == 0 ? new object() : null;
            entity.transform.position = near();
            entity.rigid.velocity = near();
            scene.Leif.transform.position = near();
            scene.PlaceLeader(near());
            MainManager.MainCamera.transform.right = near();
            MainManager.instance.globalcamdir.forward = near();
            MainManager.framestep = random.Next(1, 9) / 4f;
            scene.Follow(entity);
            scene.FixedUpdate(entity);
        }
        Require(Records(scene, path).Length == 6000, "every call is recorded");
        RequireWarnings(scene);
    }

    public static void OddNumbersAndNamesSurvive(Scene scene, string path)
    {
        scene.Follow(new EntityControl
        {
            name = "a \"b\"\\\né",
            spin = new Vector3(float.NaN, float.PositiveInfinity, float.NegativeInfinity),
            forcetarget = new Vector3(1 / float.NegativeInfinity, 1e-5f, 0.100000024f),
        });
        RequireParts(Records(scene, path).Single(),
            @"""name"":""a \""b\""\\\u000aé""", @"[""NaN"",""Infinity"",""-Infinity""]", "[-0.0,1E-05,0.100000024]");
    }

    public static void NobodyToFollowAndNoPlayerAreNormal(Scene scene, string path)
    {
        MainManager.player = null;
        scene.Kabbu.following = null;
        scene.Follow(scene.Kabbu);
        string record = Records(scene, path).Single();
        Require(!record.Contains("\"player\"") && !record.Contains("\"following\""), record);
        RequireWarnings(scene);
    }

    public static void OnlyFollowersPassesOverTheRest(Scene scene, string path)
    {
        scene.Recorder.OnlyFollowers = true;
        scene.Follow(scene.Vi);
        scene.Follow(scene.Kabbu);
        RequireParts(Records(scene, path).Single(), "Kabbu");
    }

    public static void LeifsFlightIsRecordedInFixedUpdate(Scene scene, string path)
    {
        scene.Player.flying = true;
        scene.Leif.Follow();
        MainManager.framestep = 0.25f;
        scene.FixedUpdate(scene.Leif);
        RequireParts(Records(scene, path).Single(),
            "\"call\":\"fixed_update\"", "\"framestep\":0.25", "\"leiffly\":true", "\"after\":{\"position\":");
    }

    public static void FixedUpdateCastsNoRay(Scene scene, string path)
    {
        scene.Kabbu.transform.position = new Vector3(Physics.GapStart + 0.5f, 0, 0);
        scene.Follow(scene.Kabbu);
        scene.Kabbu.transform.position = new Vector3(Physics.GapStart + 0.5f, 0, 0);
        scene.FixedUpdate(scene.Kabbu);
        string[] records = Records(scene, path);
        Require(records[0].Contains("probe_hit") && !records[1].Contains("probe_hit"), "a ray over the gap in Follow alone");
    }

    public static void OnlyNamesPassesOverTheRestAndReportsAStranger(Scene scene, string path)
    {
        scene.Recorder.OnlyNames = " Leif, Chompy ,Lief,";
        scene.Advance(6, 5);
        string[] records = Records(scene, path);
        Require(records.Length == 2 * (6 + 5) && !records.Any(record => record.Contains("Kabbu")), "Leif and Chompy alone");
        RequireWarnings(scene, "nobody was named Lief; the names met were: Kabbu, Leif, Chompy");
    }

    public static void NothingIsRecordedWhileSuspended(Scene scene, string path)
    {
        foreach (bool suspended in new[] { true, false, true })
        {
            scene.Recorder.Suspended = suspended;
            scene.Advance(6, 5);
        }
        string[] records = Records(scene, path);
        Require(records.Length == 3 * (6 + 5), "the calls of six frames");
        RequireParts(records[0], "\"frame\":7,");
        RequireWarnings(scene);
    }

    public static void CallsInAForceJumpAreLeftOutAndCounted(Scene scene, string path)
    {
        scene.Leif.forcejump = true;
        scene.Advance(6, 5);
        scene.Leif.forcejump = false;
        scene.Advance(6, 5);
        string[] ofLeif = Records(scene, path).Where(record => record.Contains("Leif")).ToArray();
        Require(ofLeif.Length == 6 + 5, "Leif's calls after the jump alone");
        RequireParts(ofLeif[0], "\"frame\":7,");
        RequireWarnings(scene, "does not cover forcejump: 11");
    }

    public static void EachUnmodelledFlagHasItsOwnCount(Scene scene, string path)
    {
        string[] flags = { "lockback", "extratimer", "disabletimer", "overridefly", "stopspinonground", "usebuffer" };
        foreach (string flag in flags)
        {
            var entity = new EntityControl { following = scene.Vi };
            typeof(EntityControl).GetProperty(flag).SetValue(entity, true);
            scene.Follow(entity);
        }
        Require(Records(scene, path).Length == 0, "nothing is recorded");
        RequireWarnings(scene, flags.Select(flag => flag + ": 1").ToArray());
    }

    public static void CallsThatWereNotWantedAreNotCountedAsLeftOut(Scene scene, string path)
    {
        scene.Recorder.OnlyNames = "Kabbu";
        scene.Leif.forcejump = true;
        scene.Advance(6, 5);
        Require(Records(scene, path).Length == 6 + 5, "Kabbu's calls");
        RequireWarnings(scene);
    }

    public static void AnUnmodelledFlagThatTheGameLacksStopsNoRecording(Scene scene, string path)
    {
        scene.Recorder.UnmodelledFlags = "renamed, speed, tempfollower";
        scene.Advance(6, 5);
        Require(Records(scene, path).Length == 2 * (6 + 5), "the calls of Kabbu and Leif");
        RequireWarnings(scene, "no bool named renamed", "no bool named speed", "tempfollower: 11");
    }

    public static void WithNoHotkeyNoKeyStopsThePlugin(Scene scene, string path)
    {
        scene.Recorder.Close();
        string recorded = RecordWithPlugin(scene, KeyCode.None, null, KeyCode.None, KeyCode.F9);
        Require(recorded == "012", "every frame, not " + recorded);
    }

    public static void TheHotkeyStartsAndStopsThePlugin(Scene scene, string path)
    {
        scene.Recorder.Close();
        string recorded = RecordWithPlugin(scene, KeyCode.F9, null, KeyCode.F9, KeyCode.None, KeyCode.F9, null);
        Require(recorded == "12", "the frames between the presses, not " + recorded);
    }

    // Plays a frame for each press, as Unity and Harmony would, and returns the indices of those recorded.
    static string RecordWithPlugin(Scene scene, KeyCode hotkey, params KeyCode?[] presses)
    {
        const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
        var plugin = new Plugin();
        Action<string> send = message => typeof(Plugin).GetMethod(message, Private).Invoke(plugin, null);
        Type hooks = typeof(Plugin).GetNestedType("FollowHooks", Private);
        BepInEx.Paths.BepInExRootPath = Directory.CreateDirectory("BepInEx").FullName;
        plugin.Config.Saved["Key"] = hotkey;

        send("Awake");
        for (int frame = 0; frame < presses.Length; frame++)
        {
            Input.Pressed = presses[frame];
            send("Update");
            scene.Kabbu.name = "#" + frame;
            object[] arguments = { scene.Kabbu, null };
            hooks.GetMethod("Before", Private).Invoke(null, arguments);
            scene.Kabbu.Follow();
            hooks.GetMethod("After", Private).Invoke(null, new[] { arguments[1], null });
        }
        send("OnApplicationQuit");
        return string.Concat(File.ReadAllLines("BepInEx/follow.jsonl").Select(record => record[record.IndexOf('#') + 1]));
    }

    public static void ANullMapIsReportedOnce(Scene scene, string path)
    {
        MainManager.map = null;
        scene.Advance(6, 5);
        Require(Records(scene, path).Length == 3 * (6 + 5), "every call is recorded");
        RequireWarnings(scene, "map.closemove", "map.followerylimit");
    }

    public static void DestroyedObjectsAreNull(Scene scene, string path)
    {
        Array.ForEach(new Object[] { scene.Vi, scene.Player, scene.Kabbu.detect }, Object.Destroy);
        scene.Follow(scene.Kabbu);
        string record = Records(scene, path).Single();
        Require(!record.Contains("\"player\"") && !record.Contains("\"following\""), record);
        RequireParts(record, "\"detect\":false");
        RequireWarnings(scene);
    }

    public static void AnEntityDestroyedInTheCallLeavesNoHalfRecord(Scene scene, string path)
    {
        Recorder.Call call = scene.Recorder.Begin(scene.Kabbu);
        Object.Destroy(scene.Kabbu);
        scene.Recorder.End(call, null);
        scene.Follow(scene.Chompy);
        RequireParts(Records(scene, path).Single(), "Chompy");
        RequireWarnings(scene, "destroyed", "calls not recorded: 1");
    }

    public static void AMissingFieldIsReportedOnceAndCounted(Scene scene, string path)
    {
        for (int call = 0; call < 3; call++)
            scene.Recorder.End(scene.Recorder.Begin(new EntityBase()), null);
        Require(Records(scene, path).Length == 0, "nothing is recorded");
        RequireWarnings(scene, "EntityBase has no field or property rigid", "calls not recorded: 3");
    }

    public static void AFollowThatThrowsIsRecorded(Scene scene, string path)
    {
        MainManager.player = null;
        scene.Follow(scene.Chompy);
        RequireParts(Records(scene, path).Single(), "\"after\":{},\"meta\":{\"threw\":\"NullReferenceException\"}");
    }

    public static void ADraggedGuestIsProbedFromWhereItStood(Scene scene, string path)
    {
        Time.frameCount = 1;
        scene.Player.digging = true;
        scene.Chompy.transform.position = new Vector3(Physics.GapStart - 0.5f, 0, 0);
        scene.Leif.transform.position = new Vector3(Physics.GapEnd + 1, 0, 0);
        scene.Follow(scene.Chompy);
        RequireParts(Records(scene, path).Single(), "\"probe_hit\":false", "\"jumpcooldown\":30");
    }

    public static void AnUnwritableFileIsReportedOnce(Scene scene, string path)
    {
        scene.Recorder.Close();
        var blocked = new Scene(Path.Combine(path, "beneath-a-file"), Scene.Errata);
        Play.Script(blocked);
        RequireWarnings(blocked, "cannot write the log");
    }

    public static void ALoggerThatThrowsIsSurvived(Scene scene, string path)
    {
        scene.Recorder.Close();
        int warnings = 0;
        var recorder = new Recorder(path, typeof(MainManager), typeof(Time), null, message =>
        {
            warnings++;
            throw new InvalidOperationException();
        });
        recorder.End(recorder.Begin(null), null);
        recorder.Close();
        Require(warnings == 2, "the cause and the count are both offered");
    }

    static string[] Records(Scene scene, string path)
    {
        scene.Recorder.Close();
        return File.ReadAllLines(path);
    }

    static void RequireParts(string record, params string[] parts)
    {
        foreach (string part in parts)
            Require(record.Contains(part), part + " in " + record);
    }

    static void RequireWarnings(Scene scene, params string[] parts) =>
        Require(
            scene.Warnings.Count == parts.Length && scene.Warnings.Zip(parts, (warning, part) => warning.Contains(part)).All(found => found),
            "other warnings than: " + string.Join("; ", scene.Warnings));

    static void Require(bool holds, string expectation)
    {
        if (!holds)
            throw new Exception("expected " + expectation);
    }
}
