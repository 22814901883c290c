// What the browser tests share: a page that fails on any console error or outside request, and
// the steps that a user takes in it.

import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";

export { expect };

export const TEXT = [
  "Ines Varga sold the Grey Petrel to a yard in Norway on Monday.",
  "The Oslo-based buyer paid for it in cash.",
  "Nobody saw the Grey Petrel again.",
].join(" ");

/** Collects a page's console errors, exceptions and requests to other hosts. */
export function watch(page, origin) {
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => {
    if (!request.url().replace(/^blob:/, "").startsWith(origin)) faults.push(`request to ${request.url()}`);
  });
  return faults;
}

export const test = base.extend({
  // A test that causes faults on purpose empties this list.
  faults: async ({ page, baseURL }, use) => {
    const faults = watch(page, baseURL);
    await use(faults);
    expect(faults).toEqual([]);
  },
  app: async ({ page, faults }, use) => {
    void faults;
    await page.goto("./");
    await use(new App(page));
  },
});

export class App {
  constructor(page) {
    this.page = page;
    this.card = page.locator(".card");
    this.dialog = page.getByRole("dialog");
    this.toast = page.locator(".toast");
    this.saveState = page.locator("[data-save-state]");
  }

  async analyse(text = TEXT) {
    await this.page.locator("textarea").fill(text);
    await this.page.keyboard.press("Control+Enter");
    await expect(this.card).toBeVisible();
  }

  /** Analyses a text and removes its entity suggestions, so that a test does not depend on the model. */
  async startBlank(text = TEXT) {
    await this.analyse(text);
    await this.menu("Actions", "Remove this layer's suggestions");
    await this.saved();
  }

  async addText(text) {
    await this.page.getByRole("link", { name: "Tagloom" }).click();
    await this.analyse(text);
  }

  /** Presses keys, which spaces part. */
  async keys(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** Types into the field that has the focus, and accepts. */
  async enter(text) {
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  async menu(menu, item) {
    await this.button(menu).click();
    await this.page.getByRole("menu").getByText(item, { exact: true }).click();
  }

  async go(screen) {
    const link = this.page.getByRole("link", { name: screen, exact: true });
    await link.click();
    await expect(link).toHaveAttribute("aria-current");
    await this.loaded();
  }

  /** Waits for the screen's code, which is fetched apart. */
  async loaded() {
    await expect(this.page.locator("#loading")).toHaveCount(0);
  }

  word(text, within = this.card) {
    return within.locator(".word").getByText(text, { exact: true }).first();
  }

  /** The centre of a word in a sentence that is not open, whose words are plain text. */
  pointInRow(row, word) {
    return this.page.locator(`[data-row="${row}"] p`).evaluate((text, word) => {
      const nodes = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
      while (nodes.nextNode() && !nodes.currentNode.data.includes(word));
      const range = new Range();
      range.setStart(nodes.currentNode, nodes.currentNode.data.indexOf(word));
      range.setEnd(nodes.currentNode, range.startOffset + word.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, word);
  }

  /** The centre of an element, or a point some share of the way across it. */
  async point(locator, share = 0.5) {
    const box = await locator.boundingBox();
    return [box.x + box.width * share, box.y + box.height / 2];
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 5 });
    await this.page.mouse.up();
  }

  /** The open sentence's words, as text. */
  async words() {
    return this.card.locator(".word").evaluateAll((words) => words.map((word) => word.firstChild.textContent).join(" "));
  }

  /** The open sentence's tags in one row, as `word/TAG`, less those that are `O`. */
  tags(layer = 0, tier = 0) {
    return this.page.evaluate(([layer, tier]) => {
      const open = document.querySelector(".card, .table-sentence.open");
      const words = [...(open?.querySelectorAll(".word") ?? [])].map((word) => word.firstChild.textContent);
      const cells = open?.querySelectorAll(`.tag[data-layer="${layer}"][data-tier="${tier}"]`) ?? [];
      const tags = [...cells].map((cell, token) => `${words[token]}/${cell.firstChild.textContent}`);
      return tags.filter((tag) => !tag.endsWith("/O")).join(" ");
    }, [layer, tier]);
  }

  async expectTags(tags, layer = 0, tier = 0) {
    await expect.poll(() => this.tags(layer, tier)).toBe(tags);
  }

  async expectSentence(number) {
    await expect(this.card).toHaveAttribute("aria-label", `Sentence ${number}`);
  }

  async saved() {
    await expect(this.saveState).toContainText("Saved");
  }

  async reload() {
    await this.saved();
    await this.page.reload();
    await this.saved();
    await this.loaded();
  }

  /** The file that some action downloads. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const buffer = await readFile(await download.path());
    return { name: download.suggestedFilename(), buffer, text: buffer.toString() };
  }

  /** Exports with the defaults, after ticking the named boxes. */
  async export(...boxes) {
    await this.button("Export").click();
    for (const box of boxes) await this.dialog.getByLabel(box).check();
    return (await this.download(() => this.button("Download", this.dialog).click())).text;
  }

  /** Drops on the page a file that repeats some text. It is made there, since it may be huge. */
  async drop(name, text, times) {
    await this.page.evaluate(([name, text, times]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text.repeat(times)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [name, text, times]);
  }

  /** Gives the page's first file chooser some files, as `{ name: contents }`. */
  async choose(files, chooser = this.page.locator("input[type=file]").first()) {
    const list = Object.entries(files).map(([name, contents]) => ({ name, mimeType: "", buffer: Buffer.from(contents) }));
    await chooser.setInputFiles(list);
  }
}

export const CHUNK = 1;
export const POS = 2;
