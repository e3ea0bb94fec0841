// Stand-ins for the little of Unity that the recorder meets.
namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 down => new Vector3(0, -1, 0);
        public static implicit operator Port.Vector3(Vector3 v) => new Port.Vector3(v.x, v.y, v.z);
        public static implicit operator Vector3(Port.Vector3 v) => new Vector3(v.x, v.y, v.z);
    }

    public class Object
    {
        bool destroyed;

        public string name { get; set; } = "";

        public static void Destroy(Object victim) => victim.destroyed = true;
        public static implicit operator bool(Object value) => value != null && !value.destroyed;
        public override bool Equals(object other) => other == null ? destroyed : ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public class GameObject : Object
    {
        public bool activeSelf { get; set; } = true;
    }

    public class Transform : Object
    {
        public Vector3 position { get; set; }
        public Vector3 forward { get; set; } = Port.Vector3.forward;
        public Vector3 right { get; set; } = Port.Vector3.right;
        public Vector3 localScale { get; set; } = Port.Vector3.one;
        public Transform parent { get; set; }
    }

    public class Component : Object
    {
        public Transform transform { get; } = new Transform();
        public GameObject gameObject { get; } = new GameObject();
        public string tag { get; set; } = "Untagged";
    }

    public class Rigidbody : Component
    {
        public Vector3 velocity { get; set; }
        public bool isKinematic { get; set; }
        public bool useGravity { get; set; } = true;
    }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
    }

    public static class Time
    {
        public static int frameCount { get; set; }
    }

    public enum KeyCode { None, F9 }

    public static class Input
    {
        public static KeyCode? Pressed;

        public static bool GetKeyDown(KeyCode key) => key == Pressed;
    }

    // The ground is a floor at y = 0, with one gap across it.
    public static class Physics
    {
        public const float GapStart = 8, GapEnd = 9;
        const int FloorLayer = 8;

        public static bool Raycast(Vector3 origin, Vector3 direction, float length, int layers) =>
            (layers >> FloorLayer & 1) == 1 && origin.y >= 0 && origin.y + direction.y * length <= 0
            && (origin.x < GapStart || origin.x > GapEnd);
    }
}
