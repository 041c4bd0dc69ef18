// The way into C and back: who may call when, and game functions.
using System;
using System.Collections.Generic;
using System.Threading;
using static Troupe.Interop;
using static Troupe.Native;

namespace Troupe
{
    /// <summary>Gets the arguments, and whose turn it is. It may read characters' ids and names and
    /// nothing else of the world. Returning Value.Nothing, or another type than the declared one,
    /// gives the preview value. So does throwing, and the call that was running then throws the
    /// same exception once it is done; its events come with the next run.</summary>
    public delegate Value GameFunction(IReadOnlyList<Value> arguments, Character self);

    public sealed partial class World
    {
        // Static, so that it is never collected and IL2CPP can compile it ahead of time.
        static readonly Function callback = OnCall;
        [ThreadStatic] static World running;

        readonly WorldHandle handle;
        /// <summary>C knows each by its index.</summary>
        readonly List<KeyValuePair<string, GameFunction>> functions =
            new List<KeyValuePair<string, GameFunction>>();
        /// <summary>The thread that is in a call, or 0.</summary>
        int user;

        /// <summary>The ids of the game functions that give their preview values.</summary>
        public IReadOnlyList<string> Unbound => Use(world =>
            List(troupe_world_unbound_count(world), i => Text(troupe_world_unbound(world, i))));

        /// <summary>Null unbinds it.</summary>
        public void Bind(string id, GameFunction function) => Use(world =>
        {
            int known = functions.FindIndex(bound => bound.Key == id);
            var index = (IntPtr)(known < 0 ? functions.Count : known);
            if (troupe_world_bind(world, Utf8(id), function == null ? null : callback, index) == 0)
                throw new TroupeException($"The story has no game function “{id}”.");
            var entry = new KeyValuePair<string, GameFunction>(id, function);
            if (known < 0)
                functions.Add(entry);
            else
                functions[known] = entry;
        });

        /// <summary>Frees it now, where the garbage collector would some time.</summary>
        public void Dispose()
        {
            if (!IsDisposed)
                Use(world => handle.Dispose());
        }

        internal bool IsDisposed => handle.IsClosed;
        /// <summary>Only for use inside a call.</summary>
        internal IntPtr Pointer => handle.DangerousGetHandle();

        /// <summary>Every call into C goes through here.</summary>
        internal T Use<T>(Func<IntPtr, T> work)
        {
            int thread = Environment.CurrentManagedThreadId;
            int other = Interlocked.CompareExchange(ref user, thread, 0);
            if (other != 0)
                throw new InvalidOperationException(other == thread
                    ? "A game function may only read characters' ids and names."
                    : "Another thread is using the world.");
            World outer = running;
            var outerDeferred = SwapDeferred(null);
            try
            {
                running = this;
                T result = IsDisposed ? throw new ObjectDisposedException(nameof(World)) : work(Pointer);
                SwapDeferred(null)?.Throw();
                return result;
            }
            finally
            {
                SwapDeferred(outerDeferred);
                running = outer;
                Volatile.Write(ref user, 0);
            }
        }

        internal void Use(Action<IntPtr> work) => Use(world =>
        {
            work(world);
            return true;
        });

        /// <summary>For the few calls that a game function may make.</summary>
        internal T Peek<T>(Func<IntPtr, T> work) =>
            user == Environment.CurrentManagedThreadId ? work(Pointer) : Use(work);

        /// <summary>For calls that return false and leave a reason.</summary>
        internal void Change(Func<IntPtr, byte> work) => Use(world => Check(work(world) != 0));

        internal void Check(bool succeeded)
        {
            if (!succeeded)
                throw new TroupeException(Text(troupe_world_error(Pointer)));
        }

        [MonoPInvokeCallback(typeof(Function))]
        static void OnCall(IntPtr call, IntPtr index)
        {
            try
            {
                running.Answer(call, running.functions[(int)index].Value);
            }
            catch (Exception exception)
            {
                Defer(exception);
            }
        }

        void Answer(IntPtr call, GameFunction function)
        {
            Value[] arguments = List(troupe_call_argument_count(call),
                i => Value.Read(this, troupe_call_argument(call, i)));
            Value result = function(arguments, Cast.Of(troupe_call_self(call)));
            if (result.Kind == ValueKind.Number)
                troupe_call_return_number(call, result.Number);
            else if (result.Kind == ValueKind.Bool)
                troupe_call_return_bool(call, Byte(result.Bool));
            else if (result.Kind == ValueKind.Text)
                troupe_call_return_text(call, Utf8(result.Text));
            else if (result.Kind == ValueKind.Character)
                troupe_call_return_character(call, Cast.Handle(result.Character));
        }
    }
}
