// Downloads a WebAssembly module that scripts/web has compressed, and decompresses it as it arrives.

import { nextTask } from "./page.js";
import startDecoder, { Decoder } from "./winze_lzma.js";

/** Compressed bytes that are decoded in one task. */
const SLICE_SIZE = 32 << 10;

/** @param {string} fileName */
async function fetchFile(fileName) {
  const response = await fetch(new URL(fileName, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${fileName}`);
  return /** @type {Response & { body: ReadableStream<Uint8Array> }} */ (response);
}

/** @type {Promise<unknown> | undefined} */
let decoderStarted;

/**
 * Returns a response that can be compiled while it streams. Its type is set here, so that a host need not know it.
 * @param {string} moduleName
 * @param {(byteCount: number) => void} onProgress Receives the count of compressed bytes so far.
 */
export async function downloadModule(moduleName, onProgress = () => {}) {
  decoderStarted ??= fetchFile("winze_lzma_bg.wasm").then(async (file) => startDecoder({ module_or_path: await file.arrayBuffer() }));
  const [response] = await Promise.all([fetchFile(`${moduleName}_bg.wasm.lzma`), decoderStarted]);
  const decoder = Decoder.create();
  let byteCount = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const decompression = new TransformStream({
    async transform(chunk, output) {
      for (let offset = 0; offset < chunk.length; offset += SLICE_SIZE) {
        const slice = chunk.subarray(offset, offset + SLICE_SIZE);
        output.enqueue(decoder.decode(slice, false));
        onProgress((byteCount += slice.length));
        await nextTask(0);
      }
    },
    flush(output) {
      output.enqueue(decoder.decode(new Uint8Array(), true));
      decoder.free();
    },
  });
  return new Response(response.body.pipeThrough(decompression), { headers: { "Content-Type": "application/wasm" } });
}
