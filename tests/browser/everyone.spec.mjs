// Every screen, tab, menu and dialog: in both themes, in a narrow window, and by the Tab key.

import axe from "axe-core";
import { TEXT, expect, test } from "./page.mjs";

const WIDE = { width: 1440, height: 900 };
const NARROW = { width: 400, height: 800 };
/** Rows of labels, trees and wide tables may scroll sideways. Nothing else may. */
const MAY_SCROLL = ".labels, .layers, .tree, :has(> table)";
const CONLL = ["Mia B-PER\nsaw O\nOslo B-LOC\n\n".repeat(3), "Oslo B-PER\nwon O\n\n"].join("");

async function violations(page, rules) {
  // Evaluated, since the page allows no inline script.
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const options = { resultTypes: ["violations"], ...(rules && { runOnly: rules }) };
  const found = await page.evaluate(async (options) => (await globalThis.axe.run(options)).violations, options);
  const serious = found.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.any[0]?.message ?? ""}`));
}

function sidewaysScrollers(page) {
  return page.evaluate((allowed) => {
    const scrolls = (it) => it.scrollWidth > it.clientWidth + 1 && (it === document.documentElement || getComputedStyle(it).overflowX === "auto");
    return [...document.querySelectorAll("*")].filter((it) => !it.matches(allowed) && scrolls(it)).map((it) => it.cloneNode().outerHTML);
  }, MAY_SCROLL);
}

/** Checks what is on screen once `shown` is. */
async function check(page, name, shown) {
  await expect(shown.first()).toBeVisible();
  await expect(page.locator("dialog.task, [aria-busy=true]")).toHaveCount(0);
  expect.soft(await violations(page, ["color-contrast", "link-in-text-block"]), `${name}, light`).toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  expect.soft(await violations(page), `${name}, dark`).toEqual([]);
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(NARROW);
  expect.soft(await violations(page), `${name}, narrow`).toEqual([]);
  expect.soft(await sidewaysScrollers(page), `${name}, sideways`).toEqual([]);
  await page.setViewportSize(WIDE);
}

async function checkDialog(app, name, open, shown = app.dialog) {
  await open();
  await check(app.page, name, shown);
  await app.keys("Escape");
}

/** Checks each tab of the screen, and each view of a tab that has several. */
async function checkTabs(page) {
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    const views = await page.locator(".views button").all();
    for (const view of views.length > 0 ? views : [tab]) {
      await view.click();
      await check(page, await view.textContent(), page.getByRole("tabpanel"));
    }
  }
}

test("the first screen, an import and an export", async ({ app, page }) => {
  await check(page, "start", page.locator("textarea"));
  for (const screen of ["Documents", "Annotate", "Models"]) {
    await app.go(screen);
    await check(page, `empty ${screen}`, page.locator(".empty"));
  }
  await app.go("Documents");
  await checkDialog(app, "bad import", () => app.choose({ "bad.jsonl": '{"text": "Hi"}\n{"text": 1\n' }), page.locator(".problems"));
  await app.choose({ "news.conll": CONLL });
  await check(page, "import", page.locator(".glimpses"));
  await app.dialog.locator(".primary").click();
  await checkDialog(app, "export", () => app.button("Export").click(), page.locator("pre.start"));
});

test("Annotate", async ({ app, page }) => {
  await app.analyse();
  await app.keys("Enter 2 Enter");
  await check(page, "entities", page.locator(".model li"));
  await checkDialog(app, "menu", () => app.button("View").click(), page.getByRole("menu"));
  await checkDialog(app, "label", () => page.getByLabel("Edit PERSON").click());
  await page.locator("#sentences").focus();
  for (const [keys, shown] of [["f", ".hint"], ["t", "[role=option]"], ["l"], ["g"], ["Shift+?"], ["k", "dialog li"], ["f d e 1 a", "dialog li"]]) {
    await checkDialog(app, keys, () => app.keys(keys), page.locator(shown ?? "dialog"));
  }
  for (const key of ["ArrowUp c", "c", "c", "v"]) {
    await app.keys(key);
    await check(page, key, page.locator("#sentences"));
  }
});

test("Documents and Review", async ({ app, page }) => {
  await app.choose({ "a.conll": CONLL, "b.conll": "Tom B-PER\n" });
  await app.dialog.locator(".primary").click();
  await expect(app.card).toBeVisible();
  await app.go("Documents");
  await page.getByLabel("Delete b").click();
  await page.getByLabel("Select all").check();
  await page.getByLabel("Search", { exact: true }).fill("a");
  await check(page, "documents", page.locator(".hits button"));
  await checkDialog(app, "bin", () => app.button("Empty the bin").click());
  await checkDialog(app, "projects", () => app.button("My project").first().click(), page.getByRole("menu"));

  await app.go("Review");
  await check(page, "mistakes", page.locator(".queue li"));
  await page.getByRole("tab", { name: "Mentions" }).click();
  await page.getByRole("region", { name: "Phrases" }).getByRole("checkbox").first().check();
  await check(page, "mentions", page.locator(".listed li"));
  await page.getByRole("tab", { name: "Compare" }).click();
  await app.choose({ "a.conll": CONLL }, page.getByLabel("Choose person 1"));
  await app.choose({ "b.conll": CONLL.replace("B-LOC", "O") }, page.getByLabel("Choose person 2"));
  await check(page, "comparison", page.locator(".queue li"));
});

test("Explore", async ({ app, page }) => {
  await app.button("Shipping news").click();
  await expect(app.card).toBeVisible();
  await app.go("Explore");
  await checkDialog(app, "stop list", () => app.button("Edit the stop list").click());
  await page.getByRole("tab", { name: "Concordance" }).click();
  await page.getByLabel("Find", { exact: true }).fill("the");
  await expect(page.locator(".excerpt").first()).toBeVisible();
  await page.getByRole("tab", { name: "WordNet" }).click();
  await page.getByLabel("Look up a word").fill("Japan");
  await checkDialog(app, "word list", () => page.getByRole("button", { name: "add to a word list" }).first().click());
  await checkTabs(page);
});

test("Rules", async ({ app, page }) => {
  await app.analyse();
  await app.go("Rules");
  await expect(page.locator(".trees li").first()).toBeVisible();
  await checkTabs(page);
});

test("Models", async ({ app, page }) => {
  await app.go("Models");
  await app.button("Tagged news", page.locator(".empty")).click();
  await page.getByLabel("Method", { exact: true }).selectOption({ label: "Averaged perceptron" });
  await app.button("Train").click();
  await expect(page.locator(".runs tbody tr")).toHaveCount(1);
  await checkTabs(page);
});

test("the focus can be seen at every stop of the Tab key", async ({ app, page }) => {
  await app.analyse(TEXT);
  // The ring may be on a label around a hidden field, or on the open sentence.
  const stop = () => page.evaluate(() => {
    const focused = document.activeElement;
    const hasRing = (it) => getComputedStyle(it).outlineStyle !== "none" && it.checkVisibility({ opacityProperty: true });
    const isSeen = [focused, focused.closest("label, .rule-text"), focused.querySelector(".card")].some((it) => it && hasRing(it));
    return focused === document.body ? undefined : { isSeen, html: focused.cloneNode().outerHTML };
  });
  for (const screen of ["Documents", "Annotate", "Review", "Explore", "Rules", "Models"]) {
    await app.go(screen);
    await page.getByRole("link", { name: "Tagloom" }).focus();
    const stops = [];
    for (let now; stops.length < 70 && (await app.keys("Tab"), (now = await stop())); ) stops.push(now);
    expect(stops.length, screen).toBeGreaterThan(10);
    expect.soft(stops.filter((it) => !it.isSeen), screen).toEqual([]);
  }
});
