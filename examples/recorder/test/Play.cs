// Play.exe LOG [ERRATUM...] records a short play of the stand-in game. The game takes the observed
// side of every erratum but those named.
using System;
using System.Linq;

static class Play
{
    static int Main(string[] arguments)
    {
        if (arguments.Length == 0 || arguments.Skip(1).Except(Scene.Errata).Any())
        {
            Console.Error.WriteLine("usage: Play.exe LOG [ERRATUM...]");
            return 2;
        }
        var scene = new Scene(arguments[0], Scene.Errata.Except(arguments.Skip(1)));
        Script(scene);
        scene.Warnings.ForEach(Console.Error.WriteLine);
        return scene.Warnings.Count == 0 ? 0 : 1;
    }

    // Walks over the gap, then shields, digs and flies, with a walk after each.
    public static void Script(Scene scene)
    {
        PlayerControl player = scene.Player;
        scene.Advance(200, 5);
        foreach (var use in new Action<bool>[] { on => player.shield = on, on => player.digging = on, on => player.flying = on })
        {
            use(true);
            scene.Advance(40, 2);
            use(false);
            scene.Advance(60, 5);
        }
        scene.Recorder.Close();
    }
}
