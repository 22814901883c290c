// wink-nlp on raw text. Usage: node wink.mjs INSTALL_FOLDER HALVES_JSON

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { threadSeconds } from "../clock.mjs";

const REPEATS = 10;
const [folder, halves] = process.argv.slice(2);
const require = createRequire(path.join(folder, "package.json"));

/** @type {Record<string, number>} */
const figures = {};

function now() {
  // Asking for the process's usage makes the kernel bring the running thread's up to date.
  process.cpuUsage();
  return threadSeconds(process.pid);
}

/**
 * Records the time that `task` takes, unless an earlier one under this name was faster.
 * @template T
 * @param {string} name
 * @param {() => T} task
 */
function time(name, task) {
  const start = now();
  const result = task();
  figures[name] = Math.min(figures[name] ?? Infinity, now() - start);
  return result;
}

/** @type {string[][]} */
const [first, second] = JSON.parse(readFileSync(halves, "utf8"));
const nlp = time("load", () => require("wink-nlp")(require("wink-eng-lite-web-model"), ["sbd", "pos", "ner"]));
const analyse = (/** @type {string[]} */ documents) => documents.forEach((text) => nlp.readDoc(text));

time("first", () => analyse(first));
time("unseen", () => analyse(second));
for (let repeat = 0; repeat < REPEATS; repeat++) {
  time("seen", () => analyse(second));
}
figures.memory = process.resourceUsage().maxRSS * 1024;
console.log(JSON.stringify({ figures }));
