// Text, lists and exceptions on their way between C# and C.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Troupe
{
    /// <summary>IL2CPP knows this attribute by its name, in any namespace.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    internal static class Interop
    {
        [ThreadStatic] static ExceptionDispatchInfo deferred;

        internal static byte[] Utf8(string text)
        {
            if (text == null)
                throw new ArgumentNullException(nameof(text));
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException("A text may not contain U+0000.", nameof(text));
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        internal static string Text(IntPtr text) =>
            text == IntPtr.Zero ? null : Marshal.PtrToStringUTF8(text);

        internal static byte Byte(bool truth) => truth ? (byte)1 : (byte)0;

        internal static UIntPtr SizeOf<T>() => (UIntPtr)Marshal.SizeOf<T>();

        internal static IntPtr Made(IntPtr pointer) =>
            pointer != IntPtr.Zero ? pointer : throw new OutOfMemoryException();

        /// <summary>For a call that may return its own argument.</summary>
        internal static T Pinned<T>(byte[] bytes, Func<IntPtr, T> work)
        {
            GCHandle pin = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            try
            {
                return work(pin.AddrOfPinnedObject());
            }
            finally
            {
                pin.Free();
            }
        }

        internal static T[] List<T>(uint count, Func<uint, T> item)
        {
            T[] items = count == 0 ? Array.Empty<T>() : new T[count];
            for (uint i = 0; i < count; i++)
                items[i] = item(i);
            return items;
        }

        /// <summary>An exception must not unwind through C, so it waits until C has returned.</summary>
        internal static void Defer(Exception exception) =>
            deferred = deferred ?? ExceptionDispatchInfo.Capture(exception);

        /// <summary>Returns what waits on this thread, and puts another in its place.</summary>
        internal static ExceptionDispatchInfo SwapDeferred(ExceptionDispatchInfo next)
        {
            ExceptionDispatchInfo previous = deferred;
            deferred = next;
            return previous;
        }
    }
}
