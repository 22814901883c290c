// The main job in Firefox. Playwright drives only a Firefox of its own, so Puppeteer drives Mozilla's.

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { test } from "./host.mjs";
import { App, CHUNK, TEXT, expect } from "./page.mjs";

class FirefoxApp extends App {
  constructor(page) {
    super({ evaluate: (...parts) => page.evaluate(...parts), keyboard: page.keyboard, locator() {}, getByRole() {} });
    this.tab = page;
  }

  async keys(keys) {
    for (const chord of keys.split(" ").map((key) => key.split("+"))) {
      for (const key of chord) await this.tab.keyboard.down(key);
      for (const key of chord.reverse()) await this.tab.keyboard.up(key);
    }
  }

  click(selector, text) {
    return this.tab.locator(`${selector}::-p-text("${text}")`).click();
  }

  shows(selector, text) {
    const texts = () => this.tab.$$eval(selector, (found) => found.map((element) => element.textContent).join(" "));
    return expect.poll(texts).toContain(text);
  }

  async analyse(text) {
    await this.tab.locator(".brand").click();
    await this.tab.locator(".start textarea").fill(text);
    await this.keys("Control+Enter");
    await this.tab.waitForSelector(".card");
  }

  async reload() {
    await this.shows("[data-save-state]", "Saved");
    await this.tab.reload();
  }
}

test("the main job, every screen, Japanese, and all of that offline", async ({ host }, info) => {
  test.slow();
  const downloads = info.outputPath("downloads");
  mkdirSync(downloads);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: { "browser.download.dir": downloads, "browser.download.folderList": 2 },
  });
  try {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const app = new FirefoxApp(page);
    await page.goto(host.url);
    await app.analyse("田中さんは京都に住んでいる。");
    await app.expectTags("田中/B-PERSON 京都/B-GPE");
    await page.evaluate(async () => void (await navigator.serviceWorker.ready));
    await app.shows("[data-save-state]", "Saved");
    host.stop();
    await app.reload();

    await app.analyse(TEXT);
    await app.shows(".card svg text", "NP");
    expect(await app.tags(CHUNK)).toContain("sold/B-VP");
    await app.keys("Home Shift+ArrowRight l");
    await app.enter("CAPTAIN");
    await expect.poll(() => app.tags()).toContain("Ines/B-CAPTAIN Varga/I-CAPTAIN");
    await page.screenshot({ path: info.outputPath("annotate.png") });
    await app.keys("Enter");
    await app.reload();
    await app.shows(".card", "buyer");

    await app.click("button", "Export");
    await app.shows("dialog", "1 sentence will be exported");
    await app.click("dialog button", "Download");
    const file = join(downloads, "my-project-entities.conll");
    await expect.poll(() => existsSync(file) && readFileSync(file, "utf8")).toMatch(/^Ines\sB-CAPTAIN\nVarga\sI-CAPTAIN\n/);

    for (const [screen, selector, text] of [
      ["Documents", ".document", "Ines Varga"],
      ["Review", "main", "Nothing looks wrong"],
      ["Explore", ".chart svg", "petrel"],
      ["Rules", ".trees svg", "NP"],
      ["Models", "main", "1 sentence to learn from"],
    ]) {
      await app.click("nav a", screen);
      await app.shows(selector, text);
      await page.screenshot({ path: info.outputPath(`${screen}.png`) });
    }
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
