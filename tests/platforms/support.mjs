import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = resolve(root, process.env.TROUPE_BUILD ?? "build");
/** What .ci/platforms builds and installs. */
export const platforms = resolve(root, process.env.TROUPE_PLATFORMS ?? "build-platforms");

export const binding = () => import(pathToFileURL(join(build, "runtime/bindings/js/troupe.js")));

export function scratch() {
    const folder = mkdtempSync(join(tmpdir(), "troupe-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    return folder;
}

export function exportStory(story, output, env = {}) {
    execFileSync(join(build, "editor/cli/troupe"), ["export", resolve(root, story), "-o", output], {
        env: { ...process.env, LC_ALL: "C.UTF-8", LANGUAGE: "", ...env },
        stdio: "pipe",
        encoding: "utf8",
    });
    return output;
}
