// The step protocol of docs/records.md: a call on each line in, an answer on each line out.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Port
{
    static class Program
    {
        static void Main()
        {
            var input = new StreamReader(Console.OpenStandardInput());
            var output = new StreamWriter(Console.OpenStandardOutput());
            for (string line; (line = input.ReadLine()) != null;)
            {
                output.WriteLine(Answer(JsonReader.Parse(line)));
                output.Flush();
            }
        }

        static string Answer(Dictionary<string, object> record)
        {
            object errata;
            var reading = record.TryGetValue("reading", out errata) ? (List<object>)errata : new List<object>();
            var world = (World)Records.Fill(typeof(World), new World(), record["world"]);
            var follower = new Follower(world, reading.Cast<string>().ToList());
            Records.Fill(typeof(Entity), follower, record["before"]);

            switch ((string)record["call"])
            {
                case "follow": follower.Follow(); break;
                case "fixed_update": follower.FixedUpdate(); break;
                case "late_update": follower.LateUpdate(); break;
                default: throw new FormatException("no such call: " + record["call"]);
            }

            return "{\"after\":" + Records.Write(typeof(Entity), follower)
                + ",\"effects\":" + Records.Write(typeof(Effects), follower.effects)
                + ",\"rules\":[" + string.Join(",", follower.rules.Select(rule => "\"" + rule + "\"")) + "]}";
        }
    }
}
