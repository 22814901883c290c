// The Rules screen: writing each kind of rule, its score, and applying it.

import { CHUNK, expect, test } from "./page.mjs";

const editor = (page) => page.getByRole("textbox", { name: "Rule", exact: true });
/** The labels of the first tree, each after those under it. */
const pills = (page) => page.locator(".trees li").first().locator("svg text:not([font-size])");
const marked = (page) => page.locator(".findings b");

async function open(app, tab) {
  await app.go("Rules");
  await app.page.getByRole("tab", { name: tab }).click();
}

test("with no data, each kind of rule has an example that finds something in the sample", async ({ app, page }) => {
  await app.go("Rules");
  await expect(pills(page).first()).toHaveText("NP");
  await expect(page.locator(".score")).toContainText("built-in models");
  await expect(app.button("Apply to project")).toBeDisabled();
  for (const [tab, found] of [
    ["Word lists", "Bergen"],
    ["Regular expressions", "Tuesday"],
    ["Token patterns", "Halden Marine"],
    ["Relation patterns", "lives in Winnipeg"],
    ["Untyped entities", "Ines Varga"],
  ]) {
    await page.getByRole("tab", { name: tab }).click();
    await expect(marked(page).filter({ hasText: found }).first()).toBeVisible();
    await expect(page.locator(".problems .error")).toHaveCount(0);
  }
  await expect(app.saveState).toHaveText("");
});

test("Japanese text gets Japanese examples, and the built-in relations", async ({ app, page }) => {
  await app.analyse("横浜に本社を置く青葉海運株式会社は、2019年3月に古い貨物船を売った。");
  await expect(app.card.locator(".aside")).toContainText("based_in → 横浜");
  await app.go("Rules");
  await expect(pills(page).first()).toHaveText("NP");
  for (const [tab, found] of [
    ["Word lists", "横浜"],
    ["Regular expressions", "2019年3月"],
    ["Token patterns", "青葉海運株式会社"],
    ["Relation patterns", "横浜に本社を置く青葉海運株式会社"],
  ]) {
    await page.getByRole("tab", { name: tab }).click();
    await expect(marked(page)).toHaveText([found]);
  }
});

test("trees follow the typing, errors show at their place, and rules can be stepped through", async ({ app, page }) => {
  await app.go("Rules");
  await page.getByLabel("Try on").selectOption("Typed text");
  await page.getByRole("textbox", { name: "Typed text" }).fill("the/DT <b>/NN ran/VBD to/IN it/PRP");
  await editor(page).fill("A: {<DT><NN>}\n");
  await expect(pills(page)).toHaveText(["A", "S"]);
  await expect(page.locator(".trees")).toContainText("<b>");

  await editor(page).pressSequentially("B: {<A><VBD");
  await expect(page.locator("mark.error")).toHaveText("<VBD");
  await expect(page.locator(".problems .error")).toContainText("Line 2, column 8");
  await editor(page).pressSequentially(">}\nC: {<PRP$>}");
  await expect(pills(page)).toHaveText(["A", "B", "S"]);
  await expect(page.locator(".problems .hint")).toContainText("<PRP\\$>");

  await app.button("Step through the rules").click();
  await expect(pills(page)).toHaveText(["A", "S"]);
  await app.button("Next rule").click();
  await expect(page.locator("mark.current")).toHaveText("{<A><VBD>}");
  await expect(page.locator(".trees .selected")).toHaveText("B");
});

test("a grammar is scored on confirmed sentences, and its mistakes open in the editor", async ({ app, page }) => {
  await app.choose({ "gold.conll": "the DT B-NP\ndog NN I-NP\nran VBD B-VP\n\nIt PRP B-NP\nsaw VBD B-VP\nrain NN B-NP\n" });
  await app.dialog.getByRole("button", { name: /^Import/ }).click();
  await expect(app.card).toBeVisible();
  await app.go("Rules");
  await editor(page).fill("NP: {<NN>}");
  await expect(page.locator(".score tbody tr > *")).toHaveText(["NP", "50.0", "33.3", "40.0", "2", "3"]);
  await app.button("Wrong 1").click();
  await expect(marked(page)).toHaveText(["dog"]);
  await app.button("Missed 2").click();
  await expect(marked(page)).toHaveText(["the dog", "It"]);

  await app.button("Apply to project").click();
  await expect(app.toast).toContainText("nothing new");
  await page.locator(".findings .place").last().click();
  await app.expectSentence(2);
  await app.expectTags("It/B-NP saw/B-VP rain/B-NP", CHUNK);
});

