// Keeps the log, reports a crash on the page, and offers the report and the replay as downloads. Nothing is sent anywhere.

import { download, fail } from "./page.js";
import * as store from "./store.js";

const downloads = /** @type {HTMLElement} */ (document.querySelector("nav"));
const encoder = new TextEncoder();

/** In bytes. The oldest lines are dropped. */
const MAX_LOG_SIZE = 128 << 10;
/** In milliseconds. The store rewrites the whole log, so lines are batched. */
const LOG_FLUSH_DELAY = 10_000;

let logPath = "";
/** The lines that have not been stored yet. */
let pendingLog = "";

/** @param {string} path */
export function setLogPath(path) {
  logPath = path;
}

/**
 * @param {"error" | "warn" | "info"} consoleMethod
 * @param {string} line A redacted event.
 */
export function appendLog(consoleMethod, line) {
  console[consoleMethod](line);
  if (!pendingLog) setTimeout(flushLog, LOG_FLUSH_DELAY);
  pendingLog += `${new Date().toISOString()} ${line}\n`;
  if (pendingLog.length > MAX_LOG_SIZE) flushLog();
}

function flushLog() {
  if (!pendingLog || !logPath) return;
  const log = encoder.encode(new TextDecoder().decode(store.read(logPath)) + pendingLog);
  const start = log.length > MAX_LOG_SIZE ? log.indexOf(0x0a, log.length - MAX_LOG_SIZE - 1) + 1 : 0;
  pendingLog = "";
  store.write(logPath, log.subarray(start));
}

addEventListener("pagehide", flushLog);

export const captureBacktrace = () => new Error("backtrace").stack ?? "";

/** For tests: the tick in which the game panics, from the global `WINZE_PANIC_AT_TICK`. */
export const getForcedPanicTick = () => /** @type {{ WINZE_PANIC_AT_TICK?: number }} */ (globalThis).WINZE_PANIC_AT_TICK;

// V8 keeps 10 frames by default, which the panic machinery alone would fill.
Object.assign(Error, { stackTraceLimit: 100 });

/**
 * @param {string} label
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function addDownload(label, path, bytes) {
  const button = Object.assign(document.createElement("button"), { textContent: label });
  button.onclick = () => download(path.slice(path.lastIndexOf("/") + 1), bytes.slice());
  downloads.append(button);
}

/**
 * @param {string} summary
 * @param {string} report The report's text.
 * @param {string | undefined} reportPath Undefined if the report could not be stored.
 * @param {string} [replayPath]
 */
export function showCrash(summary, report, reportPath, replayPath) {
  if (!downloads.hidden) return;
  downloads.hidden = false;
  addDownload("Download the crash report", reportPath ?? "crash.txt", encoder.encode(report));
  const replay = replayPath && store.read(replayPath);
  if (replay) addDownload("Download the replay", replayPath, replay);
  flushLog();
  const log = store.read(logPath);
  if (log) addDownload("Download the log", logPath, log);
  const location = reportPath ? " After a reload, the report is under Settings, Stored Files." : "";
  fail(`Winze has crashed: ${summary}. Your saves are unharmed, and nothing has been sent anywhere.${location}`);
}

/**
 * A trap, such as an allocation failure, runs no panic hook. After a panic, its trap finds the report already shown.
 * @param {unknown} error
 */
function handleUncaughtError(error) {
  if (!(error instanceof WebAssembly.RuntimeError) || !downloads.hidden) return;
  const report = `Winze trapped: ${error.message}\nBuild: ${import.meta.url}\nBrowser: ${navigator.userAgent}\n\n${error.stack}\n`;
  const path = "/crashes/trap.txt";
  store.write(path, encoder.encode(report));
  showCrash(`WebAssembly trap "${error.message}". The crash report is ${path}`, report, path);
}

addEventListener("error", (event) => handleUncaughtError(event.error));
addEventListener("unhandledrejection", (event) => handleUncaughtError(event.reason));
