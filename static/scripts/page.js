// Starts the page, and then the service worker that keeps it for use offline.

import { fetchModule } from "./gzipped.js";
import start from "./tagloom-app.js";

// Browsers have both only over HTTPS and on loopback.
const { serviceWorker, locks } = /** @type {Partial<Navigator>} */ (navigator);

// Held while the page is open. The service worker keeps the files of every build that holds one.
locks?.request(new URL(".", import.meta.url).href, { mode: "shared" }, () => new Promise(() => {}));

try {
  await start({ module_or_path: fetchModule("tagloom-app.gzip.wasm") });
} catch (error) {
  document.querySelector("#loading")?.remove();
  document.querySelector("#not-loaded")?.removeAttribute("hidden");
  throw error;
}

if (serviceWorker) {
  // The first to take control is this page's own build. Any other is an update.
  let isControlled = serviceWorker.controller !== null;
  serviceWorker.addEventListener("controllerchange", () => {
    if (isControlled) dispatchEvent(new Event("tagloom-updated"));
    isControlled = true;
  });
  serviceWorker.controller?.postMessage("started");

  // This fails while the network is off, and is tried again when it is back or the user returns.
  const lookForUpdate = () =>
    serviceWorker
      .register("service-worker.js")
      .then((registration) => registration.update())
      .catch(() => {});
  addEventListener("online", lookForUpdate);
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
  lookForUpdate();
}
