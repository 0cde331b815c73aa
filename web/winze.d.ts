// What wasm-bindgen writes as winze.js.

export default function start(options: { module_or_path: Response }): Promise<unknown>;
