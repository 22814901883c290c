// The site as strangers get it: small, installable, private, offline, and safe to update.

import { createHash } from "node:crypto";
import { appendFileSync, cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Host, test } from "./host.mjs";
import { mainJob } from "./main-job.mjs";
import { App, TEXT, expect } from "./page.mjs";

const controlled = (page) => expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
const folderOf = (page) => page.locator("meta[name=tagloom-worker]").evaluate((meta) => meta.content.split("/")[1]);
const keptBuilds = (page) => page.evaluate(async () => (await caches.keys()).flatMap((name) => name.match(/app-\w+/) ?? []));
/** What the page does when its user comes back to it. */
const lookForUpdate = (page) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

async function lookUp(app, word) {
  await app.go("Explore");
  await app.page.getByRole("tab", { name: "WordNet" }).click();
  await app.page.getByLabel("Look up a word").fill(word);
  await expect(app.page.locator(".senses li").first()).toBeVisible();
}

/** A copy of the site as a later build: its code is in `app-next`, and its Japanese models differ. */
function nextBuild(site) {
  cpSync("dist", site, { recursive: true });
  const read = (path) => readFileSync(join(site, path));
  const digest = (path) => createHash("sha256").update(read(path)).digest("hex").slice(0, 16);
  const change = (path, from, to) => writeFileSync(join(site, path), read(path).toString().replaceAll(from, to));
  const [folder] = read("index.html").toString().match(/app-\w+(?=\/)/);
  renameSync(join(site, folder), join(site, "app-next"));
  for (const path of ["index.html", "service-worker.js"]) change(path, folder, "app-next");

  // The fifth byte of a gzip file is part of a time that nothing reads.
  const [pack, before] = ["models/japanese.pack", digest("models/japanese.pack")];
  writeFileSync(join(site, pack), read(pack).fill(1, 4, 5));
  change("app-next/packs.js", before, digest(pack));
  for (const path of ["index.html", "app-next/packs.js", pack]) {
    change("service-worker.js", new RegExp(`"${path}":"\\w+"`, "g"), `"${path}":"${digest(path)}"`);
  }
  return site;
}

test.describe("with no service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("the first screen takes at most 700 KB from a host that compresses nothing", async ({ page, host }) => {
    host.withheld = /worker|\.pack$/;
    await page.goto(host.url);
    await page.locator("textarea").fill(TEXT);
    await expect(page.getByRole("button", { name: "Shipping news" })).toBeVisible();
    expect([...host.sent.values()].reduce((sum, bytes) => sum + bytes)).toBeLessThanOrEqual(700_000);
  });

  test("a page never reads the pack of another build", async ({ app, page, host }, info) => {
    await app.analyse();
    host.folder = nextBuild(info.outputPath("next"));
    await page.getByRole("link", { name: "Tagloom" }).click();
    await app.button("Japanese news (日本語)").click();
    await expect(app.toast).toContainText("If Tagloom has been updated, reload the page");
  });

  test("a screen whose code does not come can be tried again", async ({ app, page, faults }) => {
    await page.route(/analysis/, (route) => route.abort());
    await app.go("Rules");
    await expect(page.getByRole("alert")).toContainText("could not download this screen");
    faults.length = 0;
    await page.unroute(/analysis/);
    await app.button("Try again").click();
    await expect(page.getByRole("tab", { name: "Word lists" })).toBeVisible();
  });

  test("a page whose code does not come says so", async ({ page, host }) => {
    await page.route("**/*.wasm", (route) => route.abort());
    await page.goto(host.url);
    await expect(page.getByRole("alert").filter({ hasText: "could not start" })).toBeVisible();
  });
});

