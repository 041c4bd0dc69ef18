// Ties the run to the page. A reading is a seed, a language and a list of moves, so undoing,
// changing the language and reloading the page all play it anew.

import { loadTroupe } from "../../../runtime/bindings/js/troupe.js";
import { byId, data, element, inLanguage, naming, words } from "./dom.js";
import { entriesAt, firstStage } from "./menu.js";
import { Run } from "./run.js";
import { face, passage, pressKey, prompt } from "./scene.js";

/** @import * as Runtime from "../../../runtime/bindings/js/troupe.js" */
/** @import * as Menu from "./menu.js" */
/** @import * as Runs from "./run.js" */
/** @import * as Scene from "./scene.js" */
/** @typedef {{seed: bigint, language: string, moves: Runs.Move[]}} Reading */

const seedField = /** @type {HTMLInputElement} */ (byId("seed"));
const languageMenu = /** @type {HTMLSelectElement} */ (byId("language"));

const randomSeed = () => BigInt(1 + Math.floor(Math.random() * 99999));

/** @param {string} text */
function parseSeed(text) {
    const seed = /^\s*\d+\s*$/.test(text) ? BigInt(text) : null;
    return seed !== null && seed < 2n ** 64n ? seed : null;
}

/** A language's name for itself. @param {string} code */
function languageName(code) {
    if (!code) return words.ownLanguage;
    try {
        const tag = code.replace("_", "-");
        const name = new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? code;
        return name[0].toLocaleUpperCase(tag) + name.slice(1);
    } catch {
        return code; // A story may call its language anything.
    }
}

class Player {
    /** What the last restart threw away, which Undo brings back. @type {Reading | null} */
    #abandoned = null;

    /** @param {Runtime.Story} story @param {Reading} reading */
    constructor(story, reading) {
        this.story = story;
        this.reading = reading;
        this.run = new Run(story, reading.seed, reading.language);
    }

    /** Plays from the start, for as long as the moves fit. @param {Partial<Reading>} change */
    replay(change) {
        const { seed, language, moves } = { ...this.reading, ...change };
        this.reading = { seed, language, moves: [] };
        this.run.world.free();
        this.run = new Run(this.story, seed, language);
        seedField.value = String(seed);
        seedField.setCustomValidity("");
        languageMenu.value = language;
        this.#showTitle();
        this.#showPart();
        const passages = [passage(null, this.run.advance(null), language)];
        for (const move of moves) {
            if (!this.run.allows(move)) break;
            passages.push(this.#make(move));
        }
        // A screen reader is to read what is new, not the whole story again.
        byId("log").setAttribute("aria-live", passages.length > 1 ? "off" : "polite");
        byId("log").replaceChildren();
        for (const made of passages) byId("log").append(made);
        this.#stop(passages[passages.length - 1]);
    }

    undo() {
        const { moves } = this.reading;
        const lastChoice = moves.map((move) => move !== null).lastIndexOf(true);
        const abandoned = this.#abandoned;
        if (lastChoice >= 0) {
            this.replay({ moves: moves.slice(0, lastChoice) });
        } else if (abandoned) {
            this.#abandoned = null;
            this.replay({ seed: abandoned.seed, moves: abandoned.moves });
        }
        this.#focus();
    }

    /** @param {bigint} seed */
    start(seed) {
        if (this.reading.moves.length) this.#abandoned = this.reading;
        this.replay({ seed, moves: [] });
        this.#focus();
    }

    /** While there is more to read than fits, Space is to scroll and not to choose. */
    #focus(top = this.reading.moves.length ? byId("log").lastElementChild : document.body) {
        const first = byId("answers").querySelector("button");
        if (!first || !top) return;
        const height = first.getBoundingClientRect().bottom - top.getBoundingClientRect().top;
        const fits = height + byId("bar").offsetHeight < innerHeight;
        (fits ? first : byId("prompt")).focus({ preventScroll: true });
    }

