// Serves the built site, and plays it in a real Chromium as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

export const SITE = path.join(import.meta.dirname, "../../target/web");
/** The site must work from any folder. */
const FOLDER = "/some/folder/";
/** In milliseconds. It only ends a test that would hang. */
const PATIENCE = 180_000;

const SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const GRAPHICS = {
  webgl2: SOFTWARE,
  webgpu: [...SOFTWARE, "--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-webgpu-adapter=swiftshader"],
  none: ["--disable-3d-apis"],
};

/** The plainest of hosts: it sends no header but the type, and does not know WebAssembly's. */
export async function serve(directory = SITE) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(FOLDER.length) || "index.html";
    const bytes = pathname.startsWith(FOLDER) && (await readFile(path.join(directory, name)).catch(() => null));
    response.writeHead(bytes ? 200 : 404, { "Content-Type": types[path.extname(name)] ?? "application/octet-stream" });
    response.end(bytes || "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}${FOLDER}`;
}

/**
 * @param {keyof typeof GRAPHICS} graphics
 * @param {string} [display] An X display, on which the browser is headed.
 */
export function launch(graphics, display) {
  const executablePath = process.env.WINZE_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const headed = display && { headless: false, env: { ...process.env, DISPLAY: display } };
  const args = [...GRAPHICS[graphics], "--disable-quic", ...(display ? ["--ozone-platform=x11"] : [])];
  return chromium.launch({ executablePath, args, ...headed });
}

export class Tab {
  /** Errors in the console, and requests to other sites. */
  faults = [];
  requests = [];
  /** The origins that may be asked. */
  allowed = [];

  static async open(context, site, query = "") {
    const tab = Object.assign(new Tab(), { page: await context.newPage(), site });
    const { page, faults } = tab;
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    tab.allowed.push(new URL(site).origin);
    page.on("request", (request) => {
      tab.requests.push(request.url());
      if (!tab.allowed.some((origin) => request.url().replace("blob:", "").startsWith(origin))) faults.push(request.url());
    });
    await page.goto(site + query);
    return tab;
  }

  /** What the game tells a screen reader: a menu's heading and its chosen row, or what is being played. */
  description() {
    return this.page.evaluate(() => document.querySelector("canvas").ariaLabel ?? "");
  }

  async until(what, isSo) {
    for (const start = Date.now(); !(await isSo()); await this.page.waitForTimeout(30)) {
      assert.deepEqual(this.faults, []);
      if (Date.now() - start > PATIENCE) assert.fail(`waited for ${what}, and saw "${await this.description()}"`);
    }
  }

  async sees(pattern) {
    await this.until(pattern, async () => pattern.test(await this.description()));
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(2);
    }
  }

  /** Chooses the row that begins with each label in turn. */
  async choose(...labels) {
    for (const label of labels) {
      await this.until(label, async () => {
        const isThere = (await this.description()).toUpperCase().includes(`: ${label}`);
        await this.press(isThere ? "Enter" : "ArrowDown");
        return isThere;
      });
    }
  }

  isLocked() {
    return this.page.evaluate(() => document.pointerLockElement !== null);
  }

  /** As a browser's own Esc does. */
  async pause() {
    await this.until("the pointer lock", () => this.isLocked());
    await this.page.evaluate(() => document.exitPointerLock());
    await this.sees(/^PAUSED/);
  }

  /** `files` has a text or a buffer for each name. */
  drop(files) {
    const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
    return this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      files.forEach(([name, base64]) => dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name)));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
  }

  /** Gives the name of the file that `action` downloads, and where it is. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), path: await download.path() };
  }

  /** The paths in the browser's storage, as another visit would find them. */
  stored() {
    return this.page.evaluate(async () => {
      const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await answer(indexedDB.open("winze"));
      return answer(database.transaction("files").objectStore("files").getAllKeys());
    });
  }

  async keeps(pattern) {
    await this.until(pattern, async () => (await this.stored()).some((path) => pattern.test(path)));
  }
}
