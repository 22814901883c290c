// Files in, through the preview, and out, through the Export dialog.

import { mkdir, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "./page.mjs";

const CONLL = "Mia NNP I-PER\nLee NNP I-PER\nran VBD O\n\nOslo NNP I-LOC\nwon VBD O\n";

const jsonl = (...records) => records.map((record) => JSON.stringify(record)).join("\n");

const pick = (app, label, option) => app.dialog.getByLabel(label, { exact: true }).selectOption({ label: option });

const chosen = (app, label) => app.dialog.getByLabel(label, { exact: true }).locator("option:checked");

async function accept(app) {
  await app.dialog.getByRole("button", { name: /^Import/ }).click();
  await expect(app.card).toBeVisible();
}

const download = (app) => app.download(() => app.button("Download", app.dialog).click());

test.describe("import", () => {
  test("shows what it took, and brings gold labels in as confirmed", async ({ app }) => {
    await app.choose({ "news.txt.gz": gzipSync(CONLL) });
    await expect(chosen(app, "Format")).toHaveText("CoNLL columns");
    await expect(chosen(app, "Tag scheme")).toHaveText("IO");
    await expect(chosen(app, "Language")).toHaveText("English");
    await expect(chosen(app, "Column 3")).toHaveText("Entity");
    await expect(app.dialog).toContainText("Entities: 2 sentences confirmed");
    await expect(app.dialog.locator("mark").first()).toHaveText("Mia LeePER");
    await accept(app);
    await app.reload();
    expect(await app.export()).toBe("Mia B-PER\nLee I-PER\nran O\n\nOslo B-LOC\nwon O\n\n");
  });

  test("follows the user's choices", async ({ app }) => {
    await app.choose({ "news.conll": CONLL });
    await pick(app, "Column 3", "Chunk");
    await expect(app.dialog).toContainText("Chunks: 2 sentences confirmed");
    await pick(app, "Column 1", "Not read");
    await expect(app.dialog).toContainText("One column must be the word");
    await expect(app.button("Import", app.dialog)).toBeDisabled();
    await pick(app, "Column 1", "Word");
    await app.dialog.getByLabel("Take the labels as confirmed").uncheck();
    await expect(app.dialog).toContainText("Chunks: 2 sentences with suggestions");
    await pick(app, "Format", "Plain text");
    await pick(app, "A document is", "A paragraph");
    await expect(app.dialog).toContainText("2 documents");
  });

  test("names bad records and goes on without them, or stores nothing", async ({ app, page }) => {
    const good = { text: "Mia ran", label: [[0, 3, "PER"]] };
    const files = { "a.jsonl": jsonl(good, { text: "Tom", label: [[0, 9, "PER"]] }) };
    await app.choose(files);
    await expect(app.dialog.getByRole("alert")).toContainText("a.jsonl, line 2: The “PER” span 0–9 runs past the text");
    await app.button("Cancel").click();
    await expect(page.locator("h1")).toHaveText("Turn text into training data");
    await app.choose(files);
    await app.button("Import without 1 bad record").click();
    await app.expectTags("Mia/B-PER");
    await expect(app.toast).toContainText("Added 1 document, without 1 bad record");
  });

  test("offers another encoding, and never shows garbled text", async ({ app }) => {
    await app.choose({ "kyoto.txt": [0x8b, 0x9e, 0x93, 0x73, 0x82, 0xd6] });
    await expect(app.dialog).toContainText("not valid UTF-8");
    await expect(app.dialog).not.toContainText("\ufffd");
    await pick(app, "Encoding", "Japanese (Shift_JIS)");
    await expect(app.dialog).toContainText("京都へ");
    await expect(chosen(app, "Language")).toHaveText("Japanese");
    await accept(app);
  });

  test("asks what offsets count where the words fit both", async ({ app }) => {
    await app.choose({ "a.jsonl": jsonl({ text: "🎉🎉🎉🎉 Mia Tom", label: [[9, 12, "PER"]] }) });
    await expect(app.button("Import", app.dialog)).toBeDisabled();
    await pick(app, "Offsets count", "UTF-16 units");
    await expect(app.dialog.locator("mark")).toHaveText("MiaPER");
  });

  test("takes a table's text and class from the chosen columns", async ({ app }) => {
    await app.choose({ "a.csv": "stars;quote;text\r\n5;Very good.;x\r\n1;Poor.;y\r\n" });
    await pick(app, "Text column", "quote");
    await pick(app, "Class", "Column “stars”");
    await expect(app.dialog).toContainText("Classes: 2 documents");
    await accept(app);
    await app.button("Export").click();
    await pick(app, "Format", "doccano JSONL");
    await pick(app, "Layer", "Classes only");
    expect((await download(app)).text).toBe(`${jsonl({ text: "Very good.", label: ["5"] }, { text: "Poor.", label: ["1"] })}\n`);
  });

  test("takes a chosen or dropped folder, with a class a folder", async ({ app, page }, info) => {
    for (const name of ["good", "bad"]) {
      await mkdir(info.outputPath("reviews", name), { recursive: true });
      await writeFile(info.outputPath("reviews", name, "1.txt"), `It was ${name}.`);
    }
    const expectBoth = async () => {
      await expect(chosen(app, "Class")).toHaveText("The folder's name");
      await expect(app.dialog.locator(".glimpses strong")).toHaveText([/good|bad/, /good|bad/]);
      await app.button("Cancel").click();
    };
    await page.getByLabel("Choose a folder").setInputFiles(info.outputPath("reviews"));
    await expectBoth();
    const browser = await page.context().newCDPSession(page);
    const data = { items: [], files: [info.outputPath("reviews")], dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await browser.send("Input.dispatchDragEvent", { type, x: 60, y: 300, data });
    }
    await expectBoth();
  });
});

test.describe("export", () => {
  test("shows the file's start, and says what the format cannot hold", async ({ app }) => {
    await app.choose({ "a.jsonl": jsonl({ text: "Bank of Oslo 🎉 Mia", label: [[0, 12, "ORG"], [8, 12, "LOC"], [15, 18, "PER"]] }) });
    await accept(app);
    await app.button("Export").click();
    await expect(app.dialog).toContainText("1 nested or overlapping span left out");
    await pick(app, "Tag scheme", "BIOES");
    await expect(app.dialog.getByLabel("Preview")).toContainText("Oslo E-ORG");
    await app.dialog.getByText("Labels: 3 of 3").click();
    await app.dialog.getByLabel("ORG", { exact: true }).uncheck();
    await expect(app.dialog.getByLabel("Preview")).toContainText("Oslo S-LOC");
    await pick(app, "Format", "doccano JSONL");
    await pick(app, "Offsets count", "UTF-16 units, for doccano itself");
    const file = await download(app);
    expect(file.name).toMatch(/\.jsonl$/);
    expect(JSON.parse(file.text).label).toEqual([[8, 12, "LOC"], [16, 19, "PER"]]);
  });

  test("gives a partly confirmed document as its confirmed stretch, or marks the rest", async ({ app }) => {
    await app.analyse();
    await app.keys("Enter");
    await app.button("Export").click();
    await pick(app, "Format", "Prodigy JSONL");
    await expect(app.dialog).toContainText("1 sentence will be exported");
    await app.dialog.getByLabel("marked as not annotated").check();
    const records = (await download(app)).text.trim().split("\n").map((line) => JSON.parse(line));
    expect(records.map((record) => [record.text.slice(0, 8), record.answer, "spans" in record])).toEqual([
      ["Ines Var", "accept", true],
      ["The Oslo", undefined, false],
    ]);
  });

  test("splits by document into a zip, which imports again with its relations", async ({ app }) => {
    const entities = [{ id: 1, label: "PER", start_offset: 0, end_offset: 3 }, { id: 2, label: "LOC", start_offset: 7, end_offset: 11 }];
    const record = { text: "Mia in Oslo", entities, relations: [{ from_id: 1, to_id: 2, type: "in" }] };
    await app.choose({ "a.jsonl": jsonl(...Array(10).fill(record)) });
    await accept(app);
    await app.button("Export").click();
    await expect(app.dialog).toContainText("10 relations left out");
    await pick(app, "Format", "brat standoff");
    await app.dialog.getByLabel("Split into").check();
    await expect(app.dialog).toContainText("train: 8 documents");
    const file = await download(app);
    await app.go("Documents");
    await app.choose({ [file.name]: file.buffer });
    await expect(app.dialog).toContainText("brat standoff (10 files)");
    await expect(app.dialog).toContainText("Relations: 10 sentences confirmed");
  });
});

test("the export dialog offers the whole project, which restores", async ({ app }) => {
  await app.analyse();
  await app.button("Export").click();
  await app.dialog.getByLabel("Format").selectOption("Tagloom project");
  const { name, buffer } = await app.download(() => app.button("Download", app.dialog).click());
  await app.go("Documents");
  await app.choose({ [name]: buffer });
  await expect(app.toast).toContainText("Restored 1 project.");
});
