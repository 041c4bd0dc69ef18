using static Troupe.Interop;
using static Troupe.Native;

namespace Troupe
{
    public sealed partial class Character
    {
        /// <summary>From -1, a scolding, to 1. Throws if it has done and intends nothing that this
        /// could be for.</summary>
        public void Reward(double feedback) =>
            World.Change(world => troupe_character_reward(world, Handle, feedback));

        public void Command(string desire, Character thing) => World.Change(world =>
            troupe_character_command(world, Handle, Utf8(desire), World.Cast.Handle(thing)));

        /// <summary>The id of the desire that it is acting on, or null.</summary>
        public string Intention => World.Use(world => Text(troupe_character_intention(world, Handle)));
        /// <summary>The thing that it means to do it to, or null.</summary>
        public Character Goal => World.Use(world => World.Cast.Of(troupe_character_goal(world, Handle)));

        /// <summary>From 0 to 1, and 0 if it has no such desire.</summary>
        public double Intensity(string desire) =>
            World.Use(world => troupe_character_intensity(world, Handle, Utf8(desire)));

        /// <summary>From -1 to 1, and 0 if it has no such desire.</summary>
        public double Opinion(string desire, Character thing) => World.Use(world =>
            troupe_character_opinion(world, Handle, Utf8(desire), World.Cast.Handle(thing)));
    }
}
