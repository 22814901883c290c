// The main job on a tablet, with fingers alone.

import { TEXT, expect, test } from "./page.mjs";

test.use({ viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true });

/** Drags one finger. */
async function swipe(page, [x, y], [toX, toY]) {
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (const share of [0.25, 0.5, 0.75, 1]) {
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + (toX - x) * share, y: y + (toY - y) * share }] });
  }
  // It rests before it lifts. A flick would make the browser swallow the next tap.
  await page.waitForTimeout(200);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function start(app, text) {
  await app.page.locator("textarea").fill(text);
  await app.button("Analyse").tap();
  await app.button("Actions").tap();
  await app.page.getByRole("menuitem", { name: "Remove this layer's suggestions" }).tap();
  await app.expectTags("");
}

test("words are selected, labelled, related, confirmed and exported with no keyboard", async ({ app, page }) => {
  const bar = (name) => app.button(name, page.locator(".key-bar")).tap();
  const label = (name) => page.locator(".labels").getByText(name, { exact: true }).tap();
  const across = async (from, to) => swipe(page, await app.point(from), await app.point(to));
  await start(app, TEXT);

  await across(app.word("Ines"), app.word("Varga"));
  await label("PERSON");
  await app.word("Grey").tap();
  await bar("extend");
  await app.word("Petrel").tap();
  await label("ORG");
  await app.word("Norway").tap();
  await bar("label");
  await page.getByRole("option", { name: /^GPE/ }).tap();
  const tags = "Ines/B-PERSON Varga/I-PERSON Grey/B-ORG Petrel/I-ORG Norway/B-GPE";
  await app.expectTags(tags);

  await app.word("Grey").tap();
  await across(app.card.locator(".held .handle.start"), app.word("the"));
  await app.expectTags(tags.replace("Grey/B", "the/B-ORG Grey/I"));
  await bar("outside");
  await app.expectTags("Ines/B-PERSON Varga/I-PERSON Norway/B-GPE");
  await bar("undo");
  await bar("undo");
  await app.expectTags(tags);

  await app.button("Relations").tap();
  await app.word("Ines").tap();
  await bar("extend");
  await app.word("Norway").tap();
  await label("lives_in");
  await app.button("Entities").tap();
  await expect(app.card.locator(".aside")).toHaveText("Ines Varga lives_in → Norway");

  await bar("confirm");
  await app.expectSentence(2);
  await expect(page.locator(".model")).toContainText("last sentence");
  await expect(page.locator(".model")).toBeInViewport();
  await expect(app.button("Export")).toBeInViewport({ ratio: 1 });
  await app.button("Export").tap();
  const file = await app.download(() => app.button("Download").tap());
  expect(file.text).toMatch(/^Ines\sB-PERSON\nVarga\sI-PERSON\n/);
});

test("a finger that goes up scrolls and selects nothing, and a tap opens a sentence", async ({ app, page }) => {
  await start(app, `${TEXT} `.repeat(20));
  await page.touchscreen.tap(...(await app.pointInRow(2, "Petrel")));
  await app.expectSentence(3);
  const [x, y] = await app.point(app.word("Nobody"));
  await swipe(page, [x, y], [x, y - 200]);
  await expect.poll(() => page.locator("#sentences .virtual").evaluate((list) => list.scrollTop)).toBeGreaterThan(100);
  await expect(app.card.locator(".word.selected")).toHaveText(["Petrel"]);
});

test("on a phone the model is a tap away, and Confirm is always in view", async ({ app, page }) => {
  await page.setViewportSize({ width: 400, height: 700 });
  await start(app, TEXT);
  await expect(app.button("confirm")).toBeInViewport({ ratio: 1 });
  await app.button("confirm").tap();
  await page.locator(".about").tap();
  await expect(page.locator(".model")).toBeInViewport();
  await page.locator(".about").tap();
  await expect(app.card).toBeInViewport();
});
