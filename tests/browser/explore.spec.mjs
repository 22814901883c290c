// The Explore screen: its views, and the way from each back to the text.

import { POS, expect, test } from "./page.mjs";

const HARBOUR = [
  "The tide turned and the ships left Bergen.",
  "Two ships waited for the tide.",
  "A ship left on the morning tide.",
].join(" ");

const field = (page, label) => page.locator(".explore").getByLabel(label, { exact: true });
const choose = (page, label, option) => field(page, label).selectOption({ label: option });
const marked = (page) => page.locator(".explore .excerpt b");

async function open(page, tab, view) {
  await page.getByRole("tab", { name: tab }).click();
  if (view) await page.locator(".views").getByRole("button", { name: view }).click();
}

/** Expects the first cells of the first rows of a table, as `a 1, b 2`. */
async function expectRows(table, expected, cells = 2) {
  const rows = () => table.locator("tr:has(td)").evaluateAll(
    (rows, cells) => rows.map((row) => [...row.cells].slice(0, cells).map((cell) => cell.textContent).join(" ")),
    cells,
  );
  await expect.poll(async () => (await rows()).slice(0, expected.split(", ").length).join(", ")).toBe(expected);
}
const expectCounts = (page, expected) => expectRows(page.locator(".rows table").first(), expected);

/** Finishes the dialog that adds words to a list, and expects one of them there. */
async function addToList(app, word) {
  await app.dialog.getByLabel("Label").fill("TERM");
  await app.button("Add", app.dialog).click();
  await app.toast.getByRole("button").first().click();
  await expect.poll(() => app.page.locator("textarea").evaluateAll((boxes) => boxes.map((box) => box.value).join())).toContain(word);
}

test("a bar leads to its sentences, and a tag corrected there changes the chart", async ({ app, page }) => {
  await app.analyse(HARBOUR);
  await app.go("Explore");
  await open(page, "Frequencies", "A word's tags");
  await field(page, "Word").fill("tide");
  await expectCounts(page, "NN 3");
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  const bar = page.locator(".chart rect[fill='#7B88E4']");
  await bar.hover();
  await expect(page.locator(".spot")).toContainText("Count: 3");
  await bar.click();
  await expect(marked(page)).toHaveText(["tide", "tide", "tide"]);
  await marked(page).nth(1).click();
  await app.expectSentence(2);
  await app.keys("t");
  await app.enter("FW");
  await expect.poll(() => app.tags(POS)).toContain("tide/FW");
  await app.go("Explore");
  await expectCounts(page, "NN 2, FW 1");
  await expect(marked(page)).toHaveCount(2);
  await app.keys("Control+z");
  await expectCounts(page, "NN 3");
});

test("filters, lemmas and the stop list decide what is counted", async ({ app, page }) => {
  await app.analyse(HARBOUR);
  await app.go("Explore");
  await expectCounts(page, "tide 3, ships 2, left 2");
  await choose(page, "Word form", "Lemmas");
  await expectCounts(page, "tide 3, ship 3, leave 2");
  await choose(page, "POS tag", "VERB (universal)");
  await expectCounts(page, "leave 2, turn 1, wait 1");
  await app.button("Reset the filters").click();
  await app.button("Word").click();
  await expectCounts(page, "bergen 1, left 2, morning 1");

  await app.button("Edit the stop list").click();
  await expect(app.dialog.locator("textarea")).toHaveValue(/\bthe\b/);
  await app.dialog.locator("textarea").fill("Tide ships");
  await app.button("Save").click();
  await app.reload();
  await expectCounts(page, "the 4, left 2");
  await app.addText("The last ships left.");
  await app.go("Explore");
  await expectCounts(page, "the 5, left 3");
});

test.describe(() => {
  // It would have fetched the lemmas already.
  test.use({ serviceWorkers: "block" });

  test("a question that is cancelled, or that fails, can be tried again", async ({ app, page, context, faults }) => {
    await app.analyse(HARBOUR);
    await app.go("Explore");
    await expectCounts(page, "tide 3, ships 2");
    // The lemmas' download never ends.
    await context.route("**/wordnet/**", () => {});
    await choose(page, "Word form", "Lemmas");
    await field(page, "Include punctuation").check();
    await app.button("Cancel").click();
    await expect(page.locator(".failure")).toContainText("Cancelled");
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);

    await context.route("**/wordnet/**", (route) => route.abort());
    await app.button("Try again").click();
    await expect(page.locator(".failure")).toContainText("WordNet");
    await context.unrouteAll();
    await app.button("Try again").click();
    await expectCounts(page, "tide 3, ship 3, . 3");
    faults.length = 0;
  });
});

