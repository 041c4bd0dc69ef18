/**
 * Troupe's runtime for Node and browsers. troupe.h says what each call does to a world; this file
 * says how it is spelt in JavaScript.
 *
 *     const troupe = await loadTroupe();
 *     const world = troupe.loadStory(json).createWorld({ seed: 7 });
 *     for (const event of world.run().events)
 *         if (event.kind === "say") console.log(`${event.whoName}: ${event.text}`);
 *
 * Events, options and values are copies, and may be kept for any time. A world, story, character or
 * choice that is gone throws a TroupeError when it is used.
 */

/** `wasm` is troupe.wasm or its address. By default it is looked for beside troupe.js. */
export function loadTroupe(wasm?: BufferSource | WebAssembly.Module | URL | string): Promise<Troupe>;

/** The runtime refused something, and nothing has changed. */
export class TroupeError extends Error {
    /** Set when an export was refused. */
    readonly problems: readonly Problem[];
}

export interface Troupe {
    /** The release, such as "0.1.0". */
    readonly version: string;
    /** Throws a TroupeError with the problems if the export has an error. */
    loadStory(json: string | Uint8Array, options?: StoryOptions): Story;
}

export interface StoryOptions {
    /** Translates the runtime's own messages, as gettext does. It must keep their % formats. */
    translate?: (message: string) => string;
}

export interface Problem {
    readonly isError: boolean;
    readonly message: string;
    /** The line of the export on which the record starts. */
    readonly line: number;
}

export interface Story {
    readonly title: string;
    readonly language: string;
    /** The other languages that the export carries. */
    readonly translations: readonly string[];
    /** Whether it sets or reads the time of day. */
    readonly hasClock: boolean;
    /** The warnings that loading gave. */
    readonly problems: readonly Problem[];
    /** Both are null if nothing has the id. */
    titleOf(id: string): string | null;
    tagsOf(id: string): string[] | null;
    createWorld(options?: WorldOptions): World;
    /** Its worlds play on, and the memory goes with the last of them. A second call does nothing. */
    free(): void;
}

export interface WorldOptions {
    /** From 0, the default, to 2⁶⁴ − 1. */
    seed?: number | bigint;
    /** True, the default: the world stands still while a player chooses. */
    waitForPlayers?: boolean;
    /** True: an action with takes="game", and a card that moves, lasts until `finishAction`. */
    gameFinishesActions?: boolean;
    /** True: each line and cue has a token, and what follows it waits for `finishAction`. */
    gamePacesLines?: boolean;
    /** True: the world keeps what `recording` gives. */
    record?: boolean;
    /** About how many bytes that may take before it forgets its older half. The default is 4 MiB. */
    recordLimit?: number;
}

/** Null is nobody. */
export type Value = number | boolean | string | Character | null;

export interface NamedValue {
    /** The parameter or variable; for a value in a line, its expression. */
    readonly name: string;
    readonly value: Value;
    /** As a line would print it. */
    readonly text: string;
}

/**
 * Gets the arguments, and whose turn it is. It may read characters' ids and names and nothing else
 * of the world. Returning nothing, or another type than the declared one, gives the preview value.
 * So does throwing, and the call that was running then throws the same error once it is done; its
 * events come with the next run.
 */
export type GameFunction = (args: Value[], self: Character | null) => Value | void;

export interface RunResult {
    readonly status: Status;
    readonly events: StoryEvent[];
}

export interface SendOptions {
    from?: Character | null;
    /** Without this or `range`, the event goes to all but `from`. */
    to?: Character | null;
    range?: number;
    parameters?: Record<string, Value>;
}

export interface StartOptions {
    /** Whose routine it is, or who is `self` for the expressions of a scene's roles. */
    who?: Character | null;
    /** The flow's parameters, and any roles that the game fills itself. */
    parameters?: Record<string, Value>;
}

/** A scene or a routine that is under way, and its card, which is "" until it has one. */
export interface FlowPlace {
    readonly flow: string;
    readonly card: string;
}

export interface World {
    readonly story: Story;
    readonly tick: number;
    /** The story's clock: the time of day in hours, from 0 to below 24, and the day, from 1. */
    readonly hour: number;
    readonly day: number;
    /** How the story ended, or null. */
    readonly outcome: string | null;
    /** Runs to the end of the tick, or for at most `budget` steps. */
    run(budget?: number): RunResult;
    /** Switches a kind of event on or off. */
    listen(kind: EventKind, on?: boolean): void;
    /** Ends an action, a move, or a paced line or cue. False if it was cut short or reported already. */
    finishAction(token: bigint): boolean;
    /** The same for a takes="game" action or a move that has failed. */
    failAction(token: bigint): boolean;
    tokenKind(token: bigint): TokenKind;
    /** Oldest first. */
    readonly openTokens: bigint[];

