// Tests the page's scripts in Chromium without the game, with fakes for what other browsers do differently.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { launch, serve, SITE } from "./tab.js";

const SOURCE_DIRECTORY = path.join(import.meta.dirname, "..");
const site = await serve(SOURCE_DIRECTORY);
const browser = await launch("none");
after(() => browser.close());

/**
 * Opens the page, with its modules as the globals `pageModule`, `store` and `diagnostics`, and their events in `events`.
 * @param {import("playwright-core").BrowserContext} context
 */
async function openPage(context) {
  const page = await context.newPage();
  await page.route("**/main.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.goto(site);
  await page.evaluate(async () => {
    [, window.pageModule, window.store, window.diagnostics] = await Promise.all(
      ["sound", "page", "store", "diagnostics"].map((name) => import(`./${name}.js`)),
    );
    window.events = [];
    window.pageModule.listen((event) => window.events.push(event));
    window.pageModule.showGame("");
    await window.store.open(window.pageModule.tell);
  });
  return page;
}

/**
 * @param {string} name
 * @param {() => void} installFakes Runs in each page before its scripts.
 * @param {(page: import("playwright-core").Page) => Promise<void>} body
 */
function testPage(name, installFakes, body) {
  test(name, async (run) => {
    const context = await browser.newContext();
    run.after(() => context.close());
    await context.addInitScript(installFakes);
    await body(await openPage(context));
  });
}

const installNoFakes = () => {};

function recordConnections() {
  window.connections = [];
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...parameters) {
    window.connections.push(this);
    const result = transaction.apply(this, parameters);
    if (parameters[1] === "readwrite") result.addEventListener("complete", () => (window.isWritten = true));
    return result;
  };
}

testPage("reopens a closed IndexedDB connection and writes again", recordConnections, async (page) => {
  await page.evaluate(() => {
    window.connections[0].close();
    window.store.write("/saves/quick.save", new Uint8Array([7]));
  });
  await page.waitForFunction(() => window.isWritten || window.events.length > 0);
  assert.deepEqual(await page.evaluate(() => window.events), []);
  const otherPage = await openPage(page.context());
  assert.deepEqual(await otherPage.evaluate(() => [...window.store.read("/saves/quick.save")]), [7]);
});

function countPersistenceRequests() {
  window.requestCount = 0;
  navigator.storage.persist = async () => ++window.requestCount > 0;
}

testPage("requests persistent storage once, at the first save", countPersistenceRequests, async (page) => {
  const counts = [];
  for (const path of ["/settings.toml", "/logs/winze.log", "/saves/a.save", "/saves/b.save"]) {
    await page.evaluate((path) => window.store.write(path, new Uint8Array(1)), path);
    counts.push(await page.evaluate(() => window.requestCount));
  }
  assert.deepEqual(counts, [0, 0, 1, 1]);
});

testPage("shares locks between tabs without navigator.locks", () => delete Navigator.prototype.locks, async (page) => {
  assert.ok(await page.evaluate(() => window.store.lock("key")));
  const otherPage = await openPage(page.context());
  const waitUntilLocked = (isExpected) => otherPage.waitForFunction((isExpected) => {
    const isAcquired = window.store.lock("key");
    if (isAcquired) window.store.unlock("key");
    return isAcquired !== isExpected;
  }, isExpected, { polling: 20 });
  await waitUntilLocked(true);
  await page.evaluate(() => window.store.unlock("key"));
  await waitUntilLocked(false);
});

function installLegacyPointerLock() {
  Element.prototype.requestPointerLock = () => void setTimeout(() => document.dispatchEvent(new Event("pointerlockerror")));
}

testPage("shows the hint when a pointer lock fails without a promise", installLegacyPointerLock, async (page) => {
  await page.evaluate(() => window.pageModule.lockPointer(true));
  await page.getByText("Click to steer").waitFor();
});

testPage("prevents the default of the editor's shortcuts only, in any layout", installNoFakes, async (page) => {
  const keys = [..."opegrlv"].map((key) => [key, `Key${key.toUpperCase()}`]).concat([["з", "KeyP"], ["к", "KeyR"]]);
  const prevented = await page.evaluate((keys) => {
    const isPrevented = ([key, code]) => !dispatchEvent(new KeyboardEvent("keydown", { key, code, ctrlKey: true, cancelable: true }));
    return keys.filter(isPrevented).map(([key]) => key).join("");
  }, keys);
  assert.equal(prevented, "opegз");
});

function installSafariAudio() {
  window.AudioContext = class {
    state = "suspended";
    async resume() {
      if (window.event?.isTrusted) this.state = "running";
    }
  };
}

testPage("resumes a suspended AudioContext inside the next gesture", installSafariAudio, async (page) => {
  await page.evaluate(() => (window.audio = new AudioContext()).resume());
  assert.equal(await page.evaluate(() => window.audio.state), "suspended");
  await page.keyboard.press("w");
  assert.equal(await page.evaluate(() => window.audio.state), "running");
});

testPage("reports a join link each time that it is entered", installNoFakes, async (page) => {
  for (const count of [1, 2]) {
    await page.evaluate(() => (location.hash = "join=winze1abc"));
    await page.waitForFunction((count) => window.events.length === count, count);
  }
  assert.deepEqual(await page.evaluate(() => window.events[1]), { kind: "link", text: `${site}#join=winze1abc` });
});

testPage("bounds the stored log, and drops whole lines from its start", installNoFakes, async (page) => {
  const log = await page.evaluate(() => {
    console.info = () => {};
    window.diagnostics.setLogPath("/logs/winze.log");
    for (let index = 0; index < 500; index++) window.diagnostics.appendLog("info", `${"é".repeat(500)} line ${index}`);
    dispatchEvent(new Event("pagehide"));
    return new TextDecoder().decode(window.store.read("/logs/winze.log"));
  });
  assert.ok(Buffer.byteLength(log) <= 128 << 10 && Buffer.byteLength(log) > 120 << 10);
  assert.match(log, /^(\S+Z é{500} line \d+\n)+$/);
  assert.ok(log.endsWith("line 499\n"));
});

testPage("stores and offers a report for a trap that ran no panic hook", installNoFakes, async (page) => {
  await page.evaluate(() => dispatchEvent(new ErrorEvent("error", { error: new WebAssembly.RuntimeError("unreachable") })));
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the crash report").click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /^Winze trapped: unreachable/);
  assert.deepEqual(await page.evaluate(() => window.store.paths()), ["/crashes/trap.txt"]);
});

test("reports a truncated download", async () => {
  const page = await browser.newPage();
  await page.route("**/winze_bg.wasm.lzma", async (route) => {
    const body = await (await route.fetch()).body();
    await route.fulfill({ body: body.subarray(0, 50_000) });
  });
  await page.goto(await serve(SITE));
  await page.getByText("Winze could not be loaded").waitFor();
});
