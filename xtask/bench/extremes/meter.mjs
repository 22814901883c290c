// Measures what an action costs Chromium: processor time in all, and the page's longest task.

import { setTimeout as sleep } from "node:timers/promises";
import { threadSeconds } from "../clock.mjs";

const SAMPLE_MS = 4;
/** Work has ended once Chromium uses less than a tenth of a core for this long. */
const QUIET_MS = 100;

/**
 * @param {import("playwright-core").Page} page one that has not been loaded yet
 * @param {string} url
 */
export async function openMetered(page, url) {
  await page.addInitScript(() => {
    const tasks = /** @type {number[][]} */ ([]);
    Object.assign(globalThis, { tasks });
    const add = (/** @type {PerformanceEntry} */ task) => tasks.push([performance.timeOrigin + task.startTime, task.duration]);
    new PerformanceObserver((list) => list.getEntries().forEach(add)).observe({ type: "longtask" });
  });
  await page.goto(url);
  const browser = await /** @type {import("playwright-core").Browser} */ (page.context().browser()).newBrowserCDPSession();
  const processes = async () => (await browser.send("SystemInfo.getProcessInfo")).processInfo;
  const total = async () => (await processes()).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  async function whenQuiet() {
    for (let before = await total(); ; ) {
      await sleep(QUIET_MS);
      const now = await total();
      if (now - before < QUIET_MS / 9_000) return now;
      before = now;
    }
  }
  await page.locator("textarea").waitFor();
  await whenQuiet();
  const tab = (await processes()).filter(({ type }) => type === "renderer").reduce((a, b) => (a.cpuTime > b.cpuTime ? a : b)).id;

  /** @param {() => Promise<unknown>} action */
  return async function measure(action) {
    // The browser reports long tasks by the clock, which other work on the machine stretches. So
    // the thread's processor time is sampled, and read off for each of them.
    const read = () => [performance.timeOrigin + performance.now(), threadSeconds(tab) * 1000];
    const [samples, before] = [[read()], await total()];
    const sampling = setInterval(() => samples.push(read()), SAMPLE_MS);
    const after = await action().then(whenQuiet).finally(() => clearInterval(sampling));
    /** @param {number} time */
    function usedBy(time) {
      const index = Math.max(1, samples.findLastIndex(([at]) => at <= time) + 1);
      const [[from, low], [to, high]] = [samples[index - 1], samples[index] ?? read()];
      return low + (high - low) * Math.max(0, (time - from) / (to - from));
    }
    const tasks = await page.evaluate(() => /** @type {number[][]} */ (Reflect.get(globalThis, "tasks")).splice(0));
    const costs = tasks.map(([start, duration]) => Math.min(duration, usedBy(start + duration) - usedBy(start)));
    return { seconds: after - before, longestMs: Math.max(0, ...costs) };
  };
}
