// Safari starts an AudioContext only inside the handler of a user gesture, and the game creates its context in a job.
// This module must be evaluated before the game's bindings, which capture the constructor.

/** @type {Set<AudioContext>} */
const contexts = new Set();

if (globalThis.AudioContext) {
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      contexts.add(this);
    }
  };
}

function resumeContexts() {
  for (const context of contexts) {
    if (context.state === "closed") contexts.delete(context);
    else if (context.state !== "running") context.resume().catch((error) => console.warn(`AudioContext.resume failed: ${error}`));
  }
}

for (const type of ["keydown", "keyup", "mousedown", "click"]) addEventListener(type, resumeContexts, { capture: true });
