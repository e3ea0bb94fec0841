// Unity's arithmetic, in the order that docs/reference/operations.md gives.
using System;
#if DOUBLE
using Real = System.Double;
#else
using Real = System.Single;
#endif

namespace Port
{
    public static class Mathf
    {
        public static Real Clamp(Real value, Real low, Real high) =>
            value < low ? low : value > high ? high : value;
    }

    public struct Vector2
    {
        public Real x, y;

        public Vector2(Real x, Real y)
        {
            this.x = x;
            this.y = y;
        }

        public static Vector2 zero => new Vector2(0, 0);
    }

    public struct Vector3
    {
        public Real x, y, z;

        public Vector3(Real x, Real y, Real z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 zero => new Vector3(0, 0, 0);
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);

        public Vector3 flat => new Vector3(x, 0, z);
        public Real sqrMagnitude => Dot(this, this);
        public Real magnitude => (Real)Math.Sqrt(sqrMagnitude);
        public Vector3 normalized => magnitude > 0.00001f ? this / magnitude : zero;

        public static Real Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 Lerp(Vector3 a, Vector3 b, Real t) => a + (b - a) * Mathf.Clamp(t, 0, 1);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(Vector3 a, Real k) => new Vector3(a.x * k, a.y * k, a.z * k);
        public static Vector3 operator /(Vector3 a, Real k) => new Vector3(a.x / k, a.y / k, a.z / k);
    }
}
