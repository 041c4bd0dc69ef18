using System;
using System.Collections.Generic;
using System.Linq;
using static Troupe.Interop;
using static Troupe.Native;

namespace Troupe
{
    /// <summary>Z points up.</summary>
    public struct Position
    {
        public Position(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public double X { get; }
        public double Y { get; }
        public double Z { get; }
    }

    /// <summary>A world has one object for each character, so they can be compared with ==. Once it
    /// is gone, all but Id and Exists throw.</summary>
    public sealed partial class Character
    {
        internal readonly World World;
        /// <summary>0 once it is gone.</summary>
        internal uint Number;

        internal Character(World world, uint number, string id)
        {
            World = world;
            Number = number;
            Id = id;
        }

        public string Id { get; }
        /// <summary>False once it is removed, a save without it is loaded, or its world is disposed
        /// of.</summary>
        public bool Exists => Number != 0 && !World.IsDisposed;

        public string Name => World.Peek(world => Text(troupe_character_name(world, Handle)));

        /// <summary>The file of the portrait that holds now, relative to the story, or null.</summary>
        public string Portrait => World.Use(world => Text(troupe_character_portrait(world, Handle)));

        /// <summary>Its open choice, or null.</summary>
        public Choice Choice => World.Use(world =>
        {
            ulong token = troupe_character_choice(world, Handle);
            return token == 0 ? null : new Choice(World, token);
        });

        public bool IsPlayer
        {
            get { return World.Use(world => troupe_character_is_player(world, Handle) != 0); }
            set { World.Use(world => troupe_character_set_player(world, Handle, Byte(value))); }
        }

        public Position Position
        {
            get
            {
                return World.Use(world => new Position(troupe_character_x(world, Handle),
                    troupe_character_y(world, Handle), troupe_character_z(world, Handle)));
            }
            set
            {
                World.Change(world =>
                    troupe_character_set_position(world, Handle, value.X, value.Y, value.Z));
            }
        }

        /// <summary>An attribute.</summary>
        public Value this[string name]
        {
            get { return World.Get(this, name, null); }
            set { World.Set(this, name, value); }
        }

        /// <summary>A relation.</summary>
        public double this[string name, Character toward]
        {
            get { return World.Get(this, name, toward).Number; }
            set
            {
                World.Change(world => troupe_world_set_number(
                    world, Handle, Utf8(name), World.Cast.Handle(toward), value));
            }
        }

        public void Remove() => World.Use(world =>
        {
            World.Check(troupe_world_remove(world, Handle) != 0);
            World.FetchEvents(); // They may name it, and C no longer knows its id.
            World.Cast.Forget(this);
        });

        public override string ToString() => Id;

        uint Handle => World.Cast.Handle(this);
    }

    /// <summary>The objects behind one world's handles.</summary>
    internal sealed class Cast
    {
        readonly Dictionary<uint, Character> known = new Dictionary<uint, Character>();
        readonly World world;

        internal Cast(World world)
        {
            this.world = world;
        }

        internal Character Of(uint handle)
        {
            if (known.TryGetValue(handle, out Character character) || handle == 0)
                return character;
            string id = Text(troupe_character_id(world.Pointer, handle));
            return id == null ? null : known[handle] = new Character(world, handle, id);
        }

        internal uint Handle(Character character)
        {
            if (character != null && (character.World != world || character.Number == 0))
                throw new TroupeException($"“{character.Id}” is gone, or belongs to another world.");
            return character?.Number ?? 0;
        }

        internal void Forget(Character character)
        {
            known.Remove(character.Number);
            character.Number = 0;
        }

        /// <summary>After a load, a character's object goes with its id.</summary>
        internal void Renew()
        {
            Character[] characters = known.Values.ToArray();
            known.Clear();
            foreach (Character character in characters)
            {
                character.Number = troupe_world_find_character(world.Pointer, Utf8(character.Id));
                if (character.Number != 0)
                    known[character.Number] = character;
            }
        }
    }
}
