// The page's features, in the order of one visit. Elements are found by CSS and text alone, since
// Playwright's own searches would be the longest tasks.

import { join } from "node:path";
import { chromium } from "playwright-core";
import { openMetered } from "./meter.mjs";

export const LONG_TASK_MS = 50;
const BUSY = "[aria-busy=true], dialog.task, [data-save-state=busy]";

/**
 * @param {string} url
 * @param {import("./inputs.mjs").Shape} shape
 * @param {string} file
 * @param {string} folder
 * @returns {AsyncGenerator<import("../extremes.mjs").Timing>}
 */
export async function* timePage(url, shape, file, folder) {
  const context = await chromium.launchPersistentContext(join(folder, "profile"), {
    executablePath: process.env.CHROMIUM,
    viewport: { width: 1440, height: 900 },
  });
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(120_000);
    const measure = await openMetered(page, url);
    for (const [feature, action] of Object.entries(features(page, shape, file, folder))) {
      yield { feature: `Page: ${feature}`, ...(await measure(action).catch((cause) => Promise.reject(new Error(feature, { cause })))) };
    }
  } finally {
    await context.close();
  }
}

/**
 * @param {import("playwright-core").Page} page
 * @param {import("./inputs.mjs").Shape} shape
 * @param {string} file
 * @param {string} folder
 * @returns {Record<string, () => Promise<unknown>>}
 */
function features(page, shape, file, folder) {
  /**
   * Waits until nothing is busy, and there is an element whose text matches.
   * @type {(selector: string, text?: string) => Promise<import("playwright-core").JSHandle<any>>}
   */
  const find = (selector, text = "") =>
    page.waitForFunction(
      ([selector, text, busy]) =>
        !document.querySelector(busy) && [...document.querySelectorAll(selector)].find((it) => new RegExp(text).test(it.textContent ?? "")),
      [selector, text, BUSY],
      { polling: 50 },
    );
  /**
   * Clicks an element, or gives it a value or the option that matches, in a task of the page's own.
   * @type {(selector: string, text?: string, value?: string) => Promise<void>}
   */
  const use = async (selector, text, value) =>
    (await find(selector, text)).evaluate(async (element, value) => {
      await new Promise((resolve) => setTimeout(resolve));
      if (value === undefined) return element.click();
      if (element.options) element.selectedIndex = [...element.options].findIndex((it) => new RegExp(value).test(it.text));
      else element.value = value;
      element.dispatchEvent(new Event(element.options ? "change" : "input", { bubbles: true }));
    }, value);
  /** @param {string} text */
  const press = (text) => use("button:enabled", `^${text}`);
  /** @param {string} screen */
  const go = (screen) => use("nav a", screen);
  /** @param {string} path */
  const choose = (path) => page.locator("input[type=file]").first().setInputFiles(path);
  /** @param {() => Promise<void>} action */
  const download = async (action) => (await Promise.all([page.waitForEvent("download"), action()]))[0];
  const backup = join(folder, "backup.tagloom");

  const ofText = {
    async import() {
      await choose(file);
      if (shape.extension !== "txt") await use("dialog.transfer .primary");
      await find(".card");
    },
    open: () => page.reload().then(() => find(".card")),
    async edit() {
      for (const key of "ArrowRight 1 Enter ArrowRight 2 Enter ArrowDown Control+z".split(" ")) {
        await page.keyboard.press(key, { delay: 50 });
      }
    },
    async search() {
      await go("Documents");
      await use("input[type=search]", "", "no such words");
      await find(".hits p", "found");
      await use("input[type=search]", "", "");
    },
    async export() {
      await press("Export");
      await use("dialog label", "unconfirmed");
      await download(() => press("Download$"));
    },
  };
  if (shape.isVariant) return ofText;
  return {
    ...ofText,
    async "Documents list"() {
      await (await find(".document-list .virtual")).evaluate((list) => list.scrollTo(0, list.scrollHeight));
      for (let time = 0; time < 2; time++) await use(".document-list header input");
    },
    async "edit a whole document, undo"() {
      await go("Annotate");
      await press("Actions");
      await use("[role=menu] button", "Remove this layer");
      await find(".toast");
      await page.keyboard.press("Control+z");
      await find(".card");
    },
    async "rename and merge labels"() {
      await press("Show \\d+ more");
      await use(".labels li:last-child .icon");
      await use("dialog input[type=text]", "", "RENAMED");
      await press("Save");
      await use(".labels li:last-child .icon");
      await use("dialog .divided select", "", "ORG");
      await press("Merge");
    },
    async "Review: mistakes"() {
      await go("Review");
      await find(".actions [role=status]");
    },
    async "Review: relabel mentions"() {
      await use("[role=tab]", "Mentions");
      await use("main select", "\\(\\d", shape.isAnnotated ? "TYPE" : "GPE");
      await find(".mentions .empty:not([role])");
      await use(".mentions li input");
      await press("Label [\\d,]+ place");
      await find(".toast", "Changed");
    },
    async "Rules: preview"() {
      await go("Rules");
      await use("textarea", "", "NP: {<DT>?<JJ>*<NN.*>+}");
      await find(".trees li");
    },
    "Rules: apply": () => press("Apply to project").then(() => find(".toast", "Suggested in")),
    Explore: () => go("Explore").then(() => find(".explore table")),
    ...(shape.isAnnotated && {
      "Models: train": () => go("Models").then(() => press("Train$").then(() => find(".runs tbody tr"))),
    }),
    async "back up"() {
      await go("Documents");
      await (await download(() => press("Back up everything"))).saveAs(backup);
    },
    async "delete all, empty the bin"() {
      await use(".document-list header input");
      await press("Delete$");
      await press("Empty the bin");
      await press("Delete for good");
      await find(".documents:not(:has(.bin))");
    },
    restore: () => choose(backup).then(() => find(".toast", "Restored")),
  };
}
