// Moves fields between the classes of State.cs and a record, by name.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
#if DOUBLE
using Real = System.Double;
#else
using Real = System.Single;
#endif

namespace Port
{
    static class Records
    {
        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        static readonly Dictionary<Type, Dictionary<string, FieldInfo>> FieldsOf =
            new[] { typeof(Entity), typeof(World), typeof(Camera), typeof(LastMember), typeof(Player), typeof(Following), typeof(Effects) }
                .ToDictionary(type => type, type => type.GetFields().ToDictionary(field => field.Name));

        public static object Fill(Type type, object target, object json)
        {
            foreach (var member in (Dictionary<string, object>)json)
            {
                FieldInfo field = FieldsOf[type][member.Key];
                field.SetValue(target, Read(field.FieldType, member.Value));
            }
            return target;
        }

        static object Read(Type type, object json)
        {
            if (json == null || type == typeof(string))
                return json;
            if (type == typeof(bool))
                return bool.Parse((string)json);
            if (type == typeof(int))
                return int.Parse((string)json, Invariant);
            if (type == typeof(Real))
                return ReadReal(json);

            var parts = json as List<object>;
            if (type == typeof(Vector2))
                return new Vector2(ReadReal(parts[0]), ReadReal(parts[1]));
            if (type == typeof(Vector3))
                return new Vector3(ReadReal(parts[0]), ReadReal(parts[1]), ReadReal(parts[2]));
            return Fill(type, Activator.CreateInstance(type), json);
        }

        static Real ReadReal(object json)
        {
            // Mono parses and prints −0 as 0, so the sign is handled apart, here and in WriteReal.
            var text = (string)json;
            return text[0] == '-' ? -Real.Parse(text.Substring(1), Invariant) : Real.Parse(text, Invariant);
        }

        // Writes every field that is not null: a record may repeat those that did not change.
        public static string Write(Type type, object source)
        {
            var members =
                from field in FieldsOf[type].Values
                let value = field.GetValue(source)
                where value != null
                select "\"" + field.Name + "\":" + WriteValue(value);
            return "{" + string.Join(",", members) + "}";
        }

        static string WriteValue(object value)
        {
            if (value is bool)
                return (bool)value ? "true" : "false";
            if (value is int)
                return ((int)value).ToString(Invariant);
            if (value is Real)
                return WriteReal((Real)value);
            if (value is Vector2)
                return WriteReals(((Vector2)value).x, ((Vector2)value).y);
            if (value is Vector3)
                return WriteReals(((Vector3)value).x, ((Vector3)value).y, ((Vector3)value).z);
            return "\"" + value + "\"";
        }

        static string WriteReals(params Real[] parts) => "[" + string.Join(",", parts.Select(WriteReal)) + "]";

        static string WriteReal(Real number)
        {
            if (number == 0)
                return 1 / number < 0 ? "-0.0" : "0";
            string text = number.ToString("R", Invariant);
            return Real.IsNaN(number) || Real.IsInfinity(number) ? "\"" + text + "\"" : text;
        }
    }
}
