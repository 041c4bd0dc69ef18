// What is owned in C. A story is freed only after its worlds, whatever order they are let go in.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Troupe
{
    internal sealed class StoryHandle : SafeHandle
    {
        readonly Messages messages;

        internal StoryHandle(byte[] json, Func<string, string> translate) : base(IntPtr.Zero, true)
        {
            var def = new Native.StoryDef();
            Native.troupe_story_def_init(ref def, Interop.SizeOf<Native.StoryDef>());
            if (translate != null)
            {
                messages = new Messages(translate);
                def.Translate = Messages.Callback;
                def.User = messages.User;
            }
            SetHandle(Native.troupe_story_load(json, (UIntPtr)json.Length, ref def));
            if (IsInvalid)
                messages?.Free();
            Interop.Made(handle);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Keeps the story until DangerousRelease.</summary>
        internal IntPtr Hold()
        {
            bool isHeld = false;
            DangerousAddRef(ref isHeld);
            return handle;
        }

        protected override bool ReleaseHandle()
        {
            Native.troupe_story_free(handle);
            messages?.Free();
            return true;
        }
    }

    internal sealed class WorldHandle : SafeHandle
    {
        /// <summary>Held for as long as the world plays it.</summary>
        internal StoryHandle Story;

        internal WorldHandle(IntPtr world, StoryHandle story) : base(IntPtr.Zero, true)
        {
            Interop.Made(world);
            story.Hold();
            Story = story;
            SetHandle(world);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.troupe_world_free(handle);
            Story.DangerousRelease();
            return true;
        }
    }

    /// <summary>Translated messages, which C may keep as long as the story.</summary>
    internal sealed class Messages
    {
        static readonly Native.Translator translator = OnTranslate;
        static readonly Regex format = new Regex("%[^a-zA-Z%]*[lz]*[a-zA-Z%]?");
        internal static readonly IntPtr Callback = Marshal.GetFunctionPointerForDelegate(translator);

        readonly Dictionary<string, IntPtr> known = new Dictionary<string, IntPtr>();
        readonly Func<string, string> translate;
        internal readonly IntPtr User;

        internal Messages(Func<string, string> translate)
        {
            this.translate = translate;
            User = GCHandle.ToIntPtr(GCHandle.Alloc(this));
        }

        internal void Free()
        {
            foreach (IntPtr words in known.Values)
                Marshal.FreeHGlobal(words);
            GCHandle.FromIntPtr(User).Free();
        }

        [MonoPInvokeCallback(typeof(Native.Translator))]
        static IntPtr OnTranslate(IntPtr message, IntPtr user)
        {
            try
            {
                return ((Messages)GCHandle.FromIntPtr(user).Target).Find(Interop.Text(message));
            }
            catch (Exception exception)
            {
                Interop.Defer(exception);
                return message;
            }
        }

        static IEnumerable<string> Formats(string text) =>
            format.Matches(text).Cast<Match>().Select(match => match.Value);

        IntPtr Find(string message)
        {
            lock (known)
            {
                if (known.TryGetValue(message, out IntPtr copy))
                    return copy;
                // C prints through the result, so one with other formats would read stray memory.
                string words = translate(message) ?? message;
                bool fits = Formats(words).SequenceEqual(Formats(message));
                byte[] bytes = Interop.Utf8(fits ? words : message);
                copy = Marshal.AllocHGlobal(bytes.Length);
                Marshal.Copy(bytes, 0, copy, bytes.Length);
                return known[message] = copy;
            }
        }
    }
}
