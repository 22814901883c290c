/**
 * A WebAssembly module that compiles as it arrives. The site holds it gzipped, since a host may compress nothing.
 * @param {string} name a file beside this one
 */
export async function fetchModule(name) {
  const { ok, status, body } = await fetch(new URL(name, import.meta.url));
  if (!ok || !body) throw new Error(`${name} could not be fetched (${status})`);
  const headers = { "Content-Type": "application/wasm" };
  return new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers });
}
