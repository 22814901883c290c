// Kills the whole browser while the user types, again and again.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";
import { App, expect, test } from "./page.mjs";

const KILLS = 50;

async function launch(profile, url) {
  const flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const path = process.env.CHROMIUM ?? chromium.executablePath();
  // In a process group of its own, so that one signal ends all its processes at once.
  const child = spawn(path, [...flags, `--user-data-dir=${profile}`, "--remote-debugging-port=0", "about:blank"], {
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  const kill = async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    await exited;
  };
  try {
    const endpoint = await new Promise((resolve, reject) => {
      createInterface(child.stderr).on("line", (line) => line.includes("ws://") && resolve(line.match(/ws:\/\/\S+/)[0]));
      exited.then(() => reject(new Error("the browser did not start")));
    });
    const page = await (await chromium.connectOverCDP(endpoint)).contexts()[0].newPage();
    await page.goto(url);
    return { app: new App(page), kill };
  } catch (error) {
    await kill();
    throw error;
  }
}

const confirmed = async (page) => parseInt((await page.locator(".progress p").textContent()).replaceAll(",", ""));

test(`no edit that showed Saved is lost in ${KILLS} kills`, async ({ baseURL }) => {
  test.skip(process.platform === "win32", "skipped: Windows has no process groups");
  test.setTimeout(900_000);
  let seed = 20_270_102;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const profile = await mkdtemp(join(tmpdir(), "tagloom-"));
  let browser = await launch(profile, baseURL);
  try {
    await browser.app.startBlank("The tide rose over the quay again. ".repeat(4000));
    let promised = 0;
    for (let kills = 0; kills < KILLS; kills++) {
      const { app, kill } = browser;
      await app.page.getByLabel("Go to sentence").fill(String((await confirmed(app.page)) + 1));
      await app.keys("Tab");
      await app.page.locator("#sentences").focus();
      // The page reports its count whenever it shows Saved, up to the moment that it dies.
      app.page.on("console", (message) => (promised = Math.max(promised, parseInt(message.text()) || 0)));
      await app.saveState.evaluate((status) => {
        const report = () => status.textContent.startsWith("Saved") && console.log(document.querySelector(".progress p").textContent.replaceAll(",", ""));
        new MutationObserver(report).observe(status, { attributeFilter: ["data-save-state"] });
      });
      await app.keys("1 Enter");
      const pause = random() * 40;
      const typing = (async () => {
        for (;;) {
          await app.keys("1 Enter");
          await app.page.waitForTimeout(pause);
        }
      })().catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, random() * 400));
      await kill();
      await typing;

      browser = await launch(profile, baseURL);
      await expect(browser.app.card).toBeVisible();
      await expect(browser.app.page.locator(".banners")).toBeEmpty();
      expect(await confirmed(browser.app.page)).toBeGreaterThanOrEqual(promised);
    }
    expect(promised).toBeGreaterThan(0);
    // The count is from the catalogue. The sentences themselves have to agree with it.
    const exported = await browser.app.export();
    expect(exported.match(/^The\sB-PERSON$/gm)).toHaveLength(await confirmed(browser.app.page));
  } finally {
    await browser.kill();
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  }
});
