// Starts the worker. The page puts its build in this script's query, and passing that on keeps a
// cache from supplying the files of another build.

// A failure inside a promise would otherwise never reach the page, which restarts a failed worker.
self.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  self.reportError(event.reason);
});

importScripts(`tagloom-worker.js${location.search}`);
wasm_bindgen({ module_or_path: `tagloom-worker_bg.wasm${location.search}` });
