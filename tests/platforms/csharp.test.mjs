import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { build, exportStory, platforms, scratch } from "./support.mjs";

test("misuse of the C# binding throws", () => {
    const inn = exportStory("tests/platforms/inn.troupe", join(scratch(), "inn.json"));
    const env = { ...process.env, LD_LIBRARY_PATH: join(build, "runtime") };
    const output = execFileSync("mono", [join(platforms, "Misuse.exe"), inn], { env, encoding: "utf8" });
    assert.match(output, /^(ok Test\w+\n)+$/);
});
