// Times the built site in Chromium, and finds the longest task on its main thread in each step.
// Usage: node web/tests/measure.js [webgl2|webgpu]
// Time in the calls that wait for the driver to compile a shader is left out of a task.

import { launch, serve, Tab } from "./tab.js";

function watchTasks() {
  const [tasks, compiles] = [[], []];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  for (const name of ["getShaderParameter", "getProgramParameter", "getShaderInfoLog", "getProgramInfoLog"]) {
    const original = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...parameters) {
      const [start, result] = [performance.now(), original.apply(this, parameters)];
      compiles.push({ start, duration: performance.now() - start });
      return result;
    };
  }
  const ownTime = ({ startTime, duration }) => {
    const within = compiles.filter(({ start }) => start >= startTime && start <= startTime + duration);
    return within.reduce((rest, compile) => rest - compile.duration, duration);
  };
  window.takeLongestTask = () => Math.max(0, ...[...tasks.splice(0), ...observer.takeRecords()].map(ownTime));
}

const browser = await launch(process.argv[2] ?? "webgl2");
const context = await browser.newContext({ viewport: { width: 640, height: 360 } });
await context.addInitScript(watchTasks);
let tab;

async function step(name, work) {
  const start = Date.now();
  await work();
  const longest = await tab.page.evaluate(() => window.takeLongestTask());
  console.log(`| ${name} | ${((Date.now() - start) / 1000).toFixed(1)} s | ${longest ? longest.toFixed() : "under 50"} ms |`);
}

async function quit() {
  await tab.press("Escape");
  await tab.choose("QUIT TO THE TITLE");
  await tab.sees(/^WINZE/);
}

console.log("| Step | Time | The longest task |\n|---|---|---|");
await step("To the title", async () => {
  tab = await Tab.open(context, await serve());
  await tab.sees(/^WINZE/);
});
await step("From there to the first flight", async () => {
  await tab.choose("CAMPAIGN", "START");
  await tab.sees(/GO ON/);
  await tab.press("Enter");
  await tab.sees(/^Playing/);
});
await step("Flying, while the light is refined", () => tab.page.waitForTimeout(30_000));
await step("A quick save, and loading it", async () => {
  await tab.press("F5");
  await tab.sees(/Saved/);
  await tab.press("F9");
  await tab.sees(/Loaded/);
});
await step("The bird's eye", async () => {
  await tab.press("Space", "Enter");
  await tab.frames(10);
  await tab.press("Space");
  await quit();
});
await step("Generating a vast mine", async () => {
  await tab.choose("RANDOM MINE");
  await tab.press("ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp", "Enter");
  await tab.sees(/^Playing/);
  await tab.frames(10);
  await quit();
});
await step("The arena", async () => {
  await tab.choose("ARENA", "START");
  await tab.sees(/^Playing/);
  await tab.frames(10);
  await quit();
});
await step("The first mine in the editor, and an edit", async () => {
  await tab.choose("CAMPAIGN", "OPEN IT IN THE EDITOR");
  await tab.sees(/^The editor/);
  await tab.press("e");
  await tab.page.waitForTimeout(5000);
});
await browser.close();
