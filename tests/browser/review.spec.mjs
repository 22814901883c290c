// The Review screen.

import { expect, test } from "./page.mjs";

/** CoNLL rows from sentences written as `Mia_Lund/PERSON left .` */
function rows(sentences) {
  const row = (item) => {
    const [words, label] = item.split("/");
    return words.split("_").map((word, index) => `${word}\t${label ? `${index ? "I" : "B"}-${label}` : "O"}\n`).join("");
  };
  return sentences.map((sentence) => `${sentence.split(" ").map(row).join("")}\n`).join("");
}

const PEOPLE = ["Ines_Varga", "Tomas_Lind", "Amara_Okoye"];
const PLACES = ["Oslo", "Lima", "Bergen", "Perth"];
const NEWS = Array.from({ length: 24 }, (_, index) => {
  const ship = index % 6 === 5 ? " on the Grey_Petrel" : "";
  return `${PEOPLE[index % 3]}/PERSON sailed to ${PLACES[index % 4]}/GPE${ship} .`;
});

async function importNews(app, sentences) {
  await app.choose({ "news.conll": rows(sentences) });
  await app.dialog.locator(".primary").click();
  await expect(app.card).toBeVisible();
}

test("likely mistakes are fixed and dismissed with a key, and stay so", async ({ app, page }) => {
  await importNews(app, NEWS.with(2, NEWS[2].replace("GPE", "PERSON")).with(7, NEWS[7].replace("/GPE", "")));
  await app.go("Review");
  const found = page.locator(".queue li");
  await expect(found).toHaveCount(2);
  const first = await found.first().locator(".excerpt b").textContent();
  await app.keys("f");
  await expect(found.first()).toContainText("Changed");
  await app.keys("Control+z");
  await expect(found.first()).not.toContainText("Changed");
  await app.keys("ArrowUp f d");
  await expect(found.first()).toContainText("Changed");
  await expect(found.last()).toContainText("Dismissed");
  await app.reload();
  await expect(page.getByText("Nothing looks wrong in 24 sentences.")).toBeVisible();
  const exported = await app.export();
  expect(exported.match(new RegExp(`^${first}\\s.*B-GPE$`, "gm"))).toHaveLength(6);
});

test("a label that is added late is offered in the earlier sentences", async ({ app, page }) => {
  await importNews(app, NEWS);
  await app.addText("Tugs towed the Grey Petrel away.");
  await app.keys("ArrowRight ArrowRight ArrowRight Shift+ArrowRight l");
  await app.enter("VESSEL");
  await app.keys("Enter");
  await app.go("Review");
  await expect(page.locator(".late")).toContainText("VESSEL was added after you had confirmed 24 sentences. 4 likely mentions");
  await app.keys("f f f f");
  await expect(page.getByText("✓ Changed")).toHaveCount(4);
  await app.button("It occurs nowhere else there").click();
  expect((await app.export()).match(/B-VESSEL/g)).toHaveLength(5);
});

test("a label's mentions are relabelled by phrase", async ({ app, page }) => {
  await importNews(app, NEWS);
  await app.go("Review");
  await page.getByRole("tab", { name: "Mentions" }).click();
  await page.getByLabel("Label", { exact: true }).selectOption("GPE (24)");
  await page.getByRole("checkbox", { name: "Bergen" }).check();
  await page.getByLabel("Place 1", { exact: true }).uncheck();
  await page.getByLabel("Change to").selectOption("ORG");
  await app.button("Label 5 places").click();
  await expect(app.toast).toContainText("Changed 5 sentences");
  expect((await app.export()).match(/^Bergen\s.*B-ORG$/gm)).toHaveLength(5);
});

test("two people's files are scored, settled by key across a reload, and merged", async ({ app, page }) => {
  const second = NEWS.with(0, NEWS[0].replace("GPE", "ORG")).with(5, NEWS[5].replace("Petrel", "Petrel/VESSEL"));
  async function compare() {
    await page.getByRole("tab", { name: "Compare two people" }).click();
    await app.choose({ "first.conll": rows(NEWS) }, page.getByLabel("Choose person 1’s files"));
    await app.choose({ "second.conll": rows(second) }, page.getByLabel("Choose person 2’s files"));
  }
  await app.go("Review");
  await compare();
  // They share 47 spans, of 48 and 49.
  await expect(page.locator(".agreement dl")).toContainText("Span F196.9");
  await expect(page.locator(".agreement dl")).toContainText(/kappa, by token0\.9\d\d/);
  await app.keys("1");
  await app.reload();
  await compare();
  await expect(page.getByText("1 of 2 settled.")).toBeVisible();
  await app.keys("2");
  await app.button("Merge into a new project").click();
  await expect(page.getByRole("heading", { name: "Merged work" })).toBeVisible();
  const merged = await app.export();
  expect([merged.match(/B-GPE/g).length, merged.match(/B-VESSEL/g).length, merged.match(/B-ORG/g)]).toEqual([24, 1, null]);
});
