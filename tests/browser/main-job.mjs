// The main job: paste, see it analysed, correct, reload, export.

import { CHUNK, POS, expect } from "./page.mjs";

export async function mainJob(app, article) {
  const { page } = app;
  await app.analyse(article);
  await expect(app.card.locator("svg text", { hasText: /^NP$/ }).first()).toBeVisible();
  expect(await app.tags(CHUNK)).toContain("/B-NP");
  expect(await app.tags(POS)).toContain("/NN");

  await app.go("Explore");
  await expect(page.locator(".chart svg rect[fill='#7B88E4']")).toHaveCount(20);
  await app.go("Annotate");

  await app.keys("ArrowDown");
  await app.button("+ New label").click();
  await app.enter("FIXED");
  const [first, second] = (await app.words()).split(" ");
  await app.keys("Shift+ArrowRight 9");
  await expect.poll(() => app.tags()).toContain(`${first}/B-FIXED ${second}/I-FIXED`);
  await app.keys("Enter");
  await app.expectSentence(3);

  await app.reload();
  await app.expectSentence(3);
  const rows = (await app.export()).split("\n").map((row) => row.split(/\s/));
  expect(rows.slice(0, 2)).toEqual([[first, "B-FIXED"], [second, "I-FIXED"]]);
  // One sentence, its blank line, and the end of the file.
  expect(rows.filter(([word]) => word === "")).toHaveLength(2);
}
