// Editing with the keyboard alone.

import { CHUNK, POS, TEXT, expect, test } from "./page.mjs";

test("a document is labelled and exported without the mouse", async ({ app, page }) => {
  await expect(page.locator("textarea")).toBeFocused();
  await page.keyboard.insertText("ab cd ef gh ij kl.\n\nmn op qr st.");
  await app.keys("Control+Enter");
  await expect(app.card).toBeVisible();
  // Four keys a span, label included; three for one word.
  await app.keys("f a g Backspace f b d 2 f f 3 Enter f a e Backspace Home Shift+ArrowRight l");
  await app.enter("mon");
  await app.keys("Enter");
  const tabTo = async (locator) => {
    await expect(locator).toBeEnabled();
    for (let presses = 0; presses < 80 && !(await locator.evaluate((it) => it === document.activeElement)); presses++) await app.keys("Tab");
    await app.keys("Enter");
  };
  await tabTo(app.button("Export"));
  const file = await app.download(() => tabTo(app.button("Download")));
  expect(file.text.split(/\s+/).join(" ").trim()).toBe(
    "ab O cd B-ORG ef I-ORG gh I-ORG ij O kl B-GPE . O mn B-MONEY op I-MONEY qr O st O . O",
  );
});

test("a long sentence has two-letter hints", async ({ app }) => {
  await app.startBlank(Array.from({ length: 30 }, (_, index) => `w${index}`).join(" "));
  await app.keys("f a z b a 1");
  await app.expectTags("w25/B-PERSON w26/I-PERSON");
});

test("a selected span changes type, edges or goes, in one key each", async ({ app }) => {
  await app.startBlank();
  await app.keys("f e f 1 2");
  await app.expectTags("Grey/B-ORG Petrel/I-ORG");
  await app.keys("q");
  await app.expectTags("the/B-ORG Grey/I-ORG Petrel/I-ORG");
  await app.keys("w r");
  await app.expectTags("Grey/B-ORG Petrel/I-ORG to/I-ORG");
  await app.keys("e e e");
  await app.expectTags("Grey/B-ORG");
  await app.keys("Backspace");
  await app.expectTags("");
  await app.keys("Control+z Control+z");
  await app.expectTags("Grey/B-ORG Petrel/I-ORG");
  await app.keys("Control+Shift+z");
  await app.expectTags("Grey/B-ORG");
});

test("keys step through suggestions", async ({ app }) => {
  await app.analyse("It rained in Norway on Monday. Nothing else happened. Then it snowed in Canada.");
  const selected = app.card.locator(".word.selected");
  for (const [key, word] of [["n", "Norway"], ["n", "Monday"], ["n", "Canada"], ["p", "Monday"]]) {
    await app.keys(key);
    await expect(selected).toHaveText([word]);
  }
});

test("cells take typed tags with completion, and stay well-formed", async ({ app, page }) => {
  await app.startBlank();
  await page.keyboard.type("i-or");
  await expect(page.getByRole("option").first()).toContainText("I-ORG");
  await app.keys("Tab");
  await app.enter("I-ORG");
  await app.expectTags("Ines/B-ORG Varga/I-ORG");
  await app.expectSentence(1);
  await app.keys("Home");
  await app.enter("B-CREW");
  await app.expectTags("Ines/B-CREW Varga/I-CREW");

  for (const [scheme, tags] of [["IOB1", "Ines/I-CREW Varga/I-CREW"], ["BIOES", "Ines/B-CREW Varga/E-CREW"], ["BILOU", "Ines/B-CREW Varga/L-CREW"]]) {
    await app.menu("View", scheme);
    await app.expectTags(tags);
  }
});

test("the table edits every layer, down through the document", async ({ app }) => {
  await app.startBlank();
  await app.keys("v End ArrowDown");
  await app.enter("B-LAW");
  await app.expectTags("The/B-LAW");
  await app.keys("ArrowLeft");
  await app.enter("B-INTJ");
  await expect.poll(() => app.tags(CHUNK)).toContain("The/B-INTJ");
  await app.keys("ArrowLeft t");
  await app.enter("fw");
  await expect.poll(() => app.tags(POS)).toContain("The/FW");
});

test("entities nest, and relations join them", async ({ app }) => {
  await app.startBlank();
  await app.keys("f a b 1 f d f 2 f e 3 f k 3");
  await app.expectTags("Grey/B-GPE", 0, 1);
  await app.keys("Shift+C f k a l");
  await app.enter("home of");
  await expect(app.card.locator("svg text")).toHaveText(["home_of"]);
  await app.keys("ArrowDown");
  await expect(app.page.locator(".sentence .aside")).toHaveText("Norway home_of → Ines Varga");

  // Losing an entity loses its relations, and one undo brings back both.
  await app.keys("ArrowUp c f k Backspace Shift+C");
  await expect(app.card.locator("svg text")).toHaveCount(0);
  await app.keys("Control+z Shift+C");
  await expect(app.card.locator("svg text")).toHaveText(["home_of"]);
});

test("words and sentences split and merge, with their spans", async ({ app }) => {
  await app.startBlank();
  await app.keys("ArrowDown f b c 2 f b b x");
  await app.enter("oslo");
  await app.expectTags("Oslo/B-ORG -based/I-ORG buyer/I-ORG");
  await app.keys("f d d Shift+X");
  await app.expectTags("Oslo/B-ORG -based/I-ORG");
  await app.keys("Shift+M f b c m");
  await app.expectTags("Oslo-based/B-ORG buyer/B-ORG");
  await app.keys("Control+z Control+z Control+z");
  await app.expectTags("Oslo/B-ORG -based/I-ORG buyer/I-ORG");
});

test("a bulk action is one step of undo", async ({ app, page }) => {
  await app.startBlank(`${TEXT} So the Grey Petrel is gone.`);
  await app.keys("f e f 2 a");
  await expect(app.button("Label 2 places")).toBeFocused();
  await app.keys("Enter");
  await expect(page.locator(".sentence mark")).toHaveCount(2);
  await app.keys("Control+z");
  await expect(page.locator(".sentence mark")).toHaveCount(0);
  await app.expectTags("Grey/B-ORG Petrel/I-ORG");
});

test("? lists the keys", async ({ app }) => {
  await app.analyse();
  await app.keys("Shift+?");
  await expect(app.dialog).toContainText("Next suggestion");
  await app.keys("Escape Enter");
  await app.expectSentence(2);
});

test("no shortcut fires during IME input", async ({ app, page }) => {
  await app.startBlank();
  const ime = await page.context().newCDPSession(page);
  const composingKey = (key) => ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, windowsVirtualKeyCode: 229 });
  await composingKey("1");
  await composingKey("Enter");
  await app.keys("l");
  await ime.send("Input.imeSetComposition", { text: "きょうと", selectionStart: 4, selectionEnd: 4 });
  await composingKey("Enter");
  await ime.send("Input.insertText", { text: "京都" });
  await expect(page.getByRole("combobox")).toHaveValue("京都");
  await app.expectTags("");
  await app.keys("Enter");
  await app.expectTags("Ines/B-京都");
  await app.expectSentence(1);
});

test("brackets move by a document, and the other layers' tags can be hidden", async ({ app }) => {
  await app.analyse();
  await app.addText("It rained.");
  await app.keys("[");
  await expect(app.word("Ines")).toBeVisible();
  await app.keys("]");
  await app.menu("View", "Tags of this layer only");
  await expect(app.card.locator(".tag")).toHaveText(["O", "O", "O"]);
});
