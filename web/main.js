// Downloads the game, opens its files, and starts it.

import "./sound.js";
import "./diagnostics.js";
import { downloadModule } from "./download.js";
import { ask, fail, showProgress, showStatus, tell } from "./page.js";
import * as store from "./store.js";
import start from "./winze.js";

if (matchMedia("(any-pointer: coarse) and (not (any-pointer: fine))").matches) {
  await ask("Winze needs a keyboard and a mouse, or a gamepad. It cannot be played by touch.", "I have one: start");
  showStatus("Downloading");
}
try {
  const [game] = await Promise.all([downloadModule("winze", showProgress), store.open(tell)]);
  await start({ module_or_path: game });
  // At the first query, the page before a reload may still have held its locks.
  await store.findLocks();
} catch (error) {
  fail(`Winze could not be loaded: ${error instanceof Error ? error.message : error}.`);
}
