// Labels, documents, projects and backups.

import { App, expect, test } from "./page.mjs";

test("a label is merged and deleted in every document, and undo brings it back", async ({ app, page }) => {
  await app.startBlank();
  await app.keys("1");
  await app.addText("Another text.");
  await app.button("Edit PERSON").click();
  await app.dialog.getByLabel("Merge into").selectOption("ORG");
  await app.button("Merge").click();
  await page.locator("#sentences").focus();
  await app.keys("ArrowUp ArrowUp ArrowUp");
  await app.expectTags("Ines/B-ORG");
  await app.button("Edit ORG").click();
  await app.button("Delete label").click();
  await app.expectTags("");
  await app.keys("Control+z Control+z ArrowUp ArrowUp ArrowUp");
  await app.expectTags("Ines/B-PERSON");
});

test("a name that is taken is refused", async ({ app }) => {
  await app.analyse();
  await app.button("+ New label").click();
  await app.enter("ORG");
  await expect(app.dialog).toContainText("already a label called ORG");
});

test("documents are searched, renamed, deleted and restored", async ({ app, page }) => {
  await app.analyse();
  await app.addText("The tide turned. A petrel flew by.");
  await app.keys("g");
  await app.enter("ask about tides");
  await app.keys("/");
  await page.keyboard.type("PETREL");
  await expect(page.locator(".hits b")).toHaveText(["Petrel", "Petrel", "petrel"]);
  await page.locator(".hits button").nth(1).click();
  await app.expectSentence(3);

  await app.go("Documents");
  await page.getByLabel("Look in").selectOption("Flagged");
  await expect(page.locator(".hits li")).toHaveText(/The tide turned.*ask about tides/);
  await page.getByLabel("Look in").selectOption("All sentences");
  const documents = page.locator(".document");
  await documents.last().getByTitle("Rename").click();
  await app.enter("Tides");
  await app.button("Delete Tides").click();
  await expect(documents).toHaveCount(1);
  await app.button("Undo", app.toast).click();
  await expect(documents).toHaveCount(2);

  await page.getByLabel("Select all").check();
  await app.button("Delete").click();
  await app.reload();
  await app.button("Restore Tides").click();
  await app.button("Empty the bin").click();
  await app.button("Delete for good").click();
  await app.reload();
  await expect(documents).toHaveText([/Tides/]);
  await expect(page.locator(".bin")).toHaveCount(0);
});

test("projects are kept apart, and a deleted one comes back", async ({ app, page }) => {
  await app.startBlank();
  await app.keys("1");
  await app.menu("My project", "New project");
  await app.enter("Second");
  await app.analyse("Other words.");
  await app.menu("Second", "My project");
  await app.expectTags("Ines/B-PERSON");
  await app.go("Documents");
  await app.button("Delete the project My project").click();
  await expect(page.locator("h1")).toHaveText("Second");
  await app.button("Undo", app.toast).click();
  await expect(page.locator("h1")).toHaveText("My project");
});

test("one backup file restores every project in another browser", async ({ app, browser, baseURL }) => {
  await app.startBlank();
  await app.keys("l");
  await app.enter("CAPTAIN");
  await app.keys("Enter");
  const exported = await app.export();
  await app.menu("My project", "New project");
  await app.enter("Second");
  await app.analyse("Other words.");
  await app.menu("Second", "My project");
  await expect(app.card).toContainText("buyer");
  const backup = await app.download(() => app.menu("My project", "Back up everything"));

  const other = new App(await (await browser.newContext({ baseURL })).newPage());
  await other.page.goto("./");
  await other.choose({ "cut.tagloom": backup.buffer.subarray(0, -9) });
  await expect(other.toast).toContainText("damaged or cut short");
  await other.choose({ [backup.name]: backup.buffer });
  await expect(other.page.locator(".projects li")).toHaveCount(2);
  expect(await other.export()).toBe(exported);
  await other.choose({ [backup.name]: backup.buffer });
  await expect(other.page.locator("h1")).toHaveText("My project (restored)");
});

test("a backup is prompted after many edits", async ({ app, page }) => {
  await app.startBlank();
  for (let edit = 0; edit < 150; edit++) await app.keys("1 2");
  await expect(page.locator(".banners")).toContainText("not in any backup");
  await app.download(() => app.button("Back up now").click());
  await expect(page.locator(".banners")).toBeEmpty();
});

test("markup in text, labels, notes and names stays text", async ({ app, page }) => {
  const markup = `<img/src=x/onerror=alert(1)>&amp;"'</text>`;
  page.on("dialog", () => expect("an alert").toBe("none"));
  await app.analyse(`See ${markup} <b>now</b>\u0007.`);
  await app.keys("f a z Escape l");
  await app.enter(markup);
  await app.keys("g");
  await app.enter(markup);
  await app.keys("d");
  await app.enter(markup);
  await app.menu("Tree", "Both");
  await expect(app.card.locator("svg text", { hasText: markup })).toHaveCount(1);
  const { text } = await app.download(() => app.menu("Tree", "Save as SVG"));
  const parsed = await page.evaluate((svg) => {
    const file = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [file.querySelectorAll("parsererror, img").length, file.documentElement.textContent];
  }, text);
  expect(parsed).toEqual([0, expect.stringContaining(markup)]);

  await app.menu("My project", "Rename this project");
  await app.enter(`../${markup}`);
  for (const screen of ["Explore", "Documents"]) {
    await app.go(screen);
    await expect(page.locator(".chart svg, .document").first()).toBeVisible();
    await expect(page.locator("#app img")).toHaveCount(0);
  }
  expect((await app.download(() => app.button("Download this project").click())).name).toMatch(/^[\w-]+\.tagloom$/);
  await app.choose({ "<img src=x onerror=alert(2)>.txt": "Some more text." });
  await expect(page.locator("h1")).toContainText("<img src=x onerror=alert(2)>");
});

test("an action too large to do at once is saved and undone whole", async ({ app, page }) => {
  await app.choose({ "many.jsonl": '{"text": "Ines Varga sailed."}\n'.repeat(6000) });
  await app.dialog.getByRole("button", { name: /^Import/ }).click();
  await expect(app.card).toBeVisible();
  await app.go("Documents");
  const deleteAll = async () => {
    await page.getByLabel("Select all").check();
    await app.button("Delete").click();
    await expect(page.getByText("5,992 more documents")).toBeVisible();
    await expect(app.dialog).toBeHidden();
  };
  await deleteAll();
  await app.keys("Control+z");
  await expect(page.getByText("6,000 documents ·")).toBeVisible();
  await expect(app.dialog).toBeHidden();
  await app.reload();
  await expect(page.getByText("6,000 documents ·")).toBeVisible();

  await deleteAll();
  await app.button("Empty the bin").click();
  await app.button("Delete for good").click();
  await expect(app.button("Empty the bin")).toBeHidden();
  await app.reload();
  await expect(page.getByText("This project has no documents yet.")).toBeVisible();
  await expect(app.button("Empty the bin")).toBeHidden();
});

test("a very long paste is imported without being put in the box", async ({ app, page }) => {
  await page.locator("textarea").fill("It began. ");
  await page.locator("textarea").evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "The tide turned. ".repeat(4000));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect.poll(() => app.words()).toBe("It began .");
  await app.menu("Actions", "Confirm this layer in the whole document");
  await expect(app.toast).toContainText("4,001 sentences");
  await expect(page.locator(".progress")).toContainText("4,001 of 4,001");
  await app.reload();
  await expect(page.locator(".progress")).toContainText("4,001 of 4,001");
});
