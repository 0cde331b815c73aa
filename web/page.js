// What the game needs of the page, beyond what winit gives it. src/platform/browser/page.rs is the other side.

/**
 * @typedef {{ kind: "lock-lost" | "fullscreen-left" | "hidden" }
 *   | { kind: "motion", x: number, y: number }
 *   | { kind: "files", names: string[], contents: Uint8Array[] }
 *   | { kind: "paste" | "link" | "trouble", text: string }} PageEvent
 */

/** In bytes. Every file is held in memory. */
const LARGEST_FILE = 64 << 20;
/** With Ctrl or Cmd, these are the editor's. The other shortcuts stay the browser's. */
const EDITOR_SHORTCUTS = ["a", "d", "e", "g", "o", "p", "s", "y", "z"];
/** The key in sessionStorage, which belongs to one tab and survives a reload. */
const REJOIN_KEY = "winze-rejoin";

const view = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const button = /** @type {HTMLButtonElement} */ (document.querySelector("button"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const picker = /** @type {HTMLInputElement} */ (document.querySelector("input"));
const hint = /** @type {HTMLElement} */ (document.getElementById("hint"));

/** @type {PageEvent[]} Those that came before the game could listen. */
const early = [];
/** @type {(event: PageEvent) => void} */
let send = (event) => void early.push(event);
let hasFailed = false;
/** After a fault in the game itself, none of it may run again. */
let areJobsStopped = false;
let wantsLock = false;
/** The game has let the pointer go, so the loss of the lock is no news. */
let isReleasing = false;

export const canvas = () => view;
export const address = () => location.href;
/** So that a reload offers Continue, and not a new game. */
export const forgetLink = () => history.replaceState(null, "", location.pathname);
/** A browser plays no sound before the first click or key. One without `userActivation` is left to sound.js. */
export const maySound = () => navigator.userActivation?.hasBeenActive ?? true;

addEventListener("hashchange", () => {
  if (!location.hash.startsWith("#join=")) return;
  send({ kind: "link", text: location.href });
  // Entering the same link again fires this event only if the fragment has been removed.
  forgetLink();
});

/** Returns what `storeRejoinState` last received in this tab. */
export function loadRejoinState() {
  try {
    return sessionStorage.getItem(REJOIN_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string | undefined} state */
export function storeRejoinState(state) {
  try {
    if (state === undefined) return sessionStorage.removeItem(REJOIN_KEY);
    sessionStorage.setItem(REJOIN_KEY, state);
    forgetLink();
  } catch (error) {
    console.warn(`sessionStorage is unavailable, so a reload will not offer to rejoin: ${error}`);
  }
}

/** @param {(event: PageEvent) => void} listener */
export function listen(listener) {
  send = listener;
  early.splice(0).forEach(listener);
}

/** @param {string} text Bad news, for the game to show. */
export function tell(text) {
  send({ kind: "trouble", text });
}

/** @type {(() => void)[]} */
const waiting = [];
const channel = new MessageChannel();
channel.port1.onmessage = () => waiting.shift()?.();

/**
 * Lets the browser draw and take input. A message comes sooner than the shortest timer, in a hidden tab above all.
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function nextTask(milliseconds) {
  return new Promise((resolve) => {
    if (areJobsStopped) return;
    if (milliseconds > 0) return void setTimeout(resolve, milliseconds);
    waiting.push(resolve);
    channel.port2.postMessage(null);
  });
}

// The cover, which stands over the canvas until there is a game to show.

/** @param {number} bytes */
export function showProgress(bytes) {
  bar.value = bytes;
  if (bytes >= bar.max) showStatus("Starting");
}

/** @param {string} text */
export function showStatus(text) {
  if (!hasFailed) status.textContent = text;
}

/**
 * @param {string} text
 * @param {string} answer The label of the one button.
 */
export async function ask(text, answer) {
  [status.textContent, button.textContent] = [text, answer];
  [cover.hidden, bar.hidden, button.hidden] = [false, true, false];
  await new Promise((resolve) => (button.onclick = resolve));
  [bar.hidden, button.hidden] = [false, true];
}

/** @param {string} description What is on the canvas, for a screen reader. */
export function showGame(description) {
  view.ariaLabel = description;
  if (!hasFailed) cover.hidden = true;
}

/** @param {string} message */
export function fail(message) {
  areJobsStopped = true;
  showFailure(message);
}

// wgpu reports the loss of a WebGPU device, but not this.
view.addEventListener("webglcontextlost", () => {
  send({ kind: "hidden" });
  showFailure("The graphics adapter has stopped answering. Your game or map is saved.");
});

/** @param {string} message */
function showFailure(message) {
  if (hasFailed) return;
  hasFailed = true;
  send = () => {};
  lockPointer(false);
  ask(message, "Load the page again").then(() => location.reload());
}

export function failForGraphics() {
  fail("Winze needs WebGPU or WebGL2, and this browser offers neither. Turn on graphics acceleration in its settings, or try another browser.");
}

// The pointer, the keys and the screen.

/** @param {boolean} isWanted */
export function lockPointer(isWanted) {
  wantsLock = isWanted;
  hint.hidden = true;
  if (isWanted) {
    requestLock();
  } else if (document.pointerLockElement) {
    isReleasing = true;
    document.exitPointerLock();
  }
}

/** A browser rejects the request unless there has just been a click or a key, and for a moment after Esc. */
async function requestLock() {
  try {
    await view.requestPointerLock({ unadjustedMovement: true });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "NotSupportedError")) return updateLockHint();
    await view.requestPointerLock()?.catch(updateLockHint);
  }
}

function updateLockHint() {
  hint.hidden = !wantsLock || document.pointerLockElement === view;
}

// Older versions of Safari and Firefox return no promise, and report a failure only by this event.
document.addEventListener("pointerlockerror", updateLockHint);
document.addEventListener("pointerlockchange", () => {
  if (document.pointerLockElement && !wantsLock) return lockPointer(false);
  if (!document.pointerLockElement) {
    if (!isReleasing) send({ kind: "lock-lost" });
    isReleasing = false;
  }
  // If Esc has only closed the automap, play continues without the lock.
  updateLockHint();
});
view.addEventListener("mousedown", (event) => {
  if (wantsLock && !document.pointerLockElement) requestLock();
  // The middle button would scroll.
  if (event.button === 1) event.preventDefault();
});
// The side buttons would leave the page.
view.addEventListener("mouseup", (event) => event.button > 2 && event.preventDefault());
view.addEventListener("mousemove", (event) => {
  if (document.pointerLockElement) send({ kind: "motion", x: event.movementX, y: event.movementY });
});
view.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
view.addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("keydown", (event) => {
  // As in the editor, a key of a non-Latin layout counts by its position.
  const letter = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const isBrowserShortcut = (event.ctrlKey || event.metaKey) && !EDITOR_SHORTCUTS.includes(letter.toLowerCase());
  if (cover.hidden && (wantsLock || !isBrowserShortcut)) event.preventDefault();
  if (!hint.hidden && !event.repeat && event.key !== "Escape") requestLock();
});
addEventListener("focus", () => cover.hidden && view.focus());
document.addEventListener("visibilitychange", () => document.hidden && send({ kind: "hidden" }));

/** @param {boolean} isWanted */
export function setFullscreen(isWanted) {
  if (isWanted === Boolean(document.fullscreenElement)) return;
  if (!isWanted) return void document.exitFullscreen();
  const refuse = () => {
    send({ kind: "fullscreen-left" });
    tell("The browser has refused fullscreen. It allows that only after a click or a key");
  };
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(refuse);
  else refuse();
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || send({ kind: "fullscreen-left" }));

// Files and the clipboard.

/** @param {File[]} files */
async function bringIn(files) {
  const [names, contents] = /** @type {[string[], Uint8Array[]]} */ ([[], []]);
  for (const file of files) {
    if (file.size > LARGEST_FILE) {
      tell(`${file.name} is larger than ${LARGEST_FILE >> 20} MiB, which is the limit in a browser`);
      continue;
    }
    try {
      contents.push(new Uint8Array(await file.arrayBuffer()));
      names.push(file.name);
    } catch {
      tell(`${file.name} cannot be read. If it is a folder, drop the files that are in it`);
    }
  }
  if (names.length > 0) send({ kind: "files", names, contents });
}

/** Safari opens the picker only if this is called inside the handler of a click or a key. */
export function pickFiles() {
  if (navigator.userActivation?.isActive === false) return tell("The browser shows its files only after a click or a key");
  picker.click();
}

picker.addEventListener("change", () => {
  bringIn([...(picker.files ?? [])]);
  // Otherwise choosing the same files again would fire no event.
  picker.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  bringIn([...(event.dataTransfer?.files ?? [])]);
});

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("The browser keeps its clipboard from this page. Copy this yourself:", text);
  }
}

document.addEventListener("paste", (event) => send({ kind: "paste", text: event.clipboardData?.getData("text") ?? "" }));
