import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { launch, serve, SITE, Tab } from "./tab.js";

const site = await serve();
const scratch = mkdtempSync(path.join(tmpdir(), "winze-"));
after(() => rmSync(scratch, { recursive: true }));

/** The desktop's program. */
function winze(...words) {
  return execFileSync(process.env.WINZE, words.map(String), { encoding: "utf8" });
}

/** Plays on from a save on the desktop, with no hand on the controls. */
function goOn(save, seconds) {
  const trace = path.join(scratch, "trace");
  const result = JSON.parse(winze("sim", "--load", save, "--pilot", "idle", "--seconds", seconds, "--trace", trace));
  return { ...JSON.parse(readFileSync(trace, "utf8").trim().split("\n").pop()), hash: result.hash };
}

/** `later` is what the browser has made of `earlier`, with no hand on the controls. */
function assertPlaysAlike(earlier, later) {
  const [from, to] = [goOn(earlier, 1), goOn(later, 1)];
  assert.ok(to.tick > from.tick, "the browser has played on");
  assert.equal(goOn(earlier, 1 + (to.tick - from.tick) / 64).hash, to.hash);
}

/** `prepare` is given the browser's context before the page opens. */
function inTab(name, { graphics = "webgl2", isHeaded, query, prepare, ...options }, play) {
  test(name, async (run) => {
    const xvfb = isHeaded && spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "800x600x24"], { stdio: ["ignore", "pipe", "ignore"] });
    const display = xvfb && `:${String((await once(xvfb.stdout, "data"))[0]).trim()}`;
    const launching = launch(graphics, display);
    run.after(() => launching.then((browser) => browser.close()).finally(() => xvfb && xvfb.kill()));
    const browser = await launching;
    const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
    await prepare?.(context);
    const tab = await Tab.open(context, site, query);
    await play(tab, run, display);
    assert.deepEqual(tab.faults, []);
  });
}

/** From the pause menu, and back to it. */
async function saveAndDownload(tab, name) {
  await tab.choose("SAVE", "A NEW SAVE");
  await tab.page.keyboard.type(name);
  await tab.press("Enter");
  await tab.keeps(new RegExp(`named-${name}`));
  await tab.choose("LOAD", "DOWNLOAD A SAVE");
  const file = await tab.download(() => tab.choose(name.toUpperCase()));
  await tab.press("Escape", "Escape");
  return file.path;
}

const sample = (name) => readFileSync(path.join(import.meta.dirname, "../../tests/samples", name));

inTab("a new game is flown, saved, continued after a reload, and goes on to the same hash on a desktop", {}, async (tab) => {
  const { page } = tab;
  await tab.sees(/^WINZE/);
  assert.equal(await page.title(), "Winze");
  await tab.choose("CAMPAIGN", "START");
  await tab.sees(/GO ON/);
  await tab.choose("GO ON");
  await tab.keeps(/auto-/);
  await tab.until("the pointer lock", () => tab.isLocked());
  await page.keyboard.down("w");
  await page.mouse.down();
  await tab.frames(12);
  await page.mouse.move(30, 0);
  await tab.frames(4);
  await page.mouse.up();
  await page.keyboard.up("w");
  // Elsewhere this key reloads a page.
  await tab.press("F5");
  await tab.keeps(/quick/);
  await tab.pause();
  const before = await saveAndDownload(tab, "before");

  winze("sim", "lantern-well", "--pilot", "idle", "--seconds", 1, "--save", path.join(scratch, "start.save"));
  const [start, flown] = [goOn(path.join(scratch, "start.save"), 1).player, goOn(before, 1 / 64).player];
  assert.ok(Math.hypot(...flown.at.map((x, axis) => x - start.at[axis])) > 1, "it has flown");
  assert.ok(Math.hypot(...flown.forward.map((x, axis) => x - start.forward[axis])) > 0.01, "it has turned");
  assert.ok(flown.energy < start.energy, "it has fired");

  await page.reload();
  await tab.sees(/^WINZE: CONTINUE/);
  assert.ok((await tab.stored()).some((path) => path.includes("/left-")), "leaving the page has saved the game");
  await tab.press("Enter");
  await tab.sees(/^Playing: Lantern Well/);
  await tab.frames(10);
  await tab.pause();
  assertPlaysAlike(before, await saveAndDownload(tab, "after"));
});

