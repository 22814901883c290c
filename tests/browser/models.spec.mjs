// The Models screen: training, comparing, inspecting, keeping and applying.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { POS, expect, test } from "./page.mjs";

const form = (app) => app.page.getByRole("form", { name: "Train a model" });
const pick = (app, label, option) => form(app).getByLabel(label, { exact: true }).selectOption({ label: option });
const rows = (app) => app.page.locator(".runs tbody tr");
const panel = (app) => app.page.getByRole("tabpanel");
const tab = (app, name) => app.page.getByRole("tab", { name }).click();

/** Trains, and gives the new model's accuracy, precision, recall and F1. */
async function train(app, method) {
  if (method) await pick(app, "Method", method);
  const before = await rows(app).count();
  await app.button("Train").click();
  await expect(rows(app)).toHaveCount(before + 1, { timeout: 150_000 });
  return (await rows(app).last().locator("td").allTextContents()).slice(0, 4).map(Number);
}

async function openSample(app, name, supply) {
  await app.go("Models");
  await app.button(name, app.page.locator(".empty")).click();
  await expect(form(app)).toContainText(`${supply} to learn from`);
}

test("on Brown's news the CRF beats Brill, who beats a backoff chain, and it is applied", async ({ app, page }, info) => {
  const archive = "../shared/data/brown/brown.tar.gz";
  test.skip(!existsSync(archive) && !process.env.TAGLOOM_REQUIRE_SHARED, `skipped: no ${archive}`);
  test.slow();
  mkdirSync(info.outputDir, { recursive: true });
  execFileSync("tar", ["-xzf", archive, "-C", info.outputDir]);
  const news = readdirSync(info.outputPath("brown")).filter((name) => /^ca\d\d$/.test(name));
  await page.locator("input[type=file]").first().setInputFiles(news.map((name) => info.outputPath("brown", name)));
  await app.dialog.getByRole("button", { name: /^Import/ }).click();
  await expect(app.card).toBeVisible();
  await app.addText("The jury said that it would meet on Friday.");

  await app.go("Models");
  await expect(form(app)).toContainText("4,623 sentences to learn from");
  const [chain] = await train(app, "Backoff chain");
  // NLTK's figure for this chain and split.
  expect(chain).toBe(84.52);
  const [brill] = await train(app, "Brill");
  await pick(app, "Method", "CRF");
  await form(app).getByLabel("Passes").fill("2");
  const [crf] = await train(app);
  expect(brill).toBeGreaterThan(chain + 0.5);
  expect(crf).toBeGreaterThan(brill + 5);
  await expect(page.locator(".results > .figure svg")).toContainText("Brill");

  await app.button("Apply").click();
  await expect(app.toast).toContainText("1 sentence");
  await app.go("Annotate");
  await app.expectTags("The/at jury/nn said/vbd that/cs it/pps would/md meet/vb on/in Friday/nr ./.", POS);
});

test("every tagger trains on the sample, and shows what it learned", async ({ app }) => {
  await openSample(app, "Tagged news", "170 sentences");
  await pick(app, "Learn", "Parts of speech");
  for (const [method, least, insight] of [
    ["Backoff chain", 75, "Unigram"],
    ["Naive Bayes", 70, /Last .*letter/],
    ["Consecutive", 70, /\d : 1/],
    ["Decision tree", 60, "Ends in"],
    ["Averaged perceptron", 80, "suffix3[0]"],
    ["Live model", 90, "only as hashes"],
    ["CRF", 90, "one tag following another"],
  ]) {
    expect((await train(app, method))[0], method).toBeGreaterThan(least);
    await tab(app, "What it learned");
    await expect(panel(app)).toContainText(insight);
  }

  await pick(app, "Method", "Brill");
  await pick(app, "First tagger", "Regexp");
  await pick(app, "Backoff 1", "Default");
  await train(app);
  await expect(panel(app)).toContainText("2. NN->DT if Word:the@[0]");

  await form(app).getByLabel("Patterns").fill(".*s$ NNS\n(ed VBD");
  await app.button("Train").click();
  await expect(form(app).getByRole("alert")).toContainText("line 2: unclosed group");
});

test("a cell of the confusion matrix opens its sentences, and is still open on coming back", async ({ app, page }) => {
  await openSample(app, "Tagged news", "170 sentences");
  await pick(app, "Learn", "Chunks");
  await pick(app, "Test on", "All, by cross-validation");
  expect((await train(app))[3]).toBeGreaterThan(80);
  await expect(panel(app)).toContainText("By fold:");

  await tab(app, "Confusions");
  await panel(app).getByRole("group", { name: "Commonest mistakes" }).getByRole("button").nth(1).click();
  const excerpt = page.locator(".excerpt").first();
  await expect(panel(app).locator("[aria-pressed=true]")).toHaveCount(1);
  const [heading, marked] = [await panel(app).locator("h3").textContent(), await excerpt.locator("b").textContent()];
  await excerpt.click();
  await expect.poll(() => app.words()).toContain(marked);
  await app.go("Models");
  await expect(panel(app).locator("h3")).toHaveText(heading);
});

