// Reads the page's controls, has page.cpp draw the pond, and shows what the frame cost.

/**
 * @typedef {object} Pond What Emscripten makes of page.cpp. Its strings are addresses.
 * @property {(fish: number, batching: number, seconds: number) => number} _draw_pond
 * @property {() => number} _pond_stats
 * @property {(address: number) => string} UTF8ToString
 */

const firstFish = 60;
const mostFish = 50000;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const { default: load } = await import(new URL("pond.js", import.meta.url).href);
/** @type {Pond} */
const pond = await load();
const controls = /** @type {HTMLFormElement} */ (element("controls"));
const swim = /** @type {HTMLInputElement} */ (element("swim"));
swim.checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;

let fish = firstFish;
let seconds = 0;
let lastTime = 0;
let hasChanged = true;
// Browsers round their clocks, so the page shows means.
let sums = { frames: 0, total: 0, batch: 0, execute: 0, since: 0 };

/** @param {number} now In milliseconds. */
function draw(now) {
  const start = performance.now();
  const error = pond.UTF8ToString(pond._draw_pond(fish, Number(controls.batching.value), seconds));
  sums.total += performance.now() - start;
  element("error").textContent = error;
  if (error) return;

  /** @type {{sprites: number, calls: number, batch: number, execute: number}} */
  const stats = JSON.parse(pond.UTF8ToString(pond._pond_stats()));
  sums.frames += 1;
  sums.batch += stats.batch;
  sums.execute += stats.execute;
  if (!hasChanged && now - sums.since < 500) return;

  element("fish").textContent = fish.toLocaleString("en");
  element("sprites").textContent = stats.sprites.toLocaleString("en");
  element("calls").textContent = stats.calls.toLocaleString("en");
  for (const part of /** @type {const} */ (["total", "batch", "execute"])) {
    element(part).textContent = `${(sums[part] / sums.frames).toFixed(2)} ms`;
  }
  element("rate").textContent = hasChanged ? "–" : ((1000 * sums.frames) / (now - sums.since)).toFixed(0);
  sums = { frames: 0, total: 0, batch: 0, execute: 0, since: now };
}

/** @param {number} now In milliseconds. */
function tick(now) {
  if (swim.checked) seconds += Math.min(now - lastTime, 100) / 1000;
  if (swim.checked || hasChanged) draw(now);
  lastTime = now;
  hasChanged = false;
  requestAnimationFrame(tick);
}

function change() {
  hasChanged = true;
  sums = { ...sums, frames: 0, total: 0, batch: 0, execute: 0 };
}

for (const button of controls.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    fish = button.value ? Math.min(fish + Number(button.value), mostFish) : firstFish;
    change();
  });
}
controls.addEventListener("change", change);
// A browser restores a lost context only if the page prevents this event's default.
element("pond").addEventListener("webglcontextlost", (event) => event.preventDefault());
element("pond").addEventListener("webglcontextrestored", change);
requestAnimationFrame(tick);

export {};
