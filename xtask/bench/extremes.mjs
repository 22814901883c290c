// Times every feature on inputs of extreme shapes, at one size and at four times that, through
// the command line or in Chromium. Prints a table's rows as JSON.
//
// Usage: node extremes.mjs page SITE_URL [SHAPE...]
//        node extremes.mjs commands TAGLOOM [SHAPE...]

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { timeCommands } from "./extremes/commands.mjs";
import { SHAPES } from "./extremes/inputs.mjs";
import { LONG_TASK_MS, timePage } from "./extremes/page.mjs";

/** @typedef {{ feature: string, seconds: number, longestMs?: number }} Timing */

const GROWTH = 4;
/** Learning takes far longer a token than anything else, so the commands that learn get less. */
const LEARNING_SHARE = 0.1;

const [shell, address, ...wanted] = process.argv.slice(2);
const shapes = Object.entries(SHAPES).filter(([name]) => wanted.length === 0 || wanted.includes(name));
/** @type {Map<string, string[]>} */
const rows = new Map();
for (const [column, [name, shape]] of shapes.entries()) {
  const [small, large] = [await measure(shape, 1 / GROWTH), await measure(shape, 1)];
  for (const [index, { feature, seconds, longestMs = 0 }] of large.entries()) {
    const longest = Math.max(longestMs, small[index].longestMs ?? 0);
    const task = longest > LONG_TASK_MS ? `; **${longest.toFixed(0)} ms**` : "";
    const cell = `${small[index].seconds.toFixed(2)}, ${seconds.toFixed(2)}${task}`;
    rows.set(feature, (rows.get(feature) ?? shapes.map(() => "")).with(column, cell));
    console.error(`${name}: ${feature}: ${cell}`);
  }
}
const heading = ["Seconds", ...shapes.map(([, shape]) => shape.title)];
console.log(JSON.stringify([heading, ...[...rows].map(([feature, cells]) => [feature, ...cells])]));

/**
 * @param {import("./extremes/inputs.mjs").Shape} shape
 * @param {number} share of the shape's full size
 * @returns {Promise<Timing[]>}
 */
async function measure(shape, share) {
  const folder = mkdtempSync(join(tmpdir(), "tagloom-"));
  try {
    const [file, lesson] = [share, share * LEARNING_SHARE].map((share, index) => {
      const path = join(folder, `input${index}.${shape.extension}`);
      writeFileSync(path, shape.make(share));
      return path;
    });
    if (shell === "commands") return [...timeCommands(address, shape, [file, lesson], folder)];
    const timings = [];
    for await (const timing of timePage(address, shape, file, folder)) timings.push(timing);
    return timings;
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
