// Times a file from its drop on the page to its first sentence on the screen, in a new Chromium.
// The preview's Import button is pressed as soon as it appears.
// Usage: node drop.mjs URL FILE

import { readFile } from "node:fs/promises";
import path from "node:path";
import { chromium } from "playwright-core";

/** How long a user takes to find a file, which is when the page loads its models. */
const LOOKING_MS = 4000;
const [url, file] = process.argv.slice(2);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  await page.locator("textarea").waitFor();
  await page.waitForTimeout(LOOKING_MS);
  const session = await browser.newBrowserCDPSession();
  async function processorSeconds() {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  }
  const text = await readFile(file, "utf8");
  const dropped = await page.evaluateHandle(({ name, text }) => new File([text], name), { name: path.basename(file), text });
  const before = await processorSeconds();
  const figures = await page.evaluate(
    async (dropped) => {
      /** @param {string} selector */
      async function shown(selector) {
        while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
        // Until the frame has been drawn.
        await new Promise((done) => setTimeout(done));
        return /** @type {HTMLElement} */ (document.querySelector(selector));
      }
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(dropped);
      const start = performance.now();
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      const button = await shown("dialog.transfer .primary");
      const preview = (performance.now() - start) / 1000;
      button.click();
      await shown(".card");
      return { preview, rows: (performance.now() - start) / 1000 };
    },
    dropped,
  );
  console.log(JSON.stringify({ figures: { ...figures, processor: (await processorSeconds()) - before } }));
} finally {
  await browser.close();
}