test("a CRF with edited templates shows a token's features", async ({ app }) => {
  await openSample(app, "Tagged news", "170 sentences");
  await pick(app, "Learn", "Entities");
  await pick(app, "Method", "CRF");
  await form(app).getByLabel("Templates").fill("w[-1]|w[0]\npos[0] w[-1");
  await app.button("Train").click();
  await expect(form(app).getByRole("alert")).toContainText("line 2");
  await form(app).getByLabel("Templates").fill("w[-1]|w[0]\npos[0] w[-1]");
  await train(app);

  await tab(app, "Try it");
  await panel(app).getByLabel("Type some text").fill("They met in Lisbon.");
  await panel(app).getByRole("button", { name: /^Lisbon/ }).click();
  await expect(panel(app).locator("tbody td:nth-child(2)")).toHaveText(["in|Lisbon", "NNP", "in"]);
});

test("a model is named, kept, downloaded, deleted and loaded again", async ({ app, page }) => {
  await openSample(app, "Single words", "190 documents");
  await train(app, "Decision tree");
  await app.button("Rename").click();
  await app.enter("Endings");
  await app.reload();
  await expect(rows(app)).toContainText(["Endings"]);

  const file = await app.download(() => app.button("Download").click());
  expect(file.name).toBe("Endings.model");
  await app.button("Delete").click();
  await expect(rows(app)).toHaveCount(0);
  await app.button("Undo").click();
  await expect(rows(app)).toHaveCount(1);

  const chooser = page.getByLabel("Load a model");
  await app.choose({ "cut.model": file.buffer.subarray(0, 40) }, chooser);
  await expect(app.toast).toContainText("cut.model: this model file is damaged");
  await app.choose({ [file.name]: file.buffer }, chooser);
  await expect(rows(app).last()).toContainText("Endings (2)");
  await app.button("Score on this project").click();
  await expect(panel(app)).toContainText("of 190 documents");
  await tab(app, "Try it");
  await panel(app).getByRole("textbox").fill("grimly\n\nharmful");
  await expect(panel(app).locator("tbody td:nth-child(2)")).toHaveText(["adverb", "adjective"]);
});

test("a classifier suggests classes, which count only once they are accepted", async ({ app, page }) => {
  await openSample(app, "Café reviews", "80 documents");
  expect((await train(app))[0]).toBeGreaterThan(70);
  await app.button("Apply").click();
  await expect(app.toast).toContainText("4 documents");
  await expect(form(app)).toContainText("80 documents to learn from");

  await app.go("Documents");
  await page.getByLabel("Select all").check();
  await app.button("Accept suggested classes").click();
  await app.go("Models");
  await expect(form(app)).toContainText("84 documents to learn from");
});

test("with 200 classes, long tables come in parts and the matrix has the most confused", async ({ app }) => {
  // Only the last 20 classes have no word of their own.
  const line = (_, at) => JSON.stringify({ text: `Word ${at % 200 < 180 ? `w${at % 200}` : "any"}`, label: [`c${at % 200}`] });
  await app.choose({ "many.jsonl": Array.from({ length: 1000 }, line).join("\n") });
  await app.dialog.getByRole("button", { name: /^Import/ }).click();
  await expect(app.card).toBeVisible();
  await app.go("Models");
  await pick(app, "Learn", "Classes of documents or words");
  await pick(app, "Test on", "The last part");
  await form(app).getByLabel("Percent").fill("20");
  expect((await train(app))[0]).toBe(90.5);
  await expect(panel(app).locator("tbody tr")).toHaveCount(100);
  await app.button("Show more").click();
  await expect(panel(app).locator("tbody tr")).toHaveCount(200);
  await tab(app, "Confusions");
  await expect(panel(app)).toContainText("These 16 of the 200 labels");
  await expect(panel(app).locator(".excerpt")).toContainText(["Word any"]);
});

test("training can be cancelled, and leaves no model", async ({ app }) => {
  await openSample(app, "Tagged news", "170 sentences");
  await pick(app, "Method", "CRF");
  await form(app).getByLabel("Passes").fill("10000");
  await app.button("Train").click();
  await expect(app.dialog.locator("progress[value]")).toBeVisible();
  await app.button("Cancel", app.dialog).click();
  await expect(app.dialog).toBeHidden();
  await train(app, "Backoff chain");
  await expect(rows(app)).toHaveCount(1);
});