inTab("on WebGPU, a desktop's save of a fight is picked, and goes on to the same hash", { graphics: "webgpu" }, async (tab) => {
  const fight = path.join(scratch, "fight.save");
  winze("sim", "tailrace", "--invulnerable", "--seconds", 43, "--save", fight);
  await tab.sees(/^WINZE/);
  assert.ok(await tab.page.evaluate(() => document.querySelector("canvas").getContext("webgpu") !== null));
  await tab.page.evaluate(() => {
    const input = document.querySelector("input");
    input.click = () => ((window.pickerEventType = window.event?.type), HTMLElement.prototype.click.call(input));
  });
  const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.choose("LOAD A SAVE", "BRING IN")]);
  assert.equal(await tab.page.evaluate(() => window.pickerEventType), "keydown", "Safari needs the gesture's own handler");
  await picker.setFiles(fight);
  await tab.sees(/^Playing: Tailrace/);
  await tab.frames(10);
  await tab.press("Escape");
  assertPlaysAlike(fight, await saveAndDownload(tab, "after"));
});

inTab("a dropped pack is played", {}, async (tab) => {
  await tab.sees(/^WINZE/);
  await tab.drop({ "sample.zip": sample("pack-version-1.zip") });
  await tab.sees(/^A packed mission: START/);
  await tab.press("Enter");
  await tab.sees(/^Playing: A packed mine/);
});

inTab("a dropped mission is played, and a mine is dug, brought back after a reload, and downloaded", {}, async (tab) => {
  await tab.sees(/^WINZE/);
  await tab.drop({ "two.msn": "name = Dropped\nnum_levels = 1\nfirst.mine", "first.mine": sample("version-1.mine") });
  await tab.sees(/^Dropped: START/);
  await tab.press("Enter");
  await tab.sees(/^Playing/);
  await tab.press("Escape");
  await tab.choose("QUIT TO THE TITLE");
  await tab.sees(/^WINZE/);

  await tab.choose("EDITOR", "A NEW MINE");
  await tab.sees(/^The editor/);
  await tab.press("e", "ArrowLeft", "e", "x");
  await tab.keeps(/^\/drafts/);
  await tab.page.reload();
  await tab.sees(/^WINZE/);
  assert.ok((await tab.stored()).includes("/maps/two/two.msn"));
  await tab.choose("EDITOR", "A NEW MINE");
  await tab.sees(/^The editor/);
  await tab.press("Control+s", "Control+a");
  await tab.page.keyboard.type("/elsewhere/dug");
  await tab.press("Enter");
  await tab.keeps(/^\/maps\/dug.mine/);
  const file = await tab.download(() => tab.press("Control+d"));
  assert.equal(file.name, "dug.mine");
  copyFileSync(file.path, path.join(scratch, file.name));
  const report = JSON.parse(winze("check", "--json", path.join(scratch, file.name)));
  assert.ok(report.finishable && report.sectors > 3, JSON.stringify(report));
});

