// JSON text that is the same in every culture, and that loses no bit of a number.
using System;
using System.Globalization;
using System.Text;

namespace FollowLog
{
    static class Json
    {
        public static string Scalar(object value)
        {
            if (value is bool)
                return (bool)value ? "true" : "false";
            if (value is int)
                return ((int)value).ToString(CultureInfo.InvariantCulture);
            if (value is float)
                return Number((float)value);
            if (value is string)
                return Quote((string)value);
            throw new NotSupportedException("a record has no place for a " + value.GetType().Name);
        }

        static string Number(float number)
        {
            // Mono prints −0 as 0.
            if (number == 0)
                return 1 / number < 0 ? "-0.0" : "0";
            string text = number.ToString("R", CultureInfo.InvariantCulture);
            return float.IsNaN(number) || float.IsInfinity(number) ? Quote(text) : text;
        }

        public static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char letter in text)
            {
                if (letter == '"' || letter == '\\')
                    quoted.Append('\\').Append(letter);
                else if (letter < ' ')
                    quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                else
                    quoted.Append(letter);
            }
            return quoted.Append('"').ToString();
        }
    }

    sealed class JsonObject
    {
        readonly StringBuilder members = new StringBuilder();

        public JsonObject Add(string key, string json)
        {
            if (members.Length > 0)
                members.Append(',');
            members.Append('"').Append(key).Append("\":").Append(json);
            return this;
        }

        public override string ToString()
        {
            return "{" + members + "}";
        }
    }
}
