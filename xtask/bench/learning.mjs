// Times the page from Enter to the frame that has the model's new suggestions.
// Usage: node learning.mjs URL LAYER CONFIRMED TEXT
// CONFIRMED is a file that is imported as confirmed work, and TEXT is then labelled.

import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";

const CONFIRMATIONS = 20;
const [url, layer, confirmed, text] = process.argv.slice(2);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  await page.goto(url);
  await page.locator("input[type=file]").first().setInputFiles(confirmed);
  await page.locator("dialog.transfer .primary").click();
  await page.locator(".card").waitFor();
  const start = performance.now();
  await page.locator(".layers").getByRole("button", { name: layer }).click();
  await page.locator(".model .chart").waitFor();
  const caughtUp = (performance.now() - start) / 1000;

  await page.getByRole("link", { name: "Tagloom" }).click();
  await page.locator("textarea").fill(await readFile(text, "utf8"));
  await page.keyboard.press("Control+Enter");
  await page.locator(".model .chart").waitFor();
  const times = [];
  for (let done = 0; done < CONFIRMATIONS; done += 1) {
    await page.waitForTimeout(300);
    const timing = await page.evaluateHandle(() => ({
      seconds: new Promise((resolve) => {
        let pressed = 0;
        addEventListener("keydown", (event) => (pressed = event.timeStamp), { once: true, capture: true });
        // The panel's count of sentences changes in the same frame as the suggestions.
        const observer = new MutationObserver(() => {
          observer.disconnect();
          setTimeout(() => resolve((performance.now() - pressed) / 1000));
        });
        observer.observe(/** @type {Node} */ (document.querySelector(".model")), { attributeFilter: ["data-learned"] });
      }),
    }));
    await page.keyboard.press("Enter");
    times.push(await timing.evaluate(({ seconds }) => seconds));
  }
  times.sort((a, b) => a - b);
  console.log(JSON.stringify({ figures: { caughtUp, median: times[CONFIRMATIONS / 2], slowest: times.at(-1) } }));
} finally {
  await browser.close();
}
