// The bindings and the DLL keep up with troupe.h.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { platforms, root } from "./support.mjs";

const read = (...path) => readFileSync(join(root, ...path), "utf8");
const declared = [...read("runtime/include/troupe.h").matchAll(/^TROUPE_API [^(]*?(troupe_\w+)\(/gm)]
    .map((match) => match[1]).sort();

test("C# calls every function", () => {
    const folder = "runtime/bindings/csharp/Runtime";
    const source = readdirSync(join(root, folder)).filter((name) => name !== "Native.cs")
        .map((name) => read(folder, name)).join();
    assert.deepEqual(declared.filter((name) => !new RegExp(`\\b${name}\\b`).test(source)), []);
});

test("JavaScript calls every function", () => {
    const source = read("runtime/bindings/js/troupe.js") + read("runtime/bindings/js/glue.c");
    const isCalled = (name) => new RegExp(`\\b${name}\\b`).test(source) ||
        source.includes(name.replace(/_(number|bool|text|character)$/, "_${type}`")) && /_(set|with|return)_/.test(name) ||
        new RegExp(`#call(For)?\\("${name.replace("troupe_character_", "")}"`).test(source);
    assert.deepEqual(declared.filter((name) => !isCalled(name)), []);
});

test("the DLL exports the header and needs only Windows", () => {
    const dump = execFileSync("x86_64-w64-mingw32-objdump", ["-p", join(platforms, "windows/runtime/troupe.dll")],
        { encoding: "utf8", maxBuffer: 1 << 26 });
    const exported = dump.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0].match(/\w+$/gm);
    assert.deepEqual(exported.sort(), declared);
    assert.deepEqual(dump.match(/(?<=DLL Name: ).*/g).sort(), ["ADVAPI32.dll", "KERNEL32.dll", "msvcrt.dll"]
        .filter((name) => dump.includes(name)));
});

test("the packages have the project's version", () => {
    const [, version] = read("meson.build").match(/^ {2}version: '(.*)'/m);
    for (const binding of ["js", "csharp"])
        assert.equal(JSON.parse(read("runtime/bindings", binding, "package.json")).version, version);
});
