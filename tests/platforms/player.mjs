// player.c, through the JavaScript module.
import { readFileSync, writeFileSync } from "node:fs";
import { binding } from "./support.mjs";

const { loadTroupe, TroupeError } = await binding();
const KINDS = ("- say narrate action choice finish fault stall done cut pick set emit join leave use give drop " +
    "awareness intention lesson forget cue fail flow-begin flow-end").split(" ");
const CAUSES = ("none until while effect chance game inner no-goal no-way lost dead-end meanwhile outer reaction " +
    "scene talk restart outside retry resumed onward contest safeguard no-plan search-limit").split(" ");
const MOVES = ["none", "to", "along", "search", "chase", "flee", "face"];
const LEVELS = ["none", "low", "moderate", "high"];
const SENSES = ["sight", "hearing", "smell", "told"];
const TOKENS = ["closed", "choice", "line", "game-action", "action", "flow"];
const STATUSES = ["tick-done", "paused", "waiting", "finished"];

const troupe = await loadTroupe();
let out = "", world, calls, choices;

const put = (...items) => items.forEach((item) => (out += `${item?.id ?? item ?? "-"}|`));
const bits = (number) => new BigUint64Array(Float64Array.of(number).buffer)[0].toString(16);
const shown = (value) => (typeof value === "number" ? bits(value) : typeof value === "boolean" ? +value : value);
const putNamed = ({ name, value, text }) => put(name, shown(value), text);
const putMarkup = (text, ranges) => ranges.forEach(({ name, value, start, length }) =>
    put(name, value, text.slice(0, start), text.slice(start, start + length)));
const find = (id) => world.character(id);
const parse = ([type], text) => ({ n: () => +text, b: () => text === "1", t: () => text, c: () => find(text) })[type]();
const valueOf = (word) => parse(word, word.slice(1));
const parametersOf = (words) =>
    Object.fromEntries(words.flatMap((name, i) => (i % 2 ? [] : [[name, valueOf(words[i + 1])]])));
// C gives no id for one who has been removed.
const living = (who) => (who?.exists ? who : null);

function handle(e) {
    out += "\n  ";
    put(KINDS.indexOf(e.kind), e.tick, living(e.who), e.whoName, living(e.target), living(e.subject));
    put(e.id, e.key, e.node, e.text, e.line, e.token, +e.waitsForGame, e.mood, e.tags.join(" "));
    put(`cause ${CAUSES.indexOf(e.cause)}`, `layer ${e.layer}`, `move ${MOVES.indexOf(e.move)}`);
    if (e.destination) put(...[...Object.values(e.destination), e.speed, e.within].map(bits), e.point);
    putMarkup(e.text, e.markup);
    e.values.forEach(putNamed);
    if (e.kind === "pick") {
        for (const { ref, weight, chance } of e.branches) put(ref, bits(weight), bits(chance));
        put(e.picked + 1, +e.byPlayer);
    }
    const fails = e.tick % 4 === 0 && e.kind === "action";
    if (e.waitsForGame && e.move !== "flee") put(+(fails ? world.failAction(e.token) : world.finishAction(e.token)));
    if (e.kind !== "choice" || !e.choice.isOpen) return;
    for (const option of e.choice.options) {
        put(option.key, option.label, option.stem, +option.isAvailable, option.hint, bits(option.odds ?? -1));
        putMarkup(option.label, option.markup);
        putMarkup(option.hint, option.hintMarkup);
        option.parameters.forEach(putNamed);
        put(...option.stageLabels);
    }
    const { options } = e.choice;
    let index = Math.floor((e.tick * e.tick) / 3) + choices++;
    while (!options[index % options.length].isAvailable) index++;
    e.choice.choose(index % options.length);
}

const answer = (type) => (args, self) => {
    calls++;
    put(self?.name, ...args.map(shown));
    return { n: calls / 7, b: calls % 3 !== 0, t: calls % 2 ? "sää 🌧" : "", c: self }[type];
};

function loadStory(path) {
    const story = troupe.loadStory(readFileSync(path));
    put(story.title, story.language, ...story.translations);
    return story;
}