    /** Starts a scene or a routine, and returns the token of its "flow-begin" and "flow-end" events. */
    start(flow: string, options?: StartOptions): bigint;
    /** Cuts it short. False if it is over already. */
    stop(flow: bigint): boolean;
    /** Whether the story's flows are over, and nothing more happens unless the game brings it about. */
    readonly isPlayedOut: boolean;

    /** The cast in order, without those removed. */
    readonly characters: Character[];
    /** Places and routes have an id, a name and a position, but are not of the cast. */
    readonly places: Character[];
    /** One of either by id, or null. */
    character(id: string): Character | null;
    spawn(model: string, id: string, name?: string): Character;

    /** Read and write a variable. */
    get(name: string): Value;
    set(name: string, value: Value): void;
    send(event: string, options?: SendOptions): void;
    makeSound(sound: Sound): void;

    /** Null unbinds it. */
    bind(id: string, fn: GameFunction | null): void;
    /** The ids of the game functions that give their preview values. */
    readonly unbound: string[];

    /** The language of lines, labels and names. Setting it never changes the run. */
    language: string;
    /** The story's title, an outcome or a text value in that language, for showing. */
    translate(text: string): string;

    save(): string;
    /** Both return what had changed in the story, a sentence each. Earlier choices are closed. */
    load(save: string | Uint8Array): string[];
    reload(story: Story): string[];
    /** What the game has done, as a run file for `troupe play --run` and the editor. Throws unless
     * the world was created with `record`. */
    recording(): string;
    /** What has been recorded since the last call, or "". With `afresh`, the whole. */
    recordingNews(afresh?: boolean): string;
    /** A copy with the same bound functions, and characters of its own. */
    clone(): World;
    /** Frees it now, where the garbage collector would some time. A second call does nothing. */
    free(): void;
}

export interface Position {
    x: number;
    y: number;
    z: number;
}

export interface Sound {
    /** Hearing by default. */
    sense?: "hearing" | "smell";
    /** Without one it is a noise, which makes those who sense it aware of the place. */
    source?: Character | null;
    position: Position;
    /** It is sensed within this distance, times a listener's sensitivity. */
    volume: number;
    /** How long it lasts; 1 by default. */
    ticks?: number;
}

/** What a character remembers of something that it has sensed. */
export interface SenseLink {
    /** Null for a place. */
    readonly object: Character | null;
    readonly level: Level;
    /** How and when it was last sensed. */
    readonly sense: Sense;
    readonly tick: number;
    readonly isInSight: boolean;
    /** Where it was last known to be. */
    readonly position: Readonly<Position>;
}

/** A world has one object for each character, so they can be compared with ===. */
export interface Character {
    /** These two can always be read. */
    readonly id: string;
    /** False once it is removed, a save without it is loaded, or its world is freed. */
    readonly exists: boolean;
    readonly name: string;
    /** The file of the portrait that holds now, relative to the story. */
    readonly portrait: string | null;
    readonly choice: Choice | null;
    isPlayer: boolean;
    /** Busy is in a lasting action, a paced line or a scene. Talking is in an interaction. */
    readonly isBusy: boolean;
    readonly isTalking: boolean;
    /** Its routines from the outermost in, then its scene and all that has been called from there. */
    readonly flows: FlowPlace[];
    /** The token of that scene, or else of the latest routine that has one, or 0. */
    readonly flowToken: bigint;
    /** Whether this flow or action is under way for it, in a layer too. */
    isRunning(id: string): boolean;
    position: Readonly<Position>;
    /** Read and write an attribute, or with `toward`, a relation. */
    get(name: string, toward?: Character): Value;
    set(name: string, value: Value, toward?: Character): void;

    /** Both are from 0 to 1. */
    readonly visibility: number;
    readonly alertness: number;
    /** Null stands for the place of the latest noise. */
    awareness(object: Character | null): Level;
    readonly links: SenseLink[];

    /** From -1, a scolding, to 1. Throws if it has done and intends nothing that this could be for. */
    reward(feedback: number): void;
    command(desire: string, object: Character): void;
    /** The id of the desire that it is acting on, and the thing that it means to do it to. */
    readonly intention: string | null;
    readonly goal: Character | null;
    /** From 0 to 1, and from -1 to 1. Both are 0 if it has no such desire. */
    intensity(desire: string): number;
    opinion(desire: string, object: Character): number;

    remove(): void;
    /** Its id. */
    toJSON(): string;
}

export interface Choice {
    readonly token: bigint;
    readonly options: readonly Option[];
    readonly isOpen: boolean;
    /** Takes one of its options, or the index or key of one. A locked one throws. */
    choose(option: Option | number | string): void;
}

