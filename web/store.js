// The user's files. They are all held in memory, so that the game can read them at once, and are
// copied to IndexedDB and to the game's other tabs. src/platform/browser/files.rs is the other side.

/** @typedef {{ bytes: Uint8Array, modified: number }} StoredFile `modified` is in milliseconds since 1970. */
/** @typedef {[path: string, file: StoredFile | undefined]} Change No file stands for its removal. */

const NAME = "winze";
const VERSION = 1;
const TABLE = "files";
/** Files that are written without the player's asking, and whose loss needs no warning. */
const INCIDENTAL_PATH = /^\/(settings\.toml|logs\/.*)$/;

/** @type {Map<string, StoredFile>} */
const files = new Map();
/** False until the stored files have been read, so that nothing is written over files that could not be. */
let isStorageAvailable = false;
/** @type {IDBDatabase | undefined} The browser may close it at any time. */
let database;
/** @type {Promise<void> | undefined} */
let reconnection;
let hasRequestedPersistence = false;
/** @type {(text: string) => void} */
let tell = () => {};
/** @type {Set<string>} Paths that have changed in this task. The browser keeps them all, or none. */
const changed = new Set();
/** @type {Map<string, string[]>} Groups of paths that the browser would not keep. */
const unkept = new Map();
const otherTabs = new BroadcastChannel(NAME);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  return answer(request);
}

/** Replaces the connection. Concurrent callers share one attempt. */
function reconnect() {
  return (reconnection ??= connect()
    .then((connection) => {
      database?.close();
      database = connection;
    })
    .finally(() => (reconnection = undefined)));
}

/** @param {(text: string) => void} tellPlayer */
export async function open(tellPlayer) {
  tell = tellPlayer;
  try {
    database = await connect();
    const table = database.transaction(TABLE).objectStore(TABLE);
    const [keys, values] = await Promise.all([answer(table.getAllKeys()), answer(table.getAll())]);
    keys.forEach((path, index) => files.set(String(path), values[index]));
    isStorageAvailable = true;
    await findLocks();
  } catch {
    tell("This browser refuses Winze its storage. Saves and maps will last only until the tab is closed: download them");
  }
}

export const paths = () => [...files.keys()];
/** @param {string} path */
export const read = (path) => files.get(path)?.bytes;
/** @param {string} path */
export const size = (path) => files.get(path)?.bytes.length;
/** @param {string} path */
export const modified = (path) => files.get(path)?.modified;

/**
 * @param {string} path
 * @param {Uint8Array} bytes A view of the game's memory, which is good only during the call.
 */
export function write(path, bytes) {
  files.set(path, { bytes: bytes.slice(), modified: Date.now() });
  noteChange(path);
}

/** @param {string} path */
export function remove(path) {
  noteChange(path);
  return files.delete(path);
}

/** @param {string} path */
function noteChange(path) {
  if (changed.size === 0) queueMicrotask(commitChanges);
  changed.add(path);
}

async function commitChanges() {
  const group = [...changed];
  changed.clear();
  const keeping = keep(group);
  otherTabs.postMessage(group.map((path) => [path, files.get(path)]));
  if (group.some(isPlayerFile)) requestPersistence();
  const failure = await keeping;
  if (!failure) {
    // There may be room now.
    [...unkept.values()].forEach(keep);
  } else if (isStorageAvailable) {
    const names = group.filter((path) => isPlayerFile(path) && !path.endsWith(".previous")).map((path) => path.split("/").pop());
    const cause = failure === "QuotaExceededError" ? "is full" : "has failed";
    const remedy = "Download it, or delete other saves or maps";
    if (names.length > 0) tell(`The browser's storage ${cause}: ${names.join(", ")} will last only until the tab is closed. ${remedy}`);
  }
}

/** @param {string} path */
const isPlayerFile = (path) => files.has(path) && !INCIDENTAL_PATH.test(path);

/** Asks the browser, once, to exempt the storage from eviction. */
function requestPersistence() {
  if (hasRequestedPersistence || !isStorageAvailable) return;
  hasRequestedPersistence = true;
  navigator.storage?.persist?.().catch((error) => console.warn(`navigator.storage.persist failed: ${error}`));
}

/** @param {unknown} error */
const getErrorName = (error) => (error instanceof Error ? error.name : "AbortError");

/**
 * Stores the paths of `group`, on a new connection if the present one fails. Returns the name of the error, if there is one.
 * @param {string[]} group
 * @returns {Promise<string | undefined>}
 */
async function keep(group) {
  try {
    await writeGroup(group).catch(async (error) => {
      if (!isStorageAvailable || getErrorName(error) === "QuotaExceededError") throw error;
      unkept.set(group.join(), group);
      await reconnect();
      await writeGroup(group);
    });
    unkept.delete(group.join());
    return undefined;
  } catch (error) {
    unkept.set(group.join(), group);
    return getErrorName(error);
  }
}

/**
 * Writes the current content of each path in one transaction.
 * @param {string[]} group
 */
async function writeGroup(group) {
  if (!isStorageAvailable || !database) throw new Error("IndexedDB is unavailable");
  const transaction = database.transaction(TABLE, "readwrite", { durability: "strict" });
  const table = transaction.objectStore(TABLE);
  for (const path of group) {
    if (files.has(path)) table.put(files.get(path), path);
    else table.delete(path);
  }
  // Without this, a page that is being closed would take its last save with it.
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

otherTabs.onmessage = (/** @type {MessageEvent<Change[]>} */ { data }) => {
  for (const [path, file] of data) {
    if (file) files.set(path, file);
    else files.delete(path);
  }
  findLocks();
};

// The browser asks before it closes a tab that has the only copy of a save or a map.
addEventListener("beforeunload", (event) => {
  if ([...unkept.values()].flat().some(isPlayerFile)) event.preventDefault();
});

// Locks keep two tabs from one draft, or one player key.

/** @type {Set<string | undefined>} Those that other tabs held when that was last asked. */
let taken = new Set();
/** @type {Map<string, () => void>} Each of this tab's, with what lets it go. */
const held = new Map();
/** A page that is not served securely has no `navigator.locks`, so its tabs announce their locks on this channel. */
const lockChannel = navigator.locks ? undefined : new BroadcastChannel(`${NAME}-locks`);

lockChannel?.addEventListener("message", (/** @type {MessageEvent<{ name?: string, isHeld?: boolean }>} */ { data }) => {
  if (data.name === undefined) held.forEach((_, name) => lockChannel.postMessage({ name, isHeld: true }));
  else if (data.isHeld) taken.add(data.name);
  else taken.delete(data.name);
});

export async function findLocks() {
  if (!isStorageAvailable) return;
  if (lockChannel) {
    taken.clear();
    return lockChannel.postMessage({});
  }
  const all = (await navigator.locks.query()).held ?? [];
  taken = new Set(all.map((lock) => lock.name).filter((name) => !held.has(name ?? "")));
}

addEventListener("focus", findLocks);

/** @param {string} name */
export function lock(name) {
  if (taken.has(name) || held.has(name)) return false;
  /** @type {Promise<void>} */
  const released = new Promise((release) => held.set(name, release));
  if (isStorageAvailable) navigator.locks?.request(name, () => released);
  lockChannel?.postMessage({ name, isHeld: true });
  return true;
}

/** @param {string} name */
export function unlock(name) {
  held.get(name)?.();
  held.delete(name);
  lockChannel?.postMessage({ name, isHeld: false });
}
