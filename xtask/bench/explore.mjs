// Times the Explore screen in Chromium, on the built site, from each gesture to its drawn answer.
// Prints rows as JSON: a name, a target, and seconds by the clock and in the tab's processor time.
//
// Usage: node explore.mjs SITE_URL JSONL_FILE

import { readdirSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { threadSeconds } from "./clock.mjs";

const QUICK = "under 100 ms";
/** Long enough for the browser to finish with one gesture before the next. */
const PAUSE_MS = 500;

const [url, file] = process.argv.slice(2);
const profile = await mkdtemp(join(tmpdir(), "tagloom-"));
const context = await chromium.launchPersistentContext(profile, {
  executablePath: process.env.CHROMIUM,
  viewport: { width: 1440, height: 900 },
});
/** @type {[string, string, number, number][]} */
const rows = [];
try {
  const page = await context.newPage();
  page.setDefaultTimeout(600_000);
  await page.goto(url);
  await page.locator("input[type=file]").first().setInputFiles(file);
  await page.getByRole("dialog").getByRole("button", { name: /^Import/ }).click();
  await page.locator(".bars").waitFor();

  const browser = /** @type {import("playwright-core").Browser} */ (context.browser());
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const tab = processInfo.filter(({ type }) => type === "renderer").reduce((a, b) => (a.cpuTime > b.cpuTime ? a : b)).id;
  const threads = () => new Map(readdirSync(`/proc/${tab}/task`).map((id) => [id, threadSeconds(Number(id))]));

  /**
   * Clicks a control, or gives a field a value. The gesture is timed if it has a name.
   * @param {import("playwright-core").Locator} control
   * @param {string | null} value
   */
  async function act(control, value, name = "", target = QUICK) {
    const element = await control.elementHandle();
    await page.waitForTimeout(PAUSE_MS);
    const before = threads();
    const seconds = await page.evaluate(
      async ([element, value]) => {
        const start = performance.now();
        if (value === null) /** @type {HTMLElement} */ (element).click();
        else {
          Object.assign(/** @type {Element} */ (element), { value });
          element?.dispatchEvent(new Event(element instanceof HTMLSelectElement ? "change" : "input", { bubbles: true }));
        }
        const isDone = () => document.querySelector(".explore") && !document.querySelector("[aria-busy=true]");
        await new Promise((done) => setTimeout(done));
        while (!isDone()) {
          await new Promise((done) => new MutationObserver((_, observer) => done(observer.disconnect())).observe(document, { attributes: true, childList: true, subtree: true }));
        }
        // A task that is queued from a frame's callback runs once that frame is drawn.
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        if (document.querySelector(".failure")) throw new Error(document.querySelector(".failure")?.textContent ?? "");
        return (performance.now() - start) / 1000;
      },
      /** @type {const} */ ([element, value]),
    );
    const processor = [...threads()].reduce((sum, [id, now]) => sum + now - (before.get(id) ?? 0), 0);
    if (name) rows.push([name, target, seconds, processor]);
  }
  /** @param {string} label */
  const field = (label) => page.locator(".explore").getByLabel(label, { exact: true });
  /** @param {string} name */
  const button = (name) => page.locator(".explore button").getByText(name, { exact: true });

  await act(page.getByRole("link", { name: "Explore", exact: true }), null, "read the project and count", "");
  await act(field("Include stop words"), null, "include stop words");
  await act(field("POS tag"), "NOUN (universal)", "only nouns");
  await act(field("Inside a label"), "Entity: PERSON", "only inside a label");
  await act(button("Reset the filters"), null);
  await act(field("Match case"), null, "match case");
  await act(field("Match case"), null);
  await act(field("Word form"), "Stems", "stems, the first time");
  await act(field("Word form"), "Lemmas", "lemmas, with their download", "");
  await act(button("Reset the filters"), null);
  await act(field("Count"), "N-grams");
  await act(field("Include stop words"), null, "a filter on bigrams");
  await act(button("Concordance"), null);
  await act(field("Find"), "of the", "concordance of a phrase");
  await act(field("Sort by"), "Left context", "the same by left context");
  await act(field("Find"), "");
  await act(field("By"), "Tag or label");
  await act(field("Find"), "JJ NN*", "concordance of tags");
  await act(field("Find"), "");
  await act(field("By"), "Regular expression");
  await act(field("Find"), String.raw`\b\w+ing\b`, "concordance of a regular expression");
  await act(page.locator(".excerpts input").first(), null);
  await act(button("Apply to 1"), null, "label a hit and follow the edit", "");
  await act(button("Co-occurrence"), null);
  await act(field("Window"), "5");
  await act(field("Include stop words"), null, "a filter on the window-5 matrix");
  await act(button("Word map"), null, "the word map", "under 3 s");
  console.log(JSON.stringify(rows));
} finally {
  await context.close();
  await rm(profile, { recursive: true, force: true, maxRetries: 5 });
}