test("charts work by keyboard, compare, and save in three forms", async ({ app, page }) => {
  const lines = [["Ships and more ships.", "sea"], ["Roads and ships.", "land"]];
  await app.choose({ "notes.jsonl": lines.map(([text, label]) => JSON.stringify({ text, label: [label] })).join("\n") });
  await app.dialog.getByRole("button", { name: /^Import/ }).click();
  await expect(app.card).toBeVisible();
  await app.go("Explore");
  await page.locator(".chart").focus();
  await app.keys("ArrowDown ArrowDown Enter");
  await expect(marked(page)).toHaveText(["Roads"]);
  await expect(page.locator(".picked")).toBeFocused();
  await app.keys("Escape");
  await expect(page.locator(".picked")).toBeHidden();
  await expect(page.locator(".chart")).toBeFocused();
  await expect(page.locator(".spot")).toContainText("roads");
  const save = (name) => app.download(() => app.button(name).click());
  expect((await save("Save as CSV")).text).toBe("\ufeffWord,Count\r\nships,3\r\nroads,1\r\n");
  expect((await save("Save as SVG")).text).toMatch(/^<svg[^]*ships/);
  expect((await save("Save as PNG")).buffer.toString("latin1", 1, 4)).toBe("PNG");

  await choose(page, "Compare", "Stop words");
  await expectRows(page.locator(".rows table").first(), "ships 3, and 2");
  await expectRows(page.locator(".rows table").last(), "ships 3, roads 1");
  await choose(page, "Compare", "Two classes");
  await expectRows(page.locator(".rows table"), "ships 2 1, roads 0 1", 3);
  await app.button("roads").click();
  await expect(page.locator(".picked h2")).toHaveText("roads · land");
});

test("hits sort, and are labelled across documents as one step", async ({ app, page }) => {
  await app.startBlank(HARBOUR);
  await app.addText("No tide runs here.");
  await app.go("Explore");
  await open(page, "Concordance");
  await field(page, "Find").fill("tide");
  await choose(page, "Sort by", "Left context");
  await expect(page.locator(".excerpt").first()).toContainText("morning tide");
  await page.getByLabel("4 hits").check();
  await page.getByLabel("Tick tide").first().uncheck();
  await choose(page, "Label", "EVENT");
  await app.button("Apply to 3").click();
  await expect(page.locator(".excerpt", { hasText: "EVENT" })).toHaveCount(3);

  await choose(page, "By", "Tag or label");
  await field(page, "Find").fill("event");
  await expect(marked(page)).toHaveCount(3);
  await app.button("Undo", app.toast).click();
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await choose(page, "By", "Regular expression");
  await field(page, "Find").fill("(ship");
  await expect(page.locator(".failure")).toContainText("unclosed group");
  await field(page, "Find").fill("ships? left");
  await expect(marked(page)).toHaveCount(2);
});

test("the textbook sentence gives the textbook matrix", async ({ app, page }) => {
  await app.analyse("You say goodbye and I say hello.");
  await app.go("Explore");
  await open(page, "Co-occurrence");
  await field(page, "Include stop words").check();
  await field(page, "Include punctuation").check();
  await field(page, "Window").fill("1");
  await expectRows(page.locator(".figure table"), "you 0 1 0 0 0 0 0, say 1 0 1 0 1 1 0, goodbye 0 1 0 1 0 0 0", 8);
  await page.locator(".chart").focus();
  await app.keys("ArrowRight ArrowRight Enter");
  await expect(marked(page)).toHaveText(["You say"]);
  const market = await app.download(() => app.button("Whole matrix as Matrix Market").click());
  expect(market.text).toContain("symmetric\n7 7 7\n2 1 1\n");

  await open(page, "Co-occurrence", "Vocabulary");
  await expect(page.locator(".ids small")).toHaveText([..."01234156"]);
  await open(page, "Co-occurrence", "Word map");
  await expect(page.locator(".chart circle")).toHaveCount(7);
  // The first letter brings more fields, which must not take the focus.
  await open(page, "Co-occurrence", "Collocations");
  await field(page, "Word").focus();
  await page.keyboard.type("say");
  await expect(field(page, "Word")).toHaveValue("say");
  await open(page, "Co-occurrence", "Similar words");
  await field(page, "Word").fill("you");
  await choose(page, "Values", "Count");
  await expectCounts(page, "goodbye 0.707, i 0.707, hello 0.707");
  await app.button("Add these to a word list").click();
  await addToList(app, "goodbye");
});

test("WordNet needs no documents, and is reached from the editor", async ({ app, page }) => {
  const pieces = [];
  page.on("request", (request) => request.url().includes("/wordnet/") && pieces.push(request.url()));
  await app.go("Explore");
  await open(page, "WordNet");
  await page.getByLabel("Look up a word").fill("Japan");
  await expect(page.locator(".senses li")).toHaveCount(5);
  await expect(page.locator(".senses li").nth(1)).toContainText("JapanNipponNihon");
  expect(pieces.length).toBeLessThan(2);
  await app.button("archipelago").click();
  await expect(page.getByLabel("Look up a word")).toHaveValue("archipelago");

  await app.addText("Gave up is what they did.");
  await app.keys("Home Shift+ArrowRight k");
  await expect(app.dialog.locator(".senses h2")).toHaveText("give up verb");
  await app.dialog.getByRole("button", { name: "Synonyms: add to a word list" }).first().click();
  await addToList(app, "forfeit");
});

test("Japanese is counted by base form, without its particles", async ({ app, page }) => {
  await app.analyse("船が港に着いた。大きな船も港に着きます。");
  await app.go("Explore");
  await expectCounts(page, "船 2, 港 2, 着く 2, 大きな 1");
  await app.button("着く").click();
  await expect(marked(page)).toHaveText(["着い", "着き"]);
});