test("it can be installed", async ({ playwright, launchOptions, host }, info) => {
  // A private window, which other tests have, installs nothing.
  const profile = await playwright.chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
  const page = await profile.newPage();
  await page.goto(host.url);
  await controlled(page);
  const devtools = await profile.newCDPSession(page);
  expect((await devtools.send("Page.getAppManifest")).manifest.startUrl).toBe(host.url);
  expect((await devtools.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);
  await profile.close();
});

test("after one visit the main job works with the network off", async ({ app, page, host }) => {
  await controlled(page);
  const packs = [...host.sent.keys()].filter((path) => path.endsWith(".pack"));
  expect(packs.sort()).toEqual(["models/english.pack", "packs/wordnet/lemmas.pack"]);
  host.stop();
  await page.reload();
  await mainJob(app, readFileSync("assets/samples/biography.txt", "utf8"));
});

test("packs that were fetched work offline, and one that was not says so", async ({ app, page, host, faults }) => {
  await app.analyse("田中さんは京都に住んでいる。");
  await lookUp(app, "petrel");
  await controlled(page);
  host.stop();
  await page.reload();
  await lookUp(app, "petrel");
  await app.addText("鈴木さんは大阪で働いている。");
  await app.expectTags("鈴木/B-PERSON 大阪/B-GPE");

  await page.getByRole("link", { name: "Tagloom" }).click();
  await page.locator("textarea").fill("วันนี้อากาศดีมาก");
  await app.keys("Control+Enter");
  await expect(app.toast).toContainText("could not download");
  faults.length = 0;
});

test("an update waits for the user, and an open page keeps its own files", async ({ app, page, host, context }, info) => {
  await app.analyse("田中さんは京都に住んでいる。");
  await controlled(page);
  await app.reload();
  const first = await folderOf(page);
  await page.getByRole("link", { name: "Tagloom" }).click();
  await page.locator("textarea").fill("Not yet analysed.");

  host.folder = nextBuild(info.outputPath("next"));
  host.sent.clear();
  await lookForUpdate(page);
  await expect(page.locator(".banners")).toContainText("A new version of Tagloom is ready");
  await expect(page.locator("textarea")).toHaveValue("Not yet analysed.");
  expect([...host.sent.keys()].filter((path) => path.endsWith(".pack"))).toEqual(["models/japanese.pack"]);
  host.stop();

  // A second tab has the new build, while the first starts workers of the old one.
  const second = new App(await context.newPage());
  await second.page.goto(host.url);
  await second.addText("鈴木さんは大阪で働いている。");
  expect(await folderOf(second.page)).toBe("app-next");
  await second.saved();
  await second.page.close();
  await app.go("Explore");
  await expect(page.locator(".chart svg")).toContainText("大阪");
  await app.addText("佐藤さんは東京へ行った。");
  expect([await folderOf(page), await keptBuilds(page)]).toEqual([first, [first, "app-next"]]);

  await app.keys("Home 2");
  await Promise.all([page.waitForEvent("load"), app.button("Reload now").click()]);
  await app.expectTags("佐藤/B-ORG 東京/B-GPE");
  await expect.poll(() => keptBuilds(page)).toEqual(["app-next"]);
  const packs = await page.evaluate(async () => (await (await caches.open("tagloom-packs")).keys()).map(({ url }) => url));
  expect(packs.filter((url) => url.includes("japanese"))).toHaveLength(1);
});

test("an update with one wrong file is not taken", async ({ app, page, host }, info) => {
  await controlled(page);
  const first = await folderOf(page);
  host.folder = nextBuild(info.outputPath("next"));
  appendFileSync(join(host.folder, "app-next/worker.js"), "// Left over from another build.");
  const state = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    return new Promise((changed) => installing.addEventListener("statechange", () => changed(installing.state)));
  });
  expect(state).toBe("redundant");
  await page.reload();
  await app.analyse();
  expect(await folderOf(page)).toBe(first);
});

test("neither the page nor a worker can reach another origin", async ({ app, page, faults }) => {
  const other = await new Host("dist").start();
  const isBlocked = (url) => fetch(url, { mode: "no-cors" }).then(() => false, () => true);
  await controlled(page);
  const [worker] = await Promise.all([page.waitForEvent("worker"), page.reload()]);
  await app.analyse();
  expect([await page.evaluate(isBlocked, other.url), await worker.evaluate(isBlocked, other.url)]).toEqual([true, true]);
  await page.evaluate((url) => Object.assign(new Image(), { src: `${url}icons/icon.svg` }).decode().catch(() => {}), other.url);
  expect(other.sent.size).toBe(0);
  other.stop();
  faults.length = 0;
});
