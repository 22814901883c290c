// Measures the editor in Chromium, on the built site: the cost of a key, the time to open a
// document, and memory. Prints a table's rows as JSON.
//
// Usage: node editor.mjs SITE_URL TEXT_FILE CASE...

import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").CDPSession} Session */
/** @typedef {{ name: string, ph: string, ts: number, dur?: number, tdur?: number, pid: number, tid: number, args?: any }} TraceEvent */

/** Tokens and documents. The keys are pressed in the middle of the first document. */
const CASES = {
  "200": [200, 1],
  "50k": [50_000, 1],
  "1m": [1_000_000, 1],
  "10k-docs": [1_000_000, 10_000],
  "10m": [10_000_000, 10],
  "100k-docs": [10_000_000, 100_000],
};
/** Moving, selecting, labelling, removing, confirming and undoing. It ends on the sentence where it began. */
const KEYS = (
  "ArrowRight ArrowRight Shift+ArrowRight 1 2 r e Backspace Enter " +
  "f b d 3 ArrowRight ArrowLeft 4 Control+z Enter ArrowDown ArrowRight 5 ArrowUp ArrowUp ArrowUp"
).split(" ");
const ROUNDS = 12;
/** A quick typist's pace, which leaves each key's frame and commit time to finish. */
const KEY_INTERVAL_MS = 70;
/** News has about this many tokens to a word between spaces. */
const TOKENS_A_WORD = 1.18;

const [url, textFile, ...wanted] = process.argv.slice(2);
const corpus = await readFile(textFile, "utf8");
const rows = [["Tokens", "Documents", "Entities", "Key, median", "Key, p95", "Open", "Import", "Tab", "Tab, peak", "Browser"]];
for (const [name, [tokens, documents]] of Object.entries(CASES)) {
  if (!wanted.includes(name)) continue;
  rows.push(await measure(tokens, documents));
  console.error(`${name}: ${rows.at(-1)?.join("; ")}`);
}
console.log(JSON.stringify(rows));

/**
 * @param {number} tokens
 * @param {number} documents
 * @returns {Promise<string[]>}
 */
