// Keeps one whole build of the site, and answers from it whether or not there is a network.
//
// A build's code is in a folder named by its contents, so an open page goes on getting its own files
// after an update has taken over. They are dropped once no page uses them.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** Each build has a cache, which is named by the address of its folder. */
const BUILD = scope + SITE.folder;
const BUILDS = `${scope}app-`;
/** Packs outlive builds. crates/worker/src/packs.rs fills this cache too. */
const PACKS = "tagloom-packs";
/** All that English text needs on any screen, but for looking words up. */
const FIRST_PACKS = ["models/english.pack", "packs/wordnet/lemmas.pack"];

// If any file fails to come, the build before this one stays in charge.
worker.addEventListener("install", (event) => event.waitUntil(keepBuild().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
// A page has started. The browser may have cleared some files since the last one.
worker.addEventListener("message", (event) => event.waitUntil(dropUnusedBuilds().then(keepBuild)));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const file = address === scope ? `${scope}index.html` : address;
  if (file.startsWith(BUILDS)) {
    event.respondWith(answer(event.request, file, file.slice(0, file.lastIndexOf("/") + 1)));
  } else if (Object.hasOwn(SITE.files, file.slice(scope.length))) {
    event.respondWith(answer(event.request, file, BUILD));
  }
});

async function keepBuild() {
  const [files, packs] = await Promise.all([caches.open(BUILD), caches.open(PACKS)]);
  // An update renews the packs that were fetched before it, so that they still work offline.
  const inUse = [...FIRST_PACKS, ...(await packs.keys()).map(({ url }) => pathOf(url))];
  const wanted = Object.entries(SITE.packs).filter(([path]) => inUse.includes(path));
  await Promise.all([
    ...Object.entries(SITE.files).map(([path, digest]) => keep(files, path, digest)),
    ...wanted.map(([path, digest]) => keep(packs, `${path}?${digest}`, digest)),
  ]);
}

/**
 * A host in the middle of an upload, or a cache on the way, may answer with another build's file.
 * @param {Cache} cache
 * @param {string} path
 * @param {string} digest the start of the file's SHA-256
 */
async function keep(cache, path, digest) {
  if (await cache.match(path)) return;
  const response = await fetch(path, { cache: "no-cache" });
  const body = await response.arrayBuffer();
  if (!(await sha256(body)).startsWith(digest)) throw new Error(`${path} is not of this build`);
  const headers = {
    "Content-Type": response.headers.get("Content-Type") ?? "",
    // A Web Worker takes its policy from its own script's headers, which a static host does not set.
    "Content-Security-Policy": SITE.policy,
  };
  await cache.put(path, new Response(body, { headers }));
}

/** @param {ArrayBuffer} bytes */
async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {Request} request
 * @param {string} file
 * @param {string} cacheName
 */
async function answer(request, file, cacheName) {
  return (await caches.match(file, { cacheName })) ?? fetch(request);
}

async function dropUnusedBuilds() {
  const { held = [] } = await navigator.locks.query();
  const isOtherBuild = (name = "") => name.startsWith(BUILDS) && name !== BUILD;
  const [names, packs] = await Promise.all([caches.keys(), caches.open(PACKS)]);
  const kept = await packs.keys();
  // Asked after the listing, so that it has nothing of a build that is on its way in.
  const { installing, waiting } = worker.registration;
  if (installing || waiting || held.some(({ name }) => isOtherBuild(name))) return;
  const isOutdated = (/** @type {Request} */ { url }) =>
    Object.hasOwn(SITE.packs, pathOf(url)) && !url.endsWith(SITE.packs[pathOf(url)]);
  await Promise.all([
    ...names.filter(isOtherBuild).map((name) => caches.delete(name)),
    ...kept.filter(isOutdated).map((pack) => packs.delete(pack)),
  ]);
}

/** @param {string} url */
function pathOf(url) {
  return url.startsWith(scope) ? url.slice(scope.length).split("?")[0] : "";
}