inTab("a real Esc closes the automap, and leaves no key held", { isHeaded: true }, async (tab, _, display) => {
  const runXdotool = (...words) => execFileSync("xdotool", words, { env: { ...process.env, DISPLAY: display } });
  const waitForLock = () => tab.until("the pointer lock", async () => {
    // Chromium rejects the lock for a moment after Esc. The page requests it again at each key.
    if (!(await tab.isLocked())) runXdotool("key", "F7");
    await tab.frames(2);
    return tab.isLocked();
  });
  await tab.sees(/^WINZE/);
  runXdotool("search", "--onlyvisible", "--name", "^Winze", "windowfocus", "--sync", "mousemove", "--window", "%1", "20", "300");
  await tab.drop({ "a.mine": sample("version-1.mine") });
  await tab.choose("START");
  await tab.sees(/^Playing/);
  await waitForLock();
  runXdotool("key", "Tab");
  await tab.sees(/in the automap/);
  runXdotool("key", "Escape");
  await tab.until("the automap to close", async () => !(await tab.description()).includes("automap"));
  assert.match(await tab.description(), /^Playing/);

  await waitForLock();
  runXdotool("keydown", "w");
  await tab.frames(2);
  runXdotool("key", "Escape");
  await tab.sees(/^PAUSED/);
  runXdotool("keyup", "w");
  const before = await saveAndDownload(tab, "before");
  assert.ok(Math.hypot(...goOn(before, 1 / 64).player.velocity) > 0, "W has reached the game");
  await tab.choose("RESUME");
  await waitForLock();
  await tab.frames(5);
  runXdotool("key", "Escape");
  await tab.sees(/^PAUSED/);
  assertPlaysAlike(before, await saveAndDownload(tab, "after"));
});

const forcePanic = (context) => context.addInitScript(() => (window.WINZE_PANIC_AT_TICK = 40));

inTab("a panic stores a report, and offers it with a replay of that tick", { query: "?arena=colonnade", prepare: forcePanic }, async (tab) => {
  await tab.sees(/^Colonnade: START/);
  await tab.page.keyboard.press("Enter");
  await tab.page.getByText(/Winze has crashed.*forced panic in tick 40/).waitFor();
  const downloadFile = async (label) => (await tab.download(() => tab.page.getByText(label).click())).path;
  const report = readFileSync(await downloadFile("Download the crash report"), "utf8");
  assert.match(report, /^Winze \d[^]*Adapter: .*SwiftShader[^]*Replay: \/crashes\/[^]*wasm-function/);
  assert.match(readFileSync(await downloadFile("Download the log"), "utf8"), /INFO.*graphics adapter[^]*ERROR.*forced panic/);
  const trace = path.join(scratch, "crashed");
  winze("sim", "--replay", await downloadFile("Download the replay"), "--trace", trace);
  assert.equal(JSON.parse(readFileSync(trace, "utf8").trim().split("\n").pop()).tick, 40);
  assert.ok(tab.faults.splice(0).every((fault) => fault.includes("unreachable")));
  await tab.keeps(/^\/crashes\/crash-.*txt/);
});

/** Starts a program that ends with the test, and gives the lines that it prints. */
function start(run, program, ...words) {
  const child = spawn(program, words, { stdio: ["ignore", "pipe", "ignore"] });
  run.after(() => child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, line: async () => (await lines.next()).value };
}

