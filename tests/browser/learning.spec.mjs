// The model that learns from each confirmation, as the editor shows it.

import { POS, expect, test } from "./page.mjs";

const SHIPS = [
  "The tanker Grey Petrel left Oslo in a storm.",
  "The tanker Arctic Tern left Lima at dawn.",
  "Nobody aboard the tanker Silver Gull was hurt.",
  "The crew went home.",
  "The tanker Black Swan left Madrid without cargo.",
  "Divers later found the Grey Petrel near Genoa.",
].join(" ");

/** Labels the two words from the given one on, inventing the label if need be. */
async function labelShip(app, first, second) {
  await expect(app.word(first)).toBeVisible();
  const words = (await app.words()).split(" ");
  await app.keys([...Array(words.indexOf(first)).fill("ArrowRight"), "Shift+ArrowRight", "l"].join(" "));
  await app.enter("VESSEL");
  await expect.poll(() => app.tags()).toContain(`${first}/B-VESSEL ${second}/I-VESSEL`);
}

async function teachThreeShips(app) {
  await app.analyse(SHIPS);
  for (const [first, second] of [["Grey", "Petrel"], ["Arctic", "Tern"], ["Silver", "Gull"]]) {
    await labelShip(app, first, second);
    await app.keys("Enter");
  }
  await expect(app.page.locator(".model")).toContainText("last 3 sentences");
}

test("an invented label is suggested on a name that was never labelled", async ({ app, page }) => {
  await teachThreeShips(app);
  await app.keys("ArrowDown");
  await app.expectTags("Black/B-VESSEL Swan/I-VESSEL Madrid/B-GPE");
  await expect(app.card).toContainText("These are suggestions");
  await expect(page.locator(".model").getByRole("button", { name: /VESSEL/ })).toBeVisible();

  const model = await app.download(() => app.button("Download the model").click());
  expect([model.name, model.text.slice(0, 8)]).toEqual(["My-project-Entities.model", "TGLM-MOD"]);

  // Suggestions are saved, and are no step of undo.
  await app.keys("Control+z");
  await app.expectSentence(3);
  await app.keys("Control+Shift+z ArrowDown");
  await app.reload();
  await app.expectTags("Black/B-VESSEL Swan/I-VESSEL Madrid/B-GPE");
  await expect(page.locator(".model")).toContainText("last 3 sentences");
});

test("a sentence is not refreshed after a key in it, and Enter confirms what was shown", async ({ app, page }) => {
  // The worker's answers are held back until the test lets them go.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    globalThis.held = [];
    Worker.prototype.postMessage = function (message) {
      if (message[1].Consult && globalThis.held) globalThis.held.push(() => post.call(this, message));
      else post.call(this, message);
    };
  });
  await app.analyse("She took aspirin for it. He sells aspirin too. They make aspirin here.");
  await app.keys("ArrowRight ArrowRight l");
  await app.enter("DRUG");
  await app.keys("Enter Home");
  await expect.poll(() => page.evaluate(() => globalThis.held.length)).toBe(1);
  await page.evaluate(() => {
    globalThis.held.pop()();
    globalThis.held = null;
  });
  await expect(page.locator("#sentences")).toContainText(/make\s*aspirin\s*DRUG/);
  await app.expectTags("");
  await app.keys("Enter");
  expect(await app.export()).toContain("sells O\naspirin O\n");
});

test("a rejected suggestion stays away, and parts of speech are learned too", async ({ app, page }) => {
  await app.analyse("Mia Lund saw Oslo. Tom Berg saw Lima. Ana Ruiz saw Perth.");
  await app.keys("ArrowDown n Backspace ArrowUp Enter");
  await expect(page.locator(".model")).toContainText("last sentence");
  await app.expectTags("Lima/B-GPE");

  await app.keys("ArrowUp c c ArrowRight ArrowRight l");
  await app.enter("SEEING");
  await app.keys("Enter");
  await expect.poll(() => app.tags(POS)).toContain("saw/SEEING");
});

test("a phrase's other occurrences are labelled in one step, in any document", async ({ app }) => {
  await app.analyse("A yard bought the Grey Petrel. The Grey Petrels are birds. A grey petrel flew by.");
  await app.addText(SHIPS);
  await labelShip(app, "Grey", "Petrel");
  await expect(app.card).toContainText("“Grey Petrel” occurs 2 more times.");
  await app.keys("a");
  await expect(app.dialog.getByRole("listitem")).toHaveCount(2);
  await app.dialog.getByLabel("Place 2").uncheck();
  await app.button("Label 1 place").click();
  await expect(app.card).toContainText("occurs once more");
  await app.keys("Control+z");
  await expect(app.card).toContainText("occurs 2 more times");
  await app.keys("a");
  await expect(app.button("Label 2 places")).toBeFocused();
  await app.keys("Enter");
  await expect(app.toast).toContainText("Changed 2 sentences");
  await app.reload();
  await app.keys("ArrowUp ArrowUp ArrowUp");
  await app.expectTags("Grey/B-VESSEL Petrel/I-VESSEL");
});

test("most useful next goes to the sentence that the model is unsure of", async ({ app }) => {
  await app.analyse("It rained. It was cold. We went in. We sat down. Zorvex, Quill Nine and Halden Blue met Orsa. We slept.");
  await app.menu("Order Reading order", "Most useful next");
  await expect(app.button("Order Most useful next")).toBeVisible();
  // Until the model has chosen, Enter goes to the next sentence.
  await expect(async () => {
    await app.keys("Control+z Enter");
    await expect(app.card).toHaveAttribute("aria-label", "Sentence 5", { timeout: 500 });
  }).toPass();
});