/** A range of a plain text: emphasis, whose name is "em", or the game's own markup. */
export interface Markup {
    readonly name: string;
    /** "red" for {#colour=red}, or empty. */
    readonly value: string;
    /** As `slice` counts. The length is 0 for a point, such as {#pause=2/}. */
    readonly start: number;
    readonly length: number;
}

export interface Option {
    /** Such as "give(what=pear,whom=bo)": the same in every run and language. */
    readonly key: string;
    readonly label: string;
    readonly markup: readonly Markup[];
    /** False for a locked option. Its hint says why, and may be empty. */
    readonly isAvailable: boolean;
    readonly hint: string;
    readonly hintMarkup: readonly Markup[];
    /** For a skill check, its chance of success from 0 to 1. */
    readonly odds: number | null;
    /** Options with the same stem differ only in their parameters. */
    readonly stem: string;
    readonly parameters: readonly NamedValue[];
    /** At index N, the label with only the first N parameters filled in. */
    readonly stageLabels: readonly string[];
}

export interface Branch {
    readonly ref: string;
    readonly weight: number;
    readonly chance: number;
}

/** troupe.h says which members mean something for which kind. The rest are empty, 0 or null. */
export interface EventFields {
    readonly tick: number;
    readonly who: Character | null;
    readonly whoName: string;
    readonly target: Character | null;
    readonly subject: Character | null;
    readonly id: string;
    /** Of a line: its id, or else its key in the files for translators and actors. With a cause,
     * the id that the cause is about. */
    readonly key: string;
    readonly node: string;
    readonly text: string;
    /** Of a line. Its mood and tags are never translated. */
    readonly markup: readonly Markup[];
    readonly mood: string;
    readonly tags: readonly string[];
    readonly line: number;
    readonly token: bigint;
    readonly waitsForGame: boolean;
    readonly values: readonly NamedValue[];
    /** Why an action or a flow has ended, or an action comes again. */
    readonly cause: Cause;
    /** In which of who's layers it happens, from 1. Otherwise 0. */
    readonly layer: number;
    /** How an action moves `who`, and where to as things stand at that moment. */
    readonly move: Move;
    readonly destination: Readonly<Position> | null;
    /** The speed is for a tick, and the move is done at the distance `within`. */
    readonly speed: number;
    readonly within: number;
    /** Of a route, from 0. */
    readonly point: number;
}

export interface ChoiceEvent extends EventFields {
    readonly kind: "choice";
    readonly choice: Choice;
}

export interface PickEvent extends EventFields {
    readonly kind: "pick";
    readonly branches: readonly Branch[];
    /** An index into `branches`, or -1 if none was possible. */
    readonly picked: number;
    readonly byPlayer: boolean;
}

export interface PlainEvent extends EventFields {
    readonly kind: Exclude<EventKind, "choice" | "pick">;
}

export type StoryEvent = PlainEvent | ChoiceEvent | PickEvent;

// Generated by tools/generate.py from runtime/include/troupe.h. Do not edit this part.
/** Later releases may add more. */
export type Status =
    // A tick is over; the next run starts a new one.
    | "tick-done"
    // The budget is spent; the next run goes on from here.
    | "paused"
    // A player must choose before anything else happens.
    | "waiting"
    // The story has ended.
    | "finished";

/** Later releases may add more. */
export type TokenKind =
    // It is over, has been reported, or never was.
    | "closed"
    // It awaits troupe_world_choose.
    | "choice"
    // A line or a cue, which awaits troupe_world_finish_action.
    | "line"
    // An action that awaits the same.
    | "game-action"
    // One that ends by itself.
    | "action"
    | "flow";

