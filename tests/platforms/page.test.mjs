// The exported page, opened from the disk in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, exportStory, platforms, root, scratch } from "./support.mjs";

const { chromium } = createRequire(join(platforms, "package.json"))("playwright-core");
const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());
const folder = scratch();

/** Whatever the page asks for or complains of fails the test. */
async function open(t, story, { hash = "#seed=1", env, ...options } = {}) {
    const file = exportStory(story, join(folder, `${basename(story)}.html`), env);
    const page = await browser.newPage({ offline: true, reducedMotion: "reduce", locale: "en-GB", ...options });
    const troubles = [];
    page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    t.after(async () => {
        await page.close();
        assert.deepEqual(troubles, []);
    });
    await page.goto(pathToFileURL(file) + hash);
    await page.waitForSelector("#answers button, #trouble:visible");
    if (options.javaScriptEnabled !== false) assert.deepEqual(await page.locator("#trouble:visible").allInnerTexts(), []);
    return page;
}

function writeStory(name, xml) {
    writeFileSync(join(folder, name), xml);
    return join(folder, name);
}

const transcript = (page) => page.$$eval(".bubble, .direction", (rows) => rows.map((row) =>
    row.matches(".bubble") ? `${row.firstChild.textContent}: ${row.lastChild.textContent}` : `[${row.textContent}]`));
const answers = (page) => page.locator("#answers .label").allTextContents();
const moves = (page) => page.evaluate(() => history.state.moves);
const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Presses seeded buttons until the story ends or has had that many. */
const wander = (page, presses) => page.evaluate((left) => {
    for (let state = 1; left > 0 && !document.querySelector(".end"); left--) {
        const buttons = [...document.querySelectorAll("#answers button:not(.back)")]
            .filter((button, index) => index === 0 || !button.textContent.includes("Arrest"));
        buttons[(state = (state * 48271) % 2147483647) % buttons.length].click();
    }
}, presses);

for (const name of ["market-day", "murder-game", "boscombe-valley"]) {
    test(`${name} reads as in the terminal, and fits a phone`, async (t) => {
        const story = join(root, `data/examples/${name}.troupe`);
        const page = await open(t, story, { viewport: { width: 320, height: 640 } });
        await wander(page, 60);
        const keys = (await moves(page)).filter(Boolean).flatMap((key) => ["--choose", key]);
        const terminal = execFileSync(join(build, "editor/cli/troupe"), ["play", story, "--seed", "1", ...keys],
            { encoding: "utf8", stdio: "pipe" }).trimEnd().split("\n");
        const lines = await transcript(page);
        assert.ok(keys.length > 4 && lines.length > 10);
        assert.deepEqual(lines, terminal.slice(0, lines.length));
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
        const widths = await page.$$eval("img", (all) => Promise.all(all.map((img) => img.decode().then(() => img.naturalWidth))));
        assert.equal(widths.length > 0, name !== "market-day");
        assert.ok(widths.every((width) => width > 0));
    });
}

test("choices come in stages, by keyboard alone", async (t) => {
    const page = await open(t, "tests/stories/player.troupe");
    const press = (key) => page.keyboard.press(key);
    assert.deepEqual(await answers(page), ["Give What to Whom", "Go home"]);
    await press("1");
    assert.deepEqual(await answers(page), ["Give an apple to Whom", "Give a pear to Whom", "Back"]);
    await press("Escape");
    await press("Enter");
    await press("ArrowDown");
    await press("Enter");
    await button(page, "Give a pear to Bo").press("Space");
    assert.ok((await page.getByRole("log", { name: "The story so far" }).innerText()).includes("Have a pear, Bo."));
    assert.equal(await page.getByRole("region", { name: "Choose for You" }).locator(":focus").count(), 1);
    await button(page, (await answers(page))[0]).click();
    await button(page, "Go home").click();
    assert.equal(await page.getByRole("region", { name: "The end" }).locator("#so-far").textContent(), "home");
    await button(page, "Play again").click();
    assert.deepEqual(await moves(page), []);
});

test("undo, reload, restart and the seed", async (t) => {
    const page = await open(t, "data/examples/murder-game.troupe");
    const opening = await transcript(page);
    assert.ok(await button(page, "Undo").isDisabled());
    await wander(page, 6);
    const [made, said] = [await moves(page), await transcript(page)];
    await page.reload();
    await page.waitForSelector("#answers button");
    assert.deepEqual(await transcript(page), said);
    await button(page, "Undo").click();
    assert.deepEqual(await moves(page), made.slice(0, -1));
    await button(page, "Restart").click();
    assert.deepEqual(await transcript(page), opening);
    await button(page, "Undo").click();
    assert.deepEqual(await moves(page), made.slice(0, -1));

    const seed = page.getByRole("textbox", { name: "Seed" });
    const enter = (text) => seed.fill(text).then(() => seed.press("Enter"));
    await enter("18446744073709551616");
    assert.equal(await page.evaluate(() => history.state.seed), 1n);
    assert.equal(await page.locator("#seed:invalid").count(), 1);
    await enter("18446744073709551615");
    assert.equal(await page.evaluate(() => history.state.seed), 2n ** 64n - 1n);
    assert.deepEqual(await moves(page), []);
    await button(page, "New run").click();
    assert.match(await seed.inputValue(), /^\d{1,5}$/);
    assert.ok(await page.locator("#language").isHidden());
});

