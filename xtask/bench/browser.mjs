// Runs one of Tagloom's jobs in a new Chromium, and prints its outcome.
// Usage: node browser.mjs WASM_FOLDER JOB FILE...

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";
import { threadSeconds } from "./clock.mjs";

const [wasm, job, ...files] = process.argv.slice(2);

/** Each renderer's time when the clock was last read. @type {Map<number, number>} */
const renderers = new Map();
let elapsed = 0;

// A page cannot read its own processor time, so it asks here. Its renderer is the busiest one.
function clock() {
  let busiest = 0;
  for (const [pid, before] of renderers) {
    const now = existsSync(`/proc/${pid}`) ? threadSeconds(pid) : before;
    busiest = Math.max(busiest, now - before);
    renderers.set(pid, now);
  }
  elapsed += busiest;
  return String(elapsed);
}

/** @type {Record<string, () => [string, string | Buffer]>} */
const routes = {
  "/clock": () => ["text/plain", clock()],
  "/work.js": () => ["text/javascript", readFileSync(path.join(wasm, "work.js"))],
  "/work_bg.wasm": () => ["application/wasm", readFileSync(path.join(wasm, "work_bg.wasm"))],
};
files.forEach((file, index) => {
  routes[`/${index}`] = () => ["application/octet-stream", readFileSync(file)];
});
const server = createServer((request, response) => {
  const [type, body] = routes[request.url ?? ""]?.() ?? ["text/html", ""];
  response.writeHead(200, { "content-type": type, "cache-control": "no-store" }).end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${port}/`);
  const session = await browser.newBrowserCDPSession();
  for (const { type, id } of (await session.send("SystemInfo.getProcessInfo")).processInfo) {
    if (type === "renderer") renderers.set(id, 0);
  }
  const outcome = await page.evaluate(
    async ({ script, job, count }) => {
      const threadSeconds = () => {
        const request = new XMLHttpRequest();
        request.open("GET", "/clock", false);
        request.send();
        return Number(request.responseText);
      };
      Object.assign(globalThis, { threadSeconds });
      const work = await import(script);
      await work.default();
      const runner = new work.Job();
      for (let index = 0; index < count; index++) {
        const response = await fetch(`/${index}`);
        runner.add_file(new Uint8Array(await response.arrayBuffer()));
      }
      return runner.run(job);
    },
    { script: `http://127.0.0.1:${port}/work.js`, job, count: files.length },
  );
  console.log(outcome);
} finally {
  await browser.close();
  server.close();
}