const commands = {
    begin(path, seed, waits, finishes) {
        world?.story.free();
        world?.free();
        world = loadStory(path).createWorld({
            seed: BigInt(seed), waitForPlayers: waits === "1", gameFinishesActions: finishes !== "0",
            gamePacesLines: finishes === "2",
        });
        calls = choices = 0;
        for (const kind of KINDS.slice(10)) world.listen(kind);
    },
    play(runs, budget) {
        for (let status, events; runs > 0 && status !== "finished"; runs--) {
            ({ status, events } = world.run(+budget));
            events.forEach(handle);
            put(STATUSES.indexOf(status));
        }
        put(world.tick, bits(world.hour), bits(world.day), world.outcome);
    },
    cast() {
        for (const who of world.characters) {
            put(who, who.name, who.portrait, +who.isPlayer, who.choice?.token ?? 0);
            put(+who.isBusy, +who.isTalking, who.flowToken, ...who.flows.flatMap(({ flow, card }) => [flow, card]));
            put(...Object.values(who.position).map(bits));
        }
        for (const place of world.places) put(place, place.name, ...Object.values(place.position).map(bits));
        put(+world.isPlayedOut, ...world.openTokens.flatMap((token) => [token, TOKENS.indexOf(world.tokenKind(token))]));
    },
    start: (id, who, _, ...rest) => put(world.start(id, { who: find(who), parameters: parametersOf(rest) })),
    running: (who, id) => put(+find(who).isRunning(id)),
    stop: (who) => put(+world.stop(find(who).flowToken)),
    senses(id) {
        const who = find(id);
        put(bits(who.visibility), bits(who.alertness));
        for (const { object, level, sense, tick, isInSight, position } of who.links) {
            put(object, LEVELS.indexOf(level), LEVELS.indexOf(who.awareness(object)), SENSES.indexOf(sense));
            put(tick, +isInSight, ...Object.values(position).map(bits));
        }
    },
    mind(id, desire, thing) {
        const who = find(id);
        put(who.intention, who.goal, bits(who.intensity(desire)), bits(who.opinion(desire, find(thing))));
    },
    reward: (who, feedback) => find(who).reward(+feedback),
    command: (who, desire, thing) => find(who).command(desire, find(thing)),
    sound: (sense, source, x, y, z, volume, ticks) => world.makeSound({
        sense: SENSES[sense], source: find(source), position: { x: +x, y: +y, z: +z }, volume: +volume, ticks: +ticks,
    }),
    get: (who, name, other) => put(shown((find(who) ?? world).get(name, find(other)))),
    about: (id) => put(world.story.titleOf(id), world.story.tagsOf(id)?.join(" ")),
    bind(id, type) {
        world.bind(id, type === "-" ? null : answer(type));
        put(...world.unbound);
    },
    player: (who, is) => (find(who).isPlayer = is === "1"),
    language(code) {
        world.language = code;
        put(world.language, world.translate(world.story.title));
    },
    clone() {
        const original = world;
        world = original.clone();
        original.free();
    },
    save: (path) => writeFileSync(path, world.save()),
    load: (path) => put(...world.load(readFileSync(path))),
    reload(path) {
        const earlier = world.story;
        put(...world.reload(loadStory(path)));
        earlier.free();
    },
    set: (who, name, value, other) => (find(who) ?? world).set(name, valueOf(value), find(other)),
    place: (who, x, y, z) => (find(who).position = { x: +x, y: +y, z: +z }),
    spawn: (model, id, name) => world.spawn(model, id, name),
    remove: (who) => find(who).remove(),
    send: (id, from, to, ...rest) =>
        world.send(id, { from: find(from), to: find(to), parameters: parametersOf(rest) }),
    shout: (id, from, range, ...rest) =>
        world.send(id, { from: find(from), range: +range, parameters: parametersOf(rest) }),
};

put(troupe.version);
for (const line of readFileSync(process.argv[2], "utf8").trimEnd().split("\n")) {
    const [command, ...words] = line.split("\t");
    out += `\n${command}:`;
    try {
        commands[command](...words);
    } catch (error) {
        if (!(error instanceof TroupeError)) throw error;
        put("refused", error.message);
    }
}
writeFileSync(process.argv[3], out);