async function measure(tokens, documents) {
  const profile = await mkdtemp(join(tmpdir(), "tagloom-"));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: process.env.CHROMIUM,
    viewport: { width: 1440, height: 900 },
  });
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(180_000);
    await page.goto(url);
    await page.locator("textarea").waitFor();
    const importMs = await importText(page, tokens / TOKENS_A_WORD, documents);
    const opens = [];
    for (let run = 0; run < 5; run++) opens.push(await reopen(page));
    await page.locator(".bars").waitFor();
    const entities = await countEntities(page);
    await goToPassage(page, documents);
    const { costs, renderer } = await keyCosts(page, await context.newCDPSession(page));
    const browser = /** @type {import("playwright-core").Browser} */ (context.browser());
    const megabytes = await memory(await browser.newBrowserCDPSession(), renderer);
    await page.getByRole("link", { name: "Documents" }).click();
    const size = (await page.locator(".documents main > p").innerText()).split(" · ").map((part) => part.split(" ")[0]);
    return [
      size[2],
      size[0],
      entities.toLocaleString("en"),
      `${quantile(costs, 0.5).toFixed(1)} ms`,
      `${quantile(costs, 0.95).toFixed(1)} ms`,
      `${quantile(opens, 0.5).toFixed(0)} ms`,
      `${(importMs / 1000).toFixed(1)} s`,
      ...megabytes,
    ];
  } finally {
    await context.close();
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

/**
 * Drops the corpus on the page, repeated or cut to size. The same passage is in the middle of the
 * first document in every case, so that the keys do the same work.
 * @param {Page} page
 * @param {number} words
 * @param {number} documents
 * @returns {Promise<number>} milliseconds from the drop to the open sentence
 */
async function importText(page, words, documents) {
  await page.evaluate(
    ([corpus, words, documents, passageWords]) => {
      const all = corpus.match(/\S+\s+/g) ?? [];
      let next = passageWords;
      /** @param {number} count */
      const take = (count) => Array.from({ length: Math.max(0, count) }, () => all[next++ % all.length]).join("");
      const half = (words / documents - passageWords) / 2;
      const first = [take(half), all.slice(0, passageWords).join(""), take(half)].join("\n\n");
      const texts = [first, ...Array.from({ length: documents - 1 }, () => take(words / documents))];
      const lines = texts.map((text) => JSON.stringify({ text })).join("\n");
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(documents === 1 ? new File([first], "news.txt") : new File([lines], "news.jsonl"));
      performance.mark("drop");
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    /** @type {const} */ ([corpus, words, documents, Math.ceil(200 / TOKENS_A_WORD)]),
  );
  const accept = page.getByRole("dialog").getByRole("button", { name: /^Import/ });
  await accept.or(page.locator(".card")).waitFor();
  if (await accept.isVisible()) await accept.click();
  await page.locator(".card").waitFor();
  const elapsed = await page.evaluate(() => performance.measure("import", "drop").duration);
  await page.locator("[data-save-state=saved]").waitFor();
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(".card")) return;
      observer.disconnect();
      // A task that is queued from a frame's callback runs once that frame is drawn.
      requestAnimationFrame(() => setTimeout(() => performance.mark("open")));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  return elapsed;
}

/**
 * @param {Page} page
 * @returns {Promise<number>} milliseconds from the start of a reload to the drawn sentence
 */
async function reopen(page) {
  await page.reload();
  const opened = await page.waitForFunction(() => performance.getEntriesByName("open")[0]?.startTime, null, { polling: 100 });
  return opened.jsonValue();
}

/**
 * @param {Page} page
 * @returns {Promise<number>}
 */
async function countEntities(page) {
  await page.getByRole("button", { name: /^Show \d+ more/ }).click();
  const counts = await page.locator(".labels .count").allTextContents();
  await page.getByRole("button", { name: "Show fewer" }).click();
  return counts.reduce((sum, count) => sum + Number(count.replaceAll(",", "")), 0);
}

/**
 * @param {Page} page
 * @param {number} documents
 */
async function goToPassage(page, documents) {
  await page.getByRole("link", { name: "Documents" }).click();
  await page.getByLabel("Search", { exact: true }).fill(corpus.split(/\s+/).slice(5, 14).join(" "));
  const hits = page.locator(".hits button");
  await hits.first().waitFor();
  // A long document repeats the corpus, and so the passage.
  await hits.nth(documents === 1 ? Math.floor((await hits.count()) / 2) : 0).click();
  await page.locator(".card").waitFor();
}

/**
 * The processor time of the page's main thread between each key and the next: script, style,
 * layout, paint and saving.
 * @param {Page} page
 * @param {Session} session
 * @returns {Promise<{ costs: number[], renderer: number }>} milliseconds, and the id of the page's process
 */
async function keyCosts(page, session) {
  /** @type {TraceEvent[]} */
  const events = [];
  session.on("Tracing.dataCollected", ({ value }) => events.push(.../** @type {any[]} */ (value)));
  await session.send("Tracing.start", { traceConfig: { includedCategories: ["toplevel", "blink.user_timing"], excludedCategories: ["*"] } });
  await page.evaluate(() => addEventListener("keydown", ({ key }) => key !== "Shift" && key !== "Control" && performance.mark("key"), true));
  for (let round = 0; round < ROUNDS; round++) {
    for (const key of KEYS) {
      await page.keyboard.press(key);
      await new Promise((resolve) => setTimeout(resolve, KEY_INTERVAL_MS));
    }
  }
  const complete = new Promise((resolve) => session.once("Tracing.tracingComplete", resolve));
  await session.send("Tracing.end");
  await complete;

  const marks = events.filter((event) => event.name === "key").sort((a, b) => a.ts - b.ts);
  if (marks.length !== ROUNDS * KEYS.length) throw new Error(`the trace has ${marks.length} keys`);
  const costs = marks.map(() => 0);
  for (const task of events) {
    if (task.name !== "ThreadControllerImpl::RunTask" || task.pid !== marks[0].pid || task.tid !== marks[0].tid) continue;
    const key = marks.findLastIndex((mark) => mark.ts <= task.ts + (task.dur ?? 0));
    if (key >= 0) costs[key] += (task.tdur ?? 0) / 1000;
  }
  return { costs, renderer: marks[0].pid };
}

/**
 * The proportional set size of the tab's process, which has its workers too; the most that it ever
 * had resident; and the proportional set size of the whole browser. Only Linux reports these.
 * @param {Session} browser
 * @param {number} renderer
 * @returns {Promise<string[]>}
 */
async function memory(browser, renderer) {
  if (process.platform !== "linux") return ["skipped", "skipped", "skipped"];
  /** @type {(id: number, file: string, field: string) => Promise<number>} */
  const kilobytes = async (id, file, field) => parseInt((await readFile(`/proc/${id}/${file}`, "utf8")).split(`${field}:`)[1]);
  const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
  const all = await Promise.all(processInfo.map(({ id }) => kilobytes(id, "smaps_rollup", "Pss")));
  const sizes = [await kilobytes(renderer, "smaps_rollup", "Pss"), await kilobytes(renderer, "status", "VmHWM"), all.reduce((a, b) => a + b)];
  return sizes.map((size) => `${Math.round(size / 1024)} MB`);
}

/**
 * @param {number[]} values
 * @param {number} share
 * @returns {number}
 */
function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}
