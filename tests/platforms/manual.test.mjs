// The programs in docs/platforms.md work as printed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, exportStory, platforms, root, scratch } from "./support.mjs";

const cwd = scratch();
const env = { ...process.env, LC_ALL: "C.UTF-8", LD_LIBRARY_PATH: join(build, "runtime"), MONO_PATH: platforms };
const run = (program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8" });

test("the manual's programs print the same run", () => {
    const manual = readFileSync(join(root, "docs/platforms.md"), "utf8");
    for (const [language, file] of [["js", "game.mjs"], ["csharp", "Game.cs"]])
        writeFileSync(join(cwd, file), manual.split(`\`\`\`${language}\n`)[1].split("```")[0]);
    exportStory("tests/platforms/inn.troupe", join(cwd, "inn.json"));
    writeFileSync(join(cwd, "package.json"), "{}");
    run("npm", "install", "--offline", "--no-audit", "--install-links", join(build, "runtime/bindings/js"));
    run("mcs", `-r:${join(platforms, "Troupe.Runtime.dll")}`, "Game.cs");

    const printed = run(process.execPath, "game.mjs");
    assert.match(printed, /^The pedlar: .* rainy weather/m);
    assert.equal(run("mono", "Game.exe"), printed);
});
