// What released versions stored, opened by this one. See tests/fixtures/README.md.

import { readFileSync } from "node:fs";
import { CHUNK, expect, test } from "./page.mjs";

const fixture = (name) => readFileSync(`tests/fixtures/format-1/${name}`);
const tab = (page, name) => page.getByRole("tab", { name }).click();

async function expectTheOpenSentence(app) {
  await app.expectTags("Bank/B-ORG of/I-ORG Norway/I-ORG Grey/B-VESSEL Petrel/I-VESSEL");
  await app.expectTags("Norway/B-GPE", 0, 1);
  expect(await app.tags(CHUNK)).toContain("bought/B-VP");
  await expect(app.card).toContainText("ask about the price");
  await expect(app.page.locator("#sentences")).toContainText("Anna Smith works_for → Google");
}

async function expectTheRest(app) {
  const { page } = app;
  await app.go("Documents");
  await expect(page.locator(".document")).toHaveText([/news/, /田中/, /Anna Smith.*shipping/]);
  await expect(page.locator(".projects li")).toHaveText([/My project/, /Second/]);
  await expect(app.button("Restore Binned")).toBeVisible();

  await app.go("Rules");
  for (const [kind, text] of [
    ["Chunk grammars", "N: {<NN.*>+}"],
    ["Regular expressions", "Gr[ae]y"],
    ["Token patterns", "<NNP>+"],
    ["Relation patterns", 'ORG "bought" VESSEL'],
    ["Word lists", "Petrel"],
  ]) {
    await tab(page, kind);
    await expect(page.getByRole("textbox", { name: "Rule", exact: true })).toHaveValue(text);
  }
  await expect(page.locator(".findings b")).toHaveText(["Petrel", "tide"]);

  await app.go("Explore");
  await app.button("Edit the stop list").click();
  await expect(app.dialog.locator("textarea")).toHaveValue(/^sailed\s+to\s*$/);
  await app.keys("Escape");

  await app.go("Models");
  await expect(page.locator(".runs tbody tr")).toContainText(["Sailors"]);
  await tab(page, "Try it");
  await page.getByLabel("Type some text").fill("Ines Varga sailed to Oslo.");
  await expect(page.getByRole("tabpanel")).toContainText("PERSON");

  // The one mistake in the project was dismissed, and the one disagreement of two files settled.
  await app.go("Review");
  await expect(page.getByText(/^Nothing looks wrong/)).toBeVisible();
  await tab(page, "Compare two people");
  await app.choose({ "first.conll": "Oslo\tB-GPE\nwon\tO\n" }, page.getByLabel("Choose person 1’s files"));
  await app.choose({ "second.conll": "Oslo\tB-ORG\nwon\tO\n" }, page.getByLabel("Choose person 2’s files"));
  await expect(page.getByText("1 of 1 settled.")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
}

test("the browser storage of format 1 opens whole, at the same place", async ({ page, app }) => {
  // Away from the app, which would create the database as it is today.
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }));
  await page.goto("./blank");
  await page.evaluate(async ({ version, stores, localStorage: items }) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    await done(indexedDB.deleteDatabase("tagloom"));
    const opening = indexedDB.open("tagloom", version);
    opening.onupgradeneeded = () => {
      for (const [name, entries] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(name);
        for (const [key, value] of entries) store.put(value.base64 ? Uint8Array.fromBase64(value.base64) : value, key);
      }
    };
    (await done(opening)).close();
    Object.assign(localStorage, items);
  }, JSON.parse(fixture("browser.json")));
  await page.goto("./");
  await expectTheOpenSentence(app);
  await expect(app.card.locator("svg text", { hasText: "VESSEL" })).toBeVisible();
  await expectTheRest(app);
});

test("a backup of format 1 restores whole", async ({ app, page }) => {
  await app.choose({ "backup.tagloom": fixture("backup.tagloom") });
  await page.locator(".document").getByText(/^Anna Smith/).click();
  await app.expectSentence(1);
  await app.keys("ArrowDown");
  await expectTheOpenSentence(app);
  await expectTheRest(app);
});