inTab("a link joins a desktop's game through a relay, and its replay is kept, watched and downloaded", {}, async (tab, run) => {
  const relay = await start(run, path.join(path.dirname(process.env.WINZE), "examples/relay"), "127.0.0.1:0").line();
  const replay = path.join(scratch, "host.replay");
  const flags = ["--headless", "--bind", "127.0.0.1", "--relay", relay, "--site", site, "--record", replay];
  const host = start(run, process.env.WINZE, "host", "crosscut", "--bots", "1", "--kill-limit", "0", ...flags);
  const { link } = JSON.parse(await host.line());
  await tab.sees(/^WINZE/);
  assert.ok(!tab.requests.some((url) => url.includes("winze_network")), "only a guest downloads the network");
  tab.allowed.push(relay);
  // Only the fragment differs, so the page is not loaded again.
  await tab.page.goto(link);
  await tab.sees(/^JOIN A GAME: JOIN/);
  await tab.press("x", "Enter");
  await tab.sees(/^(Loading|Playing)/);
  await tab.page.reload();
  await tab.sees(/^JOIN A GAME: JOIN.*rejoin/);
  await tab.press("Enter");
  await tab.sees(/^Playing: Crosscut/);
  await tab.page.keyboard.down("w");
  await tab.page.keyboard.down("Shift");
  await tab.keeps(/^\/replays\/recent/);
  await tab.page.keyboard.up("w");
  await tab.page.keyboard.up("Shift");
  await tab.press("Enter");
  await tab.page.keyboard.type("hello there");
  await tab.press("Enter");
  await tab.sees(/Pilot: hello there/);

  host.child.kill();
  const result = JSON.parse(await host.line());
  assert.deepEqual([result.resyncs, result.players[0].name], [0, "Pilot"]);
  assert.equal(result.players.filter((player) => player.name.startsWith("Pilot")).length, 1, "the reload has kept the slot");
  const trace = path.join(scratch, "hosted");
  winze("sim", "--replay", replay, "--trace", trace);
  const ships = readFileSync(trace, "utf8").trim().split("\n").map((line) => JSON.parse(line).player);
  assert.ok(ships.some((ship) => ship.energy < 100 && Math.hypot(...ship.velocity) > 10), "he has flown and fired");

  await tab.sees(/^THE GAME HAS ENDED/);
  await tab.press("Enter");
  await tab.choose("REPLAYS", "CROSSCUT");
  await tab.sees(/^Watching: Crosscut/);
  await tab.press("Escape");
  const file = await tab.download(() => tab.choose("DOWNLOAD IT"));
  assert.equal(JSON.parse(winze("sim", "--replay", file.path)).hash, result.hash);
});

/** Chromium asks for the quota when a store is opened, and again only when that is used up. */
async function limitStorage(context, quotaSize = 1e6) {
  const devtools = await context.newCDPSession(context.pages()[0] ?? (await context.newPage()));
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(site).origin, quotaSize });
}

inTab("a full store keeps what it had, and takes the rest once it has room", { query: "?arena=crucible", prepare: limitStorage }, async (tab) => {
  await tab.sees(/^Crucible: START/);
  await tab.keeps(/settings/);
  await tab.drop({ "big.mine": `${sample("version-1.mine")}# ${randomBytes(2e6).toString("base64")}\n` });
  await tab.sees(/storage is full: big.mine/);
  assert.deepEqual((await tab.stored()).filter((path) => !path.startsWith("/logs/")), ["/settings.toml"]);
  await limitStorage(tab.page.context(), 1e9);
  await tab.drop({ "small.mine": sample("version-1.mine") });
  await tab.keeps(/big.mine/);
});

const refuseStorage = (context) => context.addInitScript(() => {
  indexedDB.open = () => {
    throw new DOMException("", "SecurityError");
  };
  // One standard gamepad, whose buttons the test presses.
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [structuredClone(window.pad)];
});

inTab("with storage refused, that is said, and a gamepad starts the mine that a link names", { query: "?seed=7&size=small", prepare: refuseStorage }, async (tab) => {
  await tab.sees(/^A RANDOM MINE: START SEED 7.*refuses Winze its storage/);
  await tab.frames(10);
  await tab.page.evaluate(() => (window.pad.buttons[0] = { pressed: true, value: 1 }));
  await tab.sees(/^Playing: .* 7/);
  assert.equal(tab.page.url(), site);
});

inTab("a lost graphics context is told of, and the game is saved", { query: "?arena=colonnade" }, async (tab) => {
  await tab.choose("START");
  await tab.keeps(/auto-/);
  await tab.frames(10);
  await tab.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await tab.page.getByText("stopped answering").waitFor();
  await tab.keeps(/left-/);
});

inTab("a touch screen, and then a browser that cannot draw, are told what is needed", { graphics: "none", hasTouch: true, isMobile: true }, async ({ page }) => {
  await page.getByText("needs a keyboard and a mouse, or a gamepad").waitFor();
  await page.getByRole("button").tap();
  await page.getByText("needs WebGPU or WebGL2").waitFor();
});

test("the site is at most 6 MB, gzipped", { skip: !process.env.WINZE_LONG && "this site is a draft" }, () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map((file) => gzipSync(readFileSync(path.join(file.parentPath, file.name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 6e6, String(sizes));
});
