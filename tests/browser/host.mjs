// A plain static host: it serves a folder from a sub-path, compresses nothing, and sets no cache headers.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { App, expect, test as base, watch } from "./page.mjs";

const SUB_PATH = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png" };

export class Host {
  /** The bytes that have been sent, by path. */
  sent = new Map();
  /** Requests for the paths that this matches are never answered. */
  withheld = null;

  constructor(folder) {
    this.folder = folder;
    this.server = createServer((request, response) => {
      const { pathname } = new URL(request.url, this.url);
      const path = pathname.slice(SUB_PATH.length) || "index.html";
      const file = join(this.folder, path);
      if (this.withheld?.test(path)) return;
      if (!pathname.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
      const body = readFileSync(file);
      this.sent.set(path, (this.sent.get(path) ?? 0) + body.length);
      response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
    });
  }

  async start() {
    await new Promise((listening) => this.server.listen(0, "127.0.0.1", listening));
    this.url = `http://127.0.0.1:${this.server.address().port}${SUB_PATH}`;
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

export const test = base.extend({
  site: "dist",
  host: async ({ site }, use) => {
    const host = await new Host(site).start();
    await use(host);
    host.stop();
  },
  faults: async ({ page, host }, use) => {
    const faults = watch(page, host.url);
    await use(faults);
    expect(faults).toEqual([]);
  },
  app: async ({ page, host, faults }, use) => {
    void faults;
    await page.goto(host.url);
    await use(new App(page));
  },
});
