// Reads the JSON that followspec writes. A number stays text until its field's type is known.
using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace Port
{
    sealed class JsonReader
    {
        readonly string text;
        int at;

        JsonReader(string text)
        {
            this.text = text;
        }

        public static Dictionary<string, object> Parse(string line) => new JsonReader(line).ReadObject();

        object ReadValue()
        {
            switch (Peek())
            {
                case '{': return ReadObject();
                case '[': return ReadArray();
                case '"': return ReadString();
                default: return ReadWord();
            }
        }

        Dictionary<string, object> ReadObject()
        {
            var members = new Dictionary<string, object>();
            for (Expect('{'); !Take('}'); Take(','))
            {
                string key = ReadString();
                Expect(':');
                members[key] = ReadValue();
            }
            return members;
        }

        List<object> ReadArray()
        {
            var items = new List<object>();
            for (Expect('['); !Take(']'); Take(','))
                items.Add(ReadValue());
            return items;
        }

        string ReadString()
        {
            Expect('"');
            int start = at;
            while (text[at] != '"')
                at += text[at] == '\\' ? 2 : 1;
            // A regular expression's escapes include all of JSON's.
            return Regex.Unescape(text.Substring(start, at++ - start));
        }

        string ReadWord()
        {
            int start = at;
            while (char.IsLetterOrDigit(text[at]) || "+-.".IndexOf(text[at]) >= 0)
                at++;
            if (at == start)
                throw new FormatException($"expected a value at column {at + 1}");
            string word = text.Substring(start, at - start);
            return word == "null" ? null : word;
        }

        char Peek()
        {
            while (char.IsWhiteSpace(text[at]))
                at++;
            return text[at];
        }

        bool Take(char wanted)
        {
            if (Peek() != wanted)
                return false;
            at++;
            return true;
        }

        void Expect(char wanted)
        {
            if (!Take(wanted))
                throw new FormatException($"expected {wanted} at column {at + 1}");
        }
    }
}
