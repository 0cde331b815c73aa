// What wasm-bindgen writes as winze_lzma.js, from web/lzma.

export default function start(options: { module_or_path: ArrayBuffer }): Promise<unknown>;

export class Decoder {
  static create(): Decoder;
  decode(input: Uint8Array, isLast: boolean): Uint8Array;
  free(): void;
}
