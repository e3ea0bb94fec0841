// Reads the game's objects by reflection, so that the recorder builds without the game.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace FollowLog
{
    sealed class Members
    {
        const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic
            | BindingFlags.Instance | BindingFlags.Static;

        readonly Dictionary<Type, Dictionary<string, MemberInfo>> known =
            new Dictionary<Type, Dictionary<string, MemberInfo>>();

        // Follows a chain of fields and properties. A Type as the owner stands for its static members.
        // The answer is null if any link is null or destroyed; a name that does not exist throws.
        public object Get(object owner, params string[] path)
        {
            foreach (string name in path)
            {
                if (IsNull(owner))
                    return null;
                MemberInfo member = Lookup(owner as Type ?? owner.GetType(), name);
                object instance = owner is Type ? null : owner;
                var field = member as FieldInfo;
                owner = field is object ? field.GetValue(instance) : ((PropertyInfo)member).GetValue(instance, null);
            }
            return IsNull(owner) ? null : owner;
        }

        // A destroyed Unity object is null only to its own Equals.
        public static bool IsNull(object value)
        {
            return value == null || value.Equals(null);
        }

        MemberInfo Lookup(Type type, string name)
        {
            Dictionary<string, MemberInfo> members;
            if (!known.TryGetValue(type, out members))
                known[type] = members = new Dictionary<string, MemberInfo>();
            MemberInfo member;
            if (!members.TryGetValue(name, out member))
                members[name] = member = Find(type, name);
            return member;
        }

        // Reflection shows a private member only on the class that declares it. `is object` avoids
        // the == of Type and FieldInfo, which .NET 3.5 lacks.
        static MemberInfo Find(Type type, string name)
        {
            for (Type declarer = type; declarer is object; declarer = declarer.BaseType)
            {
                MemberInfo[] found = declarer.GetMember(name, MemberTypes.Field | MemberTypes.Property, Declared);
                if (found.Length > 0)
                    return found[0];
            }
            throw new MissingMemberException(type.Name + " has no field or property " + name);
        }
    }
}