/** Later releases may add more. */
export type EventKind =
    // Reported unless switched off:
    // who, target, text, id of the line, values, mood, markup, node
    | "say"
    // as SAY
    | "narrate"
    // who begins action id: target, values (parameters), token, move
    | "action"
    // who is to choose: token, node
    | "choice"
    // text is the outcome
    | "finish"
    // who, node, text says what went wrong, line
    | "fault"
    // who cannot reply to target's node: text, line
    | "stall"
    // who completes the lasting action id: token, cause
    | "done"
    // who's lasting action id is cut short: token, cause. text is "halted" if its wait will start
    // over, and "line" if the token is that of a paced line, which is then the key.
    | "cut"
    // Reported once switched on:
    // who chooses among the links of node: target, branches
    | "pick"
    // id changes from value 0 to value 1: see troupe_event_subject
    | "set"
    // event id from who reaches target's inbox: values (parameters)
    | "emit"
    // who enters an interaction with target
    | "join"
    // who is no longer in an interaction
    | "leave"
    // who uses info id: target, values (parameters)
    | "use"
    // who gets info id from target: values (bound parameters)
    | "give"
    // who loses info id: values (bound parameters)
    | "drop"
    // who's awareness of target (nobody for a place) goes from value 0 to value 1, which are the
    // texts none, low, moderate or high. id is sight, hearing, smell, told or fading.
    | "awareness"
    // who's intention, the desire id with target, is as text says: chosen, commanded, done,
    // impossible, outweighed or scolded. Values 0 and 1 are the intensity and the opinion.
    | "intention"
    // who learns about target for the desire id. Value 0 is the feedback, and text is how it came:
    // reward, command, watching or experience.
    | "lesson"
    // who's inbox is full, and it forgets event id from target: values (parameters)
    | "forget"
    // Reported unless switched off:
    // who, text, values in it, node, token
    | "cue"
    // who's action id has failed: cause, and token if it lasted
    | "fail"
    // The flow id begins. Its values are its parameters and roles, and `who` is whoever runs it. It
    // has a token unless another flow has called it or led to it, or it is a `tree` or a layer.
    | "flow-begin"
    // The flow id ends as text says: done, failed, stopped, or replaced by the next. The last to
    // end has the token that the first began with.
    | "flow-end"
    // The director has had a say in who's action, the node. Of a contest with target's action id,
    // text is "won" or "lost". Of a safeguard for the scene id, it is "barred", "replaced" (by the
    // key), "allowed", "broken" or "mended". "unreachable" is of the ending id.
    | "ruling"
    // Once switched on: who has looked for a plan for the card id, and text is "made", "remade",
    // "none" or "limit". The values are its cost and then its steps, as texts such as
    // "take(what=key)". With none, a value may be the condition that is lacking.
    | "plan"
    // Reported once switched on: what the director does, as text says. The scene id is "chosen",
    // "mixed" in, "delayed" while its cast reacts, or "broken" off. The first two have any event
    // that cued it as key, and as values its odds and, with an arc, the actual and the wanted
    // value. The plot id is "begun", "recast", "finished" or "dropped", and its values are its
    // roles.
    | "direction";

/** Later releases may add more. */
export type Cause =
    // It has simply begun, or run its course.
    | "none"
    | "until"
    // Of a FAIL:
    | "while"
    // A <fail/>.
    | "effect"
    // It has missed its `succeeds`.
    | "chance"
    // troupe_world_fail_action
    | "game"
    // The flow that it runs, the key, has failed or cannot begin.
    | "inner"
    // There is nowhere or nobody to go to.
    | "no-goal"
    // Walls bar every way.
    | "no-way"
    // The one whom it chases is not where it last sensed them.
    | "lost"
    // Of a flow: nothing can follow the card that is the key.
    | "dead-end"
    // Of a CUT:
    // A link has become possible, and leads to the key.
    | "meanwhile"
    // The card that it runs inside, the key, has ended.
    | "outer"
    // The key is the event, or the action that has taken over.
    | "reaction"
    // It has entered the scene that is the key.
    | "scene"
    // It is in an interaction.
    | "talk"
    // The routine that is the key has been started again.
    | "restart"
    // The game, or an edit of the story.
    | "outside"
    // Of an ACTION:
    // It has failed, and has tries left.
    | "retry"
    // Its wait starts over after a CUT whose text is "halted".
    | "resumed"
    // To the next point of its route, after a DONE with this cause.
    | "onward"
    // Of a FAIL or a CUT:
    // It has lost a contest to the action that is the key.
    | "contest"
    // It would spoil the scene that is the key.
    | "safeguard"
    // Of a FAIL:
    // No series of actions of the page, the key, reaches its goal.
    | "no-plan"
    // The search for one has given up.
    | "search-limit";

/** Later releases may add more. */
export type Move =
    | "none"
    // To the target, a place or a character.
    | "to"
    // To one point of the target, a route.
    | "along"
    // To where the target was last sensed. A noise has no target.
    | "search"
    // After the target.
    | "chase"
    // From the target; the destination is straight away from it.
    | "flee"
    // It only turns to the destination.
    | "face";

/** Later releases may add more. */
export type Level =
    | "none"
    | "low"
    | "moderate"
    | "high";

/** Later releases may add more. */
export type Sense =
    | "sight"
    | "hearing"
    | "smell"
    // Second-hand.
    | "told";

/** Ids for troupe_world_bind, by which the game answers in place of the story's walls and lamps.
 * Those answer whenever the function is not bound or returns nothing. Sight: observer, object, x, y
 * and z of one's eyes, then of the other's. True if it is clear. Light: object, x, y and z of its
 * feet. A number from 0 to 1. */
export const SIGHT_FUNCTION: "senses.sight";
export const LIGHT_FUNCTION: "senses.light";
// End of the generated part.
