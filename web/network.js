// The game's links to hosts. They are made by web/network, which is downloaded when the first is wanted.

import { downloadModule } from "./download.js";

/**
 * @typedef {{ send(packet: Uint8Array): void, receive(): Uint8Array | undefined, free(): void }} Connection
 * @typedef {{ connection?: Connection, early: Uint8Array[], ending?: string }} Link
 * @typedef {{ default(source: object): Promise<unknown>, Connection: new (key: Uint8Array, relay: string, secretKey: Uint8Array) => Connection }} Module
 */

/** @type {Map<number, Link>} */
const links = new Map();
let lastNumber = 0;
let isModuleStarted = false;

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Uint8Array} bytes */
export function fillRandom(bytes) {
  bytes.set(crypto.getRandomValues(new Uint8Array(bytes.length)));
}

/**
 * @param {Uint8Array} key The host's. It is a view of the game's memory, as packets are.
 * @param {string} relay
 * @param {Uint8Array} secretKey The player's, which the handshake proves.
 */
export function dial(key, relay, secretKey) {
  /** @type {Link} */
  const link = { early: [] };
  links.set(++lastNumber, link);
  connect(lastNumber, link, key.slice(), relay, secretKey.slice()).catch((error) => (link.ending = causeOf(error)));
  return lastNumber;
}

/**
 * @param {number} number
 * @param {Link} link
 * @param {Uint8Array} key
 * @param {string} relay
 * @param {Uint8Array} secretKey The player's, which the handshake proves.
 */
async function connect(number, link, key, relay, secretKey) {
  if (location.protocol === "https:" && relay.startsWith("http:")) {
    throw new Error("the host's relay has no HTTPS, and a browser keeps this page from it");
  }
  /** @type {Module} */
  const module = await import(new URL("winze_network.js", import.meta.url).href);
  if (!isModuleStarted) await module.default({ module_or_path: await downloadModule("winze_network") });
  isModuleStarted = true;
  if (!links.has(number)) return;
  const connection = (link.connection = new module.Connection(key, relay, secretKey));
  link.early.splice(0).forEach((packet) => connection.send(packet));
}

/**
 * @param {number} number
 * @param {Uint8Array} packet Its first byte is 1 for a message, and 0 for a datagram.
 */
export function send(number, packet) {
  const link = links.get(number);
  if (link?.connection) link.connection.send(packet);
  else if (packet[0] === 1) link?.early.push(packet.slice());
}

/** @param {number} number */
export function receive(number) {
  const link = links.get(number);
  try {
    return link?.connection?.receive();
  } catch (error) {
    if (link) link.ending = causeOf(error);
  }
}

/**
 * Why it has ended, if it has.
 * @param {number} number
 */
export const ending = (number) => links.get(number)?.ending;

/** @param {number} number */
export function hangUp(number) {
  links.get(number)?.connection?.free();
  links.delete(number);
}