    #showTitle() {
        if (!this.story.title) return;
        const title = this.run.world.translate(this.story.title);
        document.title = byId("running-title").textContent = title;
        inLanguage(byId("title"), this.reading.language).textContent = title;
    }

    #showPart() {
        const players = this.run.world.characters.filter((who) => who.isPlayer).slice(0, 4);
        const faces = players.map((who) => face(this.run.speaker(who, who.name)));
        const names = new Intl.ListFormat(words.locale).format(players.map((who) => who.name));
        const sentence = element("span", "", naming(words.playedBy, names));
        byId("part").replaceChildren(...(players.length ? [...faces, sentence] : []));
    }

    /** @param {Runs.Move} move */
    #make(move) {
        const option = this.run.question?.choice.options.find(({ key }) => key === move);
        this.reading.moves.push(move);
        return passage(option?.label ?? null, this.run.advance(move), this.reading.language);
    }

    /** @param {Runs.Move} move */
    #move(move) {
        const made = this.#make(move);
        made.classList.add("fresh");
        byId("log").setAttribute("aria-live", "polite");
        byId("log").append(made);
        this.#stop(made);
        this.#focus();
    }

    /** @param {HTMLElement} latest */
    #stop(latest) {
        const { question, world } = this.run;
        const { language, moves } = this.reading;
        if (world.outcome !== null) {
            const outcome = inLanguage(element("span", "", world.translate(world.outcome)), language);
            const act = () => this.start(randomSeed());
            prompt([words.end], outcome, [{ label: words.playAgain, act, look: "main" }], "end");
        } else if (question) {
            this.#ask(question.who, [firstStage(question.choice.options)], language);
        } else {
            const remark = latest.querySelector(".line, .direction") ? "" : words.quiet;
            const act = () => this.#move(null);
            const heading = element("span", "unseen", words.goOn);
            prompt([heading], remark, [{ label: words.goOn, act, look: "main" }], "pause");
        }
        const canUndo = this.#abandoned || moves.some((move) => move !== null);
        byId("undo").toggleAttribute("disabled", !canUndo);
        if (moves.length) latest.scrollIntoView({ block: "start" });
        else scrollTo({ top: 0, behavior: "instant" });
        this.#remember();
    }

    /** @param {Runtime.Character} who @param {Menu.Stage[]} path @param {string} language */
    #ask(who, path, language) {
        const stage = path[path.length - 1];
        const go = (/** @type {Menu.Stage[]} */ to) => {
            this.#ask(who, to, language);
            this.#focus(byId("prompt"));
            byId("prompt").scrollIntoView({ block: "nearest" });
        };
        /** @type {Scene.Answer[]} */
        const answers = entriesAt(stage).map(({ label, option, next }) =>
            next ? { label, language, look: "more", act: () => go([...path, next]) }
                : { label, language, act: () => this.#move(option.key) });
        if (path.length > 1)
            answers.push({ label: words.back, look: "back", act: () => go(path.slice(0, -1)) });
        const soFar = stage.depth > 0 ? stage.options[0].stageLabels[stage.depth - 1] : "";
        const remark = soFar && inLanguage(element("span", "", soFar), language);
        prompt([naming(words.chooseFor, who.name)], remark, answers);
    }

    #remember() {
        try {
            history.replaceState(this.reading, "");
        } catch {
            // Some viewers keep no history, and then a reload starts afresh.
        }
    }
}

/** The one before a reload, else that of #seed=7&language=fi, else a new one in the reader's language.
 * @param {string[]} languages @returns {Reading} */
function firstReading(languages) {
    if (languages.includes(history.state?.language)) return history.state;
    const asked = new URLSearchParams(location.hash.slice(1));
    const wishes = [asked.get("language") ?? [], navigator.languages].flat()
        .flatMap((wish) => [wish, wish.split("-")[0]]);
    const fits = wishes.map((wish) => languages.find((code) => code.replace("_", "-") === wish.replace("_", "-")));
    return {
        seed: parseSeed(asked.get("seed") ?? "") ?? randomSeed(),
        language: fits.find((code) => code !== undefined) ?? languages[0],
        moves: [],
    };
}

/** @param {Player} player */
function connect(player) {
    byId("undo").addEventListener("click", () => player.undo());
    byId("restart").addEventListener("click", () => player.start(player.reading.seed));
    byId("new-run").addEventListener("click", () => player.start(randomSeed()));
    languageMenu.addEventListener("change", () => player.replay({ language: languageMenu.value }));
    seedField.addEventListener("change", () => {
        const seed = parseSeed(seedField.value);
        if (seed !== null) return player.start(seed);
        seedField.setCustomValidity(words.seedHint);
        seedField.reportValidity();
    });
    addEventListener("keydown", pressKey);
}

async function openPage() {
    const troupe = await loadTroupe(Uint8Array.from(atob(data.wasm), (byte) => byte.charCodeAt(0)));
    const story = troupe.loadStory(data.story);
    const languages = [story.language, ...story.translations];
    for (const value of languages)
        languageMenu.append(Object.assign(element("option", "", languageName(value)), { value }));
    languageMenu.hidden = languages.length < 2;
    byId("bar").hidden = byId("foot").hidden = false;
    history.scrollRestoration = "manual";

    const player = new Player(story, firstReading(languages));
    connect(player);
    player.replay({});
}

byId("trouble").hidden = true;
openPage().catch((error) => {
    byId("trouble").append(element("small", "", String(error)));
    byId("trouble").hidden = false;
});