test("the language changes the words and not the run", async (t) => {
    const page = await open(t, "data/examples/market-day.troupe", { locale: "fi-FI" });
    const menu = page.getByRole("combobox", { name: "Language" });
    assert.deepEqual(await menu.locator("option").allTextContents(), ["English", "Suomi"]);
    assert.equal(await menu.inputValue(), "fi");
    await wander(page, 5);
    const [made, finnish] = [await moves(page), await transcript(page)];
    assert.equal(await page.locator(".bubble p").first().getAttribute("lang"), "fi");
    await menu.selectOption("en");
    const english = await transcript(page);
    assert.deepEqual([await moves(page), english.length, await page.title()], [made, finnish.length, "Market Day"]);
    assert.ok(english.every((line, index) => line !== finnish[index]));
});

test("the page's own words are the exporter's", async (t) => {
    execFileSync("localedef", ["-i", "fi_FI", "-f", "UTF-8", join(folder, "fi_FI.UTF-8")]);
    const page = await open(t, "tests/stories/player.troupe", { env: { LC_ALL: "fi_FI.UTF-8", LOCPATH: folder } });
    assert.equal(await page.getAttribute("html", "lang"), "fi");
    assert.doesNotMatch(await page.innerText("body"), /Restart|Undo|Seed|Choose for|You play|Made with/);
    assert.deepEqual(await answers(page), ["Give What to Whom", "Go home"]);
});

test("markup in a story stays text", async (t) => {
    const nasty = `</script><!--<script>document.ran=1</script></title><img src=x onerror="document.ran=1">&amp; '$& %s \u2028`;
    const xml = nasty.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
    mkdirSync(join(folder, "faces"));
    writeFileSync(join(folder, `faces/"><b>ö.svg`), `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"
        onload="top.document.ran=1"><script>top.document.ran=1</script><image href="beside.png"/></svg>`);
    const page = await open(t, writeStory("nasty.troupe", `<story format="1" title="${xml}{{script}}">
        <kind id="k" tree="t"/>
        <character id="c" kind="k" name="${xml}" player="true"><portrait file="faces/&quot;>&lt;b>ö.svg"/></character>
        <tree id="t" root="d"><decision id="d"><link ref="a"/></decision>
          <action id="a" label="${xml}" confirm="true">
            <say>${xml}</say><narrate>${xml}{{{{data}}}}</narrate><finish outcome="${xml}"/></action></tree></story>`));
    assert.deepEqual(await answers(page), [nasty]);
    assert.equal(await page.textContent("#question"), `Choose for ${nasty}`);
    await page.keyboard.press("1");
    assert.deepEqual(await transcript(page), [`${nasty}: ${nasty}`, `[${nasty}{{data}}]`]);
    assert.equal(await page.textContent("#so-far"), nasty);
    for (const place of ["title", "h1"]) assert.equal(await page.textContent(place), `${nasty}{{script}}`);
    assert.equal(await page.$eval(".line img", (img) => img.decode().then(() => img.naturalWidth)), 9);
    assert.deepEqual(await page.evaluate(() => [document.ran, document.scripts.length]), [undefined, 3]);

    const bare = await open(t, join(folder, "nasty.troupe"), { javaScriptEnabled: false });
    assert.equal(await bare.textContent("h1"), `${nasty}{{script}}`);
    assert.match(await bare.getByRole("alert").innerText(), /needs a browser with JavaScript/);
});

test("portraits show in each format, whatever their files are called", async (t) => {
    const files = ["png:a.PNG", "jpeg:b.png", "gif:c.gif", "webp:d", "bmp:e.bmp"];
    for (const file of files) execFileSync("convert", ["-size", "7x9", "xc:red", file], { cwd: folder });
    writeFileSync(join(folder, "f.SVG"), `\ufeff<!--${" ".repeat(999)}--><svg xmlns="http://www.w3.org/2000/svg" width="7" height="9"/>`, "utf16le");
    const cast = [...files, ":f.SVG"].map((file, index) =>
        `<character id="c${index}" kind="k"><portrait file="${file.split(":")[1]}"/></character>`);
    const page = await open(t, writeStory("faces.troupe", `<story format="1"><kind id="k"/>${cast.join("")}
        <setup><for name="who" kind="k"><say by="who">Hello.</say></for><finish outcome="shown"/></setup></story>`));
    const widths = await page.$$eval("img", (all) => Promise.all(all.map((img) => img.decode().then(() => img.naturalWidth))));
    assert.deepEqual(widths, cast.map(() => 7));
});

test("a story that asks nothing comes a piece at a time, and a silent one does not hang", async (t) => {
    const story = (effect) => `<story format="1"><variable id="n"/><process id="p">${effect}</process></story>`;
    const talking = await open(t, writeStory("talking.troupe", story("<narrate>Tick.</narrate>")));
    await button(talking, "Continue").click();
    assert.deepEqual([(await transcript(talking)).length, await talking.title()], [60, "Untitled story"]);
    await talking.keyboard.press("Space");
    assert.equal((await moves(talking)).length, 1, "Space scrolls while the button is out of sight");
    const silent = await open(t, writeStory("silent.troupe", story('<add name="n" by="1"/>')));
    assert.match(await silent.textContent("#so-far"), /^Time passes/);
});
