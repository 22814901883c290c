// Labels: their keys, a great many of them, and slips in using them.

import { POS, expect, test } from "./page.mjs";

async function importRows(app, rows) {
  await app.choose({ "corpus.conll": rows });
  await app.dialog.locator(".primary").click();
  await expect(app.card).toBeVisible();
}

test("a corpus's commonest labels take the keys of unused ones, and any of 200 is found by name", async ({ app, page }) => {
  const rare = Array.from({ length: 200 }, (_, index) => `a O\nword B-TYPE${index}\n\n`).join("");
  await importRows(app, `It O\nAcme B-ORG\n\n${rare}${"Mia B-PER\n\n".repeat(3)}`);
  await app.reload();
  await app.expectSentence(1);
  await app.keys("1 ArrowRight 3");
  await app.expectTags("It/B-PER Acme/B-TYPE0");
  await app.keys("2");
  await app.expectTags("It/B-PER Acme/B-ORG");
  expect(await page.locator(".labels li").count()).toBeLessThan(20);
  await app.button("Find a label").click();
  await app.enter("type187");
  await app.expectTags("It/B-PER Acme/B-TYPE187");
});

test("in Japanese the digits apply IPADIC's tags", async ({ app }) => {
  await app.analyse("４月は代々木公園で花見をします。");
  await app.keys("c c 6");
  await expect.poll(() => app.tags(POS)).toContain("４月/動詞-自立");
});

test("a phrase that is labelled in two ways is pointed out beside the editor", async ({ app, page }) => {
  await importRows(app, `${"in O\nBergen B-GPE\n\n".repeat(3)}to O\nBergen B-ORG\n\n`);
  const box = page.locator(".second-look");
  await expect(box).toContainText("“Bergen” is GPE in 3 of 4 places, but ORG in another.");
  await app.button("Show", box).click();
  await app.expectSentence(4);
  await app.keys("3");
  await expect(box).toBeHidden();
  await app.keys("Control+z");
  await app.button("It is right").click();
  await expect(box).toBeHidden();
});

test("a new label's colour is far from those of the labels that have keys", async ({ app, page }) => {
  await app.analyse();
  for (const name of ["VESSEL", "ROLE"]) {
    await app.button("+ New label").click();
    await app.enter(name);
  }
  const rows = page.locator(".labels li:not(:has(kbd.none))");
  await expect(rows).toContainText(["ROLE", "VESSEL"]);
  const hues = await rows.evaluateAll((rows) => rows.map((row) => Number(row.style.getPropertyValue("--hue"))));
  const gaps = hues.slice(-2).flatMap((hue) => hues.map((other) => Math.abs(hue - other)));
  expect(gaps.filter((gap) => gap < 20)).toEqual([0, 0]);
});

test("the import's preview draws a span that is in fragments as its pieces", async ({ app }) => {
  await app.choose({ "a.txt": "North and South Korea met.", "a.ann": "T1\tGPE 0 5;16 21\tNorth Korea\n" });
  await expect(app.dialog.locator("mark")).toHaveText(["NorthGPE", "KoreaGPE"]);
});
