// Takes the picture of ../platforms.md, with the build and the tools of .ci/platforms.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { exportStory, platforms, root, scratch } from "../../tests/platforms/support.mjs";

const { chromium } = createRequire(join(platforms, "package.json"))("playwright-core");
const file = exportStory("data/examples/murder-game.troupe", join(scratch(), "page.html"));
const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
});
const page = await browser.newPage({ offline: true, reducedMotion: "reduce", viewport: { width: 900, height: 760 } });
await page.goto(`${pathToFileURL(file)}#seed=1`);
for (const choice of ["Call in", "Major Tusk", "May we search"])
    await page.locator("#answers button", { hasText: choice }).click();
await page.mouse.move(0, 0);
const picture = await page.screenshot();
await browser.close();
execFileSync("convert", ["png:-", "+dither", "-colors", "255", "-strip", `png8:${root}/docs/images/web-page.png`], { input: picture });
