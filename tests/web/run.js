// Drives Chromium through the example's page and the checks:
//
//     node run.js SITE
//
// SITE holds the folders page and checks, and for each number of fish what the native example made: N/pond.ppm,
// and its calls in N/calls. The screenshot goes there too.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @typedef {import("playwright-core").Page} Page */

const site = process.argv[2];
/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const server = createServer((request, response) => {
  const path = join(site, new URL(request.url ?? "", "http://localhost").pathname);
  readFile(path).then(
    (body) => response.writeHead(200, { "content-type": types[extname(path)] ?? "text/plain" }).end(body),
    () => response.writeHead(404).end(),
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

// What Chromium says when the checks read pixels, and when drawq finds and frees the objects of a lost context.
const harmless = /stall due to ReadPixels|context lost|(getShaderSource|delete\w*): object does not belong/;

/** Runs in the page. SwiftShader has more texture units than the 16 that WebGL promises. */
function limitTextureUnits() {
  const webgl = WebGL2RenderingContext.prototype;
  const { linkProgram } = webgl;
  webgl.linkProgram = function (program) {
    linkProgram.call(this, program);
    let units = 0;
    for (let index = 0; index < this.getProgramParameter(program, this.ACTIVE_UNIFORMS); ++index) {
      const { type, size } = /** @type {WebGLActiveInfo} */ (this.getActiveUniform(program, index));
      if (type === this.SAMPLER_2D || type === this.UNSIGNED_INT_SAMPLER_2D) units += size;
    }
    if (units > 16) console.error(`a program needs ${units} texture units`);
  };
}

/**
 * Runs `work` on a page, and fails at anything but plain output in its console: WebGL reports errors there.
 * @param {import("playwright-core").Browser} browser
 * @param {string} folder
 * @param {(page: Page) => Promise<void>} work
 */
async function visit(browser, folder, work) {
  // With reduced motion the pond stands still at its first frame.
  const page = await browser.newPage({ viewport: { width: 1296, height: 760 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(120000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (harmless.test(message.text())) return;
    console.log(message.text());
    if (message.type() !== "log") faults.push(message.text());
  });
  await page.addInitScript(limitTextureUnits);
  await page.goto(`http://127.0.0.1:${port}/${folder}/index.html`);
  await work(page);
  await page.close();
  assert.deepEqual(faults, []);
}

/**
 * The canvas as a visitor sees it, once the page has drawn. Three bytes a pixel.
 * @param {Page} page
 */
async function look(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.equal(await page.textContent("#error"), "");
  const { data } = PNG.sync.read(await page.locator("#pond").screenshot());
  return Buffer.from(data.filter((_, index) => index % 4 !== 3));
}

/**
 * Three bytes a pixel, after a header of one line.
 * @param {number} fish
 */
async function nativePond(fish) {
  const file = await readFile(join(site, `${fish}/pond.ppm`));
  return file.subarray(file.indexOf("\n") + 1);
}

/**
 * Every mode must give the same pixels, and the calls of the native build.
 *
 * The native picture is a texture, and a canvas is drawn upside down. So some corners of turned sprites fall on
 * the next step of the rasteriser, which is 1/16 pixel. The smallest fish have four texels to a pixel, so there
 * an edge may change by a quarter of 255. All else must be equal.
 * @param {Page} page
 * @param {number} fish
 */
async function compareModes(page, fish) {
  const calls = (await readFile(join(site, `${fish}/calls`), "utf8")).split("\n");
  const pictures = [];
  for (const [mode, name] of ["None", "Adjacent", "Reorder"].entries()) {
    await page.getByRole("radio", { name }).check();
    const picture = await look(page);
    pictures.push(picture);
    assert(picture.equals(pictures[0]), `${name} changes the picture`);
    assert.equal(await page.textContent("#fish"), fish.toLocaleString("en"));
    assert.equal(await page.textContent("#calls"), Number(calls[mode]).toLocaleString("en"));
    assert.match((await page.textContent("#total")) ?? "", /^\d+\.\d\d ms$/);
  }
  assert(4 * Number(calls[2]) < Number(calls[0]), "reordering saves too little");

  const native = await nativePond(fish);
  const steps = pictures[0].map((value, index) => Math.abs(value - native[index]));
  const worst = steps.reduce((a, b) => Math.max(a, b));
  const share = steps.filter((step) => step > 0).length / steps.length;
  console.log(`${fish} fish: ${calls.join(" ")}calls; ${(100 * share).toFixed(2)}% differ, by ${worst} at most`);
  assert(worst <= 64 && share < 0.03, "the picture is not the native one");
}

/** @param {Page} page */
async function tryExample(page) {
  await page.getByText("60", { exact: true }).waitFor();
  await compareModes(page, 60);
  await page.getByRole("button", { name: "+100", exact: true }).click();
  await look(page);
  await page.screenshot({ path: join(site, "page.jpg") });
  await page.getByRole("button", { name: "+1,000" }).click();
  await compareModes(page, 1160);
  await page.getByRole("button", { name: "Reset" }).click();
  const still = await look(page);

  // The page draws nothing in between, so drawq must notice a loss that is already over.
  await page.evaluate(async () => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const extension = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => extension?.restoreContext()));
    extension?.loseContext();
    await new Promise((done) => canvas.addEventListener("webglcontextrestored", done));
  });
  assert((await look(page)).equals(still), "the pond did not come back with its context");

  await page.getByLabel("Swim").check();
  await page.locator("#rate", { hasText: /\d/ }).waitFor();
  await page.getByLabel("Swim").uncheck();
  assert(!(await look(page)).equals(still), "the fish do not swim");
}

/** @param {Page} page */
async function runChecks(page) {
  /** @type {string[]} */
  const lines = [];
  page.on("console", (message) => lines.push(message.text()));
  const passed = page.waitForEvent("console", (message) => message.text().startsWith("Passed"));
  await Promise.all([passed, page.evaluate(async (path) => void (await (await import(path)).default()), "./checks.js")]);
  for (const fish of [60, 1160]) {
    const hash = (await nativePond(fish)).reduce((sum, value) => (31 * sum + value) >>> 0, 0);
    assert(lines.includes(`${fish} fish in a texture hash to ${hash}`), `${fish} fish are not the native ones`);
  }
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  chromiumSandbox: process.getuid?.() !== 0,
  args: [
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
  ],
});
try {
  await visit(browser, "checks", runChecks);
  await visit(browser, "page", tryExample);
} finally {
  await browser.close();
  server.close();
}
