// Starts a Web Worker.

import { fetchModule } from "./gzipped.js";
import { PACKS } from "./packs.js";
import start from "./tagloom-worker.js";

// A failure inside a promise would otherwise never reach the page, which restarts a failed worker.
self.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  self.reportError(event.reason);
});

Object.assign(self, { packDigest: (/** @type {string} */ path) => PACKS[path] });
start({ module_or_path: fetchModule("tagloom-worker.gzip.wasm") });
