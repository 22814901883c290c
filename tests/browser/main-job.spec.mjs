// What a first visit does.

import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { mainJob } from "./main-job.mjs";
import { TEXT, expect, test } from "./page.mjs";

test("a fix reaches the exported file", async ({ app }) => {
  await mainJob(app, readFileSync("assets/samples/shipping-news.txt", "utf8"));
});

test("the same on a real article", async ({ app }) => {
  const path = "../shared/data/raw-wikinews/wikinews_2020.csv.gz";
  test.skip(!existsSync(path) && !process.env.TAGLOOM_REQUIRE_SHARED, `skipped: no ${path}`);
  const quoted = gunzipSync(readFileSync(path)).toString().match(/"(?:[^"]|"")*"/g);
  await mainJob(app, quoted.find((field) => field.length > 2000).slice(1, -1).replaceAll('""', '"'));
});

test("a sample opens with people and places suggested", async ({ app }) => {
  await app.button("Shipping news").click();
  await expect.poll(() => app.tags()).toContain("March/B-DATE 2019/I-DATE");
  await expect(app.page.locator("mark.suggested", { hasText: "Norway" })).toContainText("GPE");
});

test("the tree follows edits, shows either layer or both, and saves three ways", async ({ app }) => {
  await app.startBlank();
  const nodes = app.card.locator("svg text");
  await app.keys("Shift+ArrowRight 1");
  await expect(nodes.getByText("PERSON")).toHaveCount(0);
  await app.menu("Tree", "Entities");
  await expect(nodes).toHaveText(["PERSON", "S"]);
  await app.keys("2");
  await expect(nodes).toHaveText(["ORG", "S"]);
  await app.menu("Tree", "Both");
  await expect(nodes.getByText("VP")).toBeVisible();

  const brackets = await app.download(() => app.menu("Tree", "Save as bracketed text"));
  expect(brackets.text).toMatch(/^\(S \(NP \(ORG Ines\/NNP Varga\/NNP\)\) \(VP sold\/VBD\)/);
  const svg = await app.download(() => app.menu("Tree", "Save as SVG"));
  expect(svg.text).toMatch(/^<svg .*>ORG<.*>Varga<.*<\/svg>$/);
  const png = await app.download(() => app.menu("Tree", "Save as PNG"));
  expect([png.name, png.buffer.toString("latin1", 1, 4)]).toEqual(["tree-1.png", "PNG"]);
});

test("a long sentence wraps inside a narrow window", async ({ app, page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await app.analyse(`${"The old ship and the new crew of the fleet, ".repeat(8)}all sailed.`);
  const rights = await app.card.locator(".word").evaluateAll((words) => words.map((word) => word.getBoundingClientRect().right));
  expect(rights).toHaveLength(91);
  expect(Math.max(...rights)).toBeLessThan(400);
});

test("the chart has a top N, a running total and stop words", async ({ app, page }) => {
  await app.analyse("The tide and the wind and the tide. The TIDE turned, wind or not.");
  await app.go("Explore");
  const bars = async () => (await page.locator(".chart text:is([text-anchor=end], [text-anchor=start])").allTextContents()).map((text) => text.trim()).join(" ");
  await expect.poll(bars).toBe("tide 3 wind 2 turned 1");
  await page.getByLabel("Cumulative").check();
  await expect.poll(bars).toBe("tide 3 wind 5 turned 6");
  await page.getByLabel("Include stop words").check();
  await page.getByLabel("Top", { exact: true }).fill("2");
  await expect.poll(bars).toBe("the 4 tide 7");
});

test.describe("export", () => {
  test("says why it would be empty, and counts what is not confirmed", async ({ app }) => {
    await app.analyse();
    await app.keys("Home 5");
    await app.button("Export").click();
    await expect(app.dialog).toContainText("Nothing to export yet");
    await expect(app.dialog).toContainText("1 edited but not confirmed, 2 with only suggestions");
    await expect(app.button("Download")).toBeDisabled();
    await app.dialog.getByLabel("Include unconfirmed").check();
    await app.dialog.getByLabel("Add chunks").check();
    await expect(app.dialog).toContainText("3 sentences will be exported");
    await expect(app.dialog).toContainText("Chunks: 3 with only suggestions");
  });

  test("takes the active layer, and other layers on request", async ({ app }) => {
    await app.analyse();
    await app.button("Chunks").click();
    await app.keys("Enter");
    expect(await app.export()).toMatch(/^Ines\sB-NP\nVarga\sI-NP\n/);
    expect(await app.export("Add entities", "Add parts of speech")).toMatch(/^Ines\sNNP\sB-NP\s(B-\w+|O)\n/);
  });

  test("starts from the format of the last download", async ({ app }) => {
    await app.analyse();
    await app.keys("Enter");
    await app.button("Export").click();
    await app.dialog.getByLabel("Format").selectOption("spaCy DocBin");
    await app.download(() => app.button("Download").click());
    await app.reload();
    await app.button("Export").click();
    await expect(app.dialog).toContainText("spacy train");
  });

  test("does not pass off a label that was added later as absent", async ({ app }) => {
    await app.analyse();
    await app.keys("Enter l");
    await app.enter("VESSEL");
    await app.keys("Enter");
    await app.button("Export").click();
    await expect(app.dialog).toContainText("1 sentence will be exported");
    await expect(app.dialog).toContainText("1 confirmed before VESSEL was added");
    await app.button("VESSEL does not occur in them").click();
    await expect(app.dialog).toContainText("2 sentences will be exported");
  });
});

test("bad input gets a message, and costs nothing that was stored", async ({ app, page }) => {
  await app.startBlank();
  await app.keys("1");
  await page.getByRole("link", { name: "Tagloom" }).click();
  const box = page.locator("textarea");
  const refused = async (message) => {
    await expect(page.getByRole("alert").filter({ hasText: message })).toBeVisible();
    await app.keys("Escape");
    await page.reload();
    // A drop before the page has started would reach nothing.
    await expect(box).toBeVisible();
  };
  for (const text of ["", " \n\t "]) {
    await box.fill(text);
    await app.keys("Control+Enter");
    await refused("no text");
  }
  await app.choose({ "empty.txt": "" });
  await refused(/empty/);
  await app.choose({ "photo.txt": [0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 0xff, 0] });
  await refused(/binary|not text/);
  await app.drop("huge.txt", "A word. ", 2_200_000);
  await refused("16 MB");
  await app.drop("enormous.txt", "A word. ", 17_000_000);
  await refused("128 MB");

  await app.go("Annotate");
  await app.expectTags("Ines/B-PERSON");
  expect(await app.words()).toBe(TEXT.split(".")[0] + " .");
});