test("applying suggests, spares a person's work, can be taken back, and keeps undo", async ({ app, page }) => {
  await app.analyse("We saw the petrel. They saw the petrel. I saw the petrel.");
  await app.keys("1 Enter");
  await app.expectSentence(2);
  await open(app, "Word lists");
  await editor(page).fill("Petrel");
  await page.getByLabel("Label", { exact: true }).fill("BIRD");
  await page.getByLabel("Ignore case").check();
  await expect(marked(page)).toHaveCount(3);

  await app.button("Apply to project").click();
  await expect(app.toast).toContainText("2 sentences");
  await app.button("Undo", app.toast).click();
  await app.go("Annotate");
  await expect(page.locator("#sentences")).not.toContainText("BIRD");

  await app.go("Rules");
  await app.button("Apply to project").click();
  await expect(app.toast).toContainText("2 sentences");
  await app.go("Annotate");
  await app.expectTags("petrel/B-BIRD");
  await app.keys("Control+z");
  await expect(page.locator("#sentences")).not.toContainText("BIRD");
  await expect(app.dialog).toBeHidden();

  // After an edit, the job is no longer the last thing done, and the older steps go first.
  await app.go("Rules");
  await app.button("Apply to project").click();
  await expect(app.toast).toContainText("2 sentences");
  await app.go("Annotate");
  await app.keys("2 Control+z Control+z");
  await app.expectTags("We/B-PERSON");
  await app.keys("Control+z");
  await app.reload();
  await app.expectTags("");
  await expect(page.locator(".sentence mark.suggested", { hasText: "BIRD" })).toHaveCount(2);
});

test("a slow trial can be cancelled, and tried again", async ({ app, page }) => {
  await app.analyse();
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (!message[1].TryRule || globalThis.isQuick) post.call(this, message);
    };
  });
  await app.go("Rules");
  await app.button("Cancel").click();
  await page.evaluate(() => (globalThis.isQuick = true));
  await app.button("Try again").click();
  await expect(pills(page).first()).toHaveText("NP");
});

test("cancelling leaves the project as it was", async ({ app, page }) => {
  await app.analyse();
  await open(app, "Untyped entities");
  // The worker's messages are held back, so the job is still running when it is cancelled.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (!message[1].ApplyRule) post.call(this, message);
    };
  });
  await app.button("Apply to project").click();
  await app.button("Cancel", app.dialog).click();
  await expect(app.dialog).toBeHidden();
  await app.go("Annotate");
  await app.keys("Enter");
  await app.expectSentence(2);
  await app.reload();
  await expect(page.locator("#sentences")).not.toContainText("B-NE");
});

test("rules are named, saved, deleted and backed up with the project", async ({ app, page }) => {
  await app.analyse();
  await app.go("Rules");
  await app.button("New").click();
  await app.enter("Nouns/名詞");
  await editor(page).fill("N: {<NN>}");
  await app.menu("More", "Delete");
  await expect(editor(page)).not.toHaveValue("N: {<NN>}");
  await app.button("Undo", app.toast).click();
  await app.menu("More", "Rename");
  await app.enter("Heads");
  await app.reload();
  await expect(page.getByLabel("Name").locator("option")).toHaveText(["Heads"]);

  const backup = await app.download(() => app.menu("My project", "Back up everything"));
  await editor(page).fill("");
  await page.getByRole("link", { name: "Tagloom" }).click();
  await app.choose({ [backup.name]: backup.buffer });
  await expect(app.toast).toContainText("Restored");
  await app.go("Rules");
  await expect(editor(page)).toHaveValue("N: {<NN>}");
});

test("a list of 100,000 entries stays out of the text box, and can be searched", async ({ app, page }) => {
  await open(app, "Word lists");
  await editor(page).fill("Oslo");
  const entries = Array.from({ length: 99_999 }, (_, index) => `entry ${index}`);
  await app.choose({ "list.txt": [...entries, "Arctic Tern", "Oslo"].join("\r\n") });
  await expect(app.toast).toContainText("100,000 entries");
  await app.reload();
  await page.getByRole("tab", { name: "Word lists" }).click();
  await expect(editor(page)).toHaveValue("Oslo");
  await expect(marked(page)).toHaveText(["Arctic Tern", "Oslo"]);
  await page.getByRole("searchbox").fill("tern");
  await app.button("Remove Arctic Tern").click();
  await expect(marked(page)).toHaveText(["Oslo"]);
});

test("relations are there on a first visit, and a pattern's triples export and apply", async ({ app, page }) => {
  await app.analyse("Anna Smith works for Google in London. Microsoft sued Google.");
  await expect(app.card.locator(".aside")).toHaveText(["Anna Smith works_for → Google", "Google based_in → London"]);
  await open(app, "Relation patterns");
  await editor(page).fill('ORG "sued" ORG');
  await expect(page.locator(".findings .end")).toHaveText(["Microsoft", "Google"]);
  const { text } = await app.download(() => app.button("Export as CSV").click());
  expect(text.split("\r\n")[1]).toMatch(/^Microsoft,sued,Google,Microsoft sued Google\.,.*,2$/);
  await app.button("Apply to project").click();
  await expect(app.toast).toContainText("1 sentence");
  await page.locator(".findings .place").click();
  await expect(app.card.locator("[data-relation]")).toHaveText("sued");
});

test("the viewer draws pasted trees, and says which cannot be read", async ({ app, page }) => {
  await open(app, "Tree viewer");
  await page.getByRole("textbox").fill("(S (NP (NP (N <i>))) (V 走る))\n(S (NP open)");
  await expect(pills(page)).toHaveText(["N", "NP", "NP", "V", "S"]);
  await expect(page.locator(".problems")).toContainText("Line 2");
  const { text } = await app.download(() => app.button("Save as SVG").click());
  expect(text).toContain("&lt;i&gt;");
});
