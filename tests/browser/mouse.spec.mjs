// Editing with the mouse.

import { CHUNK, expect, test } from "./page.mjs";

test("a drag snaps to words, and the last label stays armed", async ({ app, page }) => {
  await app.startBlank();
  await app.drag(await app.point(app.word("Ines"), 0.7), await app.point(app.word("Varga"), 0.3));
  await app.expectTags("");
  await page.locator(".labels").getByText("ORG", { exact: true }).click();
  await app.drag(await app.point(app.word("Petrel")), await app.point(app.word("Grey")));
  await app.word("Norway").dblclick();
  await app.expectTags("Ines/B-ORG Varga/I-ORG Grey/B-ORG Petrel/I-ORG Norway/B-ORG");
  // Enter confirms, and does not press the label's button again.
  await app.keys("Enter");
  await app.expectSentence(2);
});

test("gestures work on a sentence that is not open", async ({ app, page }) => {
  await app.startBlank();
  await app.keys("1");
  await app.drag(await app.pointInRow(2, "Grey"), await app.pointInRow(2, "Petrel"));
  await app.expectTags("Grey/B-PERSON Petrel/I-PERSON");
  await page.mouse.dblclick(...(await app.pointInRow(1, "buyer")));
  await app.expectTags("buyer/B-PERSON");
});

test("a click selects a span, and its edges can be dragged", async ({ app }) => {
  await app.startBlank();
  await app.keys("f e f 1 Home");
  await app.word("Petrel").click();
  await app.keys("2");
  await app.expectTags("Grey/B-ORG Petrel/I-ORG");
  await app.drag(await app.point(app.card.locator(".handle.start")), await app.point(app.word("the")));
  await app.drag(await app.point(app.card.locator(".handle.end")), await app.point(app.word("Grey")));
  await app.expectTags("the/B-ORG Grey/I-ORG");
});

test("selecting part of a word splits it, in the same step of undo", async ({ app, page }) => {
  await app.startBlank();
  await app.keys("3 ArrowDown");
  const word = app.word("Oslo-based");
  await app.drag(await app.point(word, 0.1), await app.point(word, 0.35));
  await app.expectTags("Oslo/B-GPE");
  await app.keys("Control+z");
  expect(await app.words()).toContain("The Oslo-based buyer");

  await page.keyboard.down("Alt");
  await app.drag(await app.point(word, 0.1), await app.point(word, 0.22));
  await page.keyboard.up("Alt");
  await app.expectTags("Os/B-GPE");
});

test("a click on any tag opens it for typing", async ({ app, page }) => {
  await app.startBlank();
  await app.card.locator('.tag[data-layer="1"][data-token="0"]').click();
  await page.keyboard.type("B-A");
  await page.getByRole("option", { name: "B-ADJP" }).click();
  await expect.poll(() => app.tags(CHUNK)).toContain("Ines/B-ADJP");
});

test("a relation is dragged from one entity to another, and its arc can be selected", async ({ app }) => {
  await app.startBlank();
  await app.keys("f a b 1 f k 3");
  await app.button("Relations").click();
  await app.button("+ New label").click();
  await app.enter("visits");
  await app.drag(await app.point(app.word("Varga")), await app.point(app.word("Norway")));
  await app.keys("End");
  await app.card.locator("svg text", { hasText: "visits" }).click();
  await app.keys("Backspace");
  await expect(app.card.locator("svg text")).toHaveCount(0);
});

test("a long document scrolls to any place with few rows in the page", async ({ app, page }) => {
  await app.analyse(Array.from({ length: 3000 }, (_, index) => `This is sentence number ${index + 1} of the text.`).join(" "));
  const list = page.locator("#sentences .virtual");
  await list.evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(page.locator('[data-row="2999"]')).toBeInViewport();
  await list.hover();
  for (let turn = 0; turn < 10; turn++) await page.mouse.wheel(0, -280);
  await expect(page.locator('[data-row="2945"]')).toBeInViewport();
  expect(await page.locator("[data-row]").count()).toBeLessThan(40);
  await app.keys("ArrowRight");
  await expect(app.card).toBeInViewport({ ratio: 1 });
  await page.getByLabel("Go to sentence").fill("1500");
  await app.keys("Enter");
  await app.expectSentence(1500);
  await expect(app.card).toBeInViewport({ ratio: 1 });
});

test("a very long sentence is drawn as it comes into view", async ({ app, page }) => {
  await app.startBlank(Array.from({ length: 380 }, (_, index) => `w${index}`).join(" "));
  expect(await app.card.locator(".word").count()).toBeLessThan(250);
  await app.card.locator(".line").nth(20).scrollIntoViewIfNeeded();
  await expect(app.card.locator(".line").nth(20).locator(".word").first()).toBeInViewport();
  await page.keyboard.press("End");
  await expect(app.word("w379")).toBeInViewport();
});
