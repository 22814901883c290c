// No edit is lost: not by a reload, a full disk, a second tab, a crashed worker or a damaged record.

import { App, TEXT, expect, test } from "./page.mjs";

/** Everything that Annotate shows of the project, less the selection. */
function shown(page) {
  return page.evaluate(() => {
    const text = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
    const styles = [...document.querySelectorAll(".labels li, .box")].map((element) => element.getAttribute("style"));
    const guidelines = [...document.querySelectorAll(".labels button[title]")].map((button) => button.title);
    const classes = document.querySelectorAll(".labels ~ .labels [aria-pressed=true]").length;
    return { text: text(".project, h1, .sidebar, #sentences"), styles, guidelines, classes };
  });
}

test("every kind of edit is there after a reload", async ({ app, page }) => {
  await app.startBlank();
  // With every sentence edited, no suggestion can arrive between an edit and its reload.
  await app.keys("ArrowDown 1 Backspace ArrowUp");
  const typed = (keys, text) => async () => {
    await app.keys(keys);
    await app.enter(text);
  };
  const inLabelEditor = (label, act) => async () => {
    await app.button(`Edit ${label}`).click();
    await act((name) => app.dialog.getByLabel(name, { exact: true }));
  };
  const changeLabel = (change) => inLabelEditor("PERSON", async (field) => {
    await change(field);
    await app.button("Save").click();
  });
  const edits = {
    label: "f a b 1", retype: "f a b 2", resize: "f a b r", clear: "f c Backspace", nest: "f b Shift+Digit1", another: "f e f 3",
    everywhere: async () => {
      await app.keys("f e f a");
      await app.button("Label 1 place").click();
      await expect(app.toast).toContainText("Changed 1 sentence");
    },
    undo: "f k 4 f i 5 Control+z", redo: "f m 4 Control+z Control+y",
    "new label": typed("f h h l", "VESSEL"), "typed tag": typed("f j j t", "B-LAW"),
    "split word": typed("f i i x", "ya"), "merge words": "f i i m", "split sentence": "f g g Shift+X", "merge sentences": "Shift+M",
    flag: typed("g", "a note"), confirm: "Enter ArrowUp", unconfirm: "u", skip: "s ArrowUp", unskip: "s", class: typed("d", "news"),
    key: changeLabel((field) => field("Key").selectOption({ index: 8 })),
    colour: changeLabel((field) => field("Colour").fill("120")),
    guideline: changeLabel((field) => field("Guideline").fill("Anyone with a name")),
    "rename label": changeLabel((field) => field("Name").fill("PER")),
    "merge label": inLabelEditor("DATE", async (field) => {
      await field("Merge into").selectOption("MONEY");
      await app.button("Merge").click();
    }),
    "delete label": inLabelEditor("MONEY", () => app.button("Delete label").click()),
    "confirm all": () => app.menu("Actions", "Confirm this layer in the whole document"),
    "rename project": async () => {
      await app.menu("My project", "Rename this project");
      await app.enter("Ships");
    },
    chunk: "c f a 2", "part of speech": "c f a 4", relation: typed("c f a e l", "sold"), "remove relation": "f a e Backspace",
  };
  for (const [kind, edit] of Object.entries(edits)) {
    const before = await shown(page);
    await (typeof edit === "string" ? app.keys(edit) : edit());
    const after = await shown(page);
    expect(after, `${kind} changes something`).not.toEqual(before);
    await app.reload();
    await expect.poll(() => shown(page), kind).toEqual(after);
  }
});

test("Saved waits for a strict commit, and persistence is asked for", async ({ app, page }) => {
  await page.evaluate(() => {
    window.log = [];
    navigator.storage.persist = async () => window.log.push("persist");
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...args) {
      const transaction = begin.apply(this, args);
      if (transaction.mode === "readwrite") transaction.addEventListener("complete", () => window.log.push(transaction.durability));
      return transaction;
    };
  });
  await app.startBlank();
  expect(await page.evaluate(() => window.log)).toContain("persist");
  await app.saveState.evaluate((status) => {
    window.log = [];
    new MutationObserver(() => window.log.push(status.dataset.saveState)).observe(status, { attributeFilter: ["data-save-state"] });
  });
  await app.keys("1");
  await expect.poll(() => page.evaluate(() => window.log)).toEqual(["busy", "strict", "saved"]);
});

test("a full quota is shown at once, offers the work, and is retried", async ({ page, baseURL, browser, faults }) => {
  const devtools = await page.context().newCDPSession(page);
  const setQuota = (quotaSize) => devtools.send("Storage.overrideQuotaForOrigin", { origin: baseURL.slice(0, -1), quotaSize });
  // Before the first write, since Chromium remembers for a while that there was room.
  await setQuota(1);
  await page.goto("./");
  const app = new App(page);
  await app.analyse();
  await expect(page.getByRole("alert").filter({ hasText: "storage is full" })).toBeVisible();
  await app.keys("f a z Escape f a n Backspace Home 5 Enter");
  await expect(app.saveState).not.toContainText("Saved");
  expect(await app.export()).toMatch(/^Ines\sB-MONEY\n/);

  const rescued = await app.download(() => app.button("Download my work").click());
  const other = new App(await (await browser.newContext({ baseURL })).newPage());
  await other.page.goto("./");
  await other.choose({ [rescued.name]: rescued.buffer });
  await expect(other.page.locator(".document")).toBeVisible();
  expect(await other.export()).toMatch(/^Ines\sB-MONEY\n/);

  await setQuota(undefined);
  await app.reload();
  await app.keys("ArrowUp");
  await app.expectTags("Ines/B-MONEY");
  expect(faults).toEqual([]);
});

test("a write that fails midway through work is stored by a later one", async ({ app, page }) => {
  await app.startBlank();
  await page.evaluate(() => {
    window.begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  await app.keys("l");
  await app.enter("CAPTAIN");
  await expect(page.locator(".banners")).toContainText("storage cannot be used");
  await page.evaluate(() => void (IDBDatabase.prototype.transaction = window.begin));
  await page.locator("#sentences").focus();
  await app.keys("f k 3");
  await app.reload();
  await app.expectTags("Ines/B-CAPTAIN Norway/B-GPE");
});

test.describe(() => {
  // It would answer with the worker's script as it is.
  test.use({ serviceWorkers: "block" });

  test("with storage blocked the page still works, and says that it is not saving", async ({ app, page }) => {
    const block = () => Object.defineProperty(globalThis, "indexedDB", { get: () => undefined });
    await page.context().route("**/worker.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `(${block})();${await response.text()}` });
    });
    await page.addInitScript(block);
    await page.reload();
    await app.analyse();
    await expect(page.locator(".banners")).toContainText("only in this tab");
    await app.keys("Enter");
    expect(await app.export()).toMatch(/^Ines\s/);
  });
});

test.describe("a second tab", () => {
  const secondTab = async (app, prepare = () => {}) => {
    const page = await app.page.context().newPage();
    await page.addInitScript(prepare);
    await page.goto("./");
    const second = new App(page);
    await expect(second.card).toBeVisible();
    return second;
  };

  test("follows the first, and both tabs' edits are kept", async ({ app }) => {
    await app.startBlank();
    const second = await secondTab(app);
    await app.keys("1");
    await second.expectTags("Ines/B-PERSON");
    await second.keys("f k 3");
    await app.expectTags("Ines/B-PERSON Norway/B-GPE");
  });

  test("cannot overwrite what it has not seen", async ({ app }) => {
    await app.startBlank();
    const second = await secondTab(app, () => delete window.BroadcastChannel);
    await app.keys("1");
    await app.saved();
    await second.keys("f k 3");
    await expect(second.page.locator(".banners")).toContainText("changed or deleted in another tab");
    await second.download(() => second.button("Download my work").click());
    await app.reload();
    await app.expectTags("Ines/B-PERSON");
    await second.button("Discard it and load the latest").click();
    await second.expectTags("Ines/B-PERSON");
  });
});

test("a crashed worker is reported, restarts, and costs nothing", async ({ app, page, faults }) => {
  await app.startBlank();
  await app.keys("1");
  await page.getByRole("link", { name: "Tagloom" }).click();
  await page.locator("textarea").fill("More text.");
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      // As a panic does: it traps in the middle of a job.
      self.postMessage = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
  await app.keys("Control+Enter");
  await expect(app.toast).toContainText("worker stopped");
  faults.length = 0;
  await expect(page.locator("textarea")).toHaveValue("More text.");
  await app.button("Analyse").click();
  await expect(app.card).toContainText("More");
  await app.keys("ArrowUp ArrowUp ArrowUp");
  await app.expectTags("Ines/B-PERSON");
  faults.length = 0;
});

test("Cancel ends an import and stores nothing of it", async ({ app, page }) => {
  await app.analyse();
  await app.go("Documents");
  await app.drop("long.txt", `${TEXT}\n`, 100_000);
  await app.button("Cancel").click();
  await app.reload();
  await expect(page.locator(".document")).toHaveCount(1);
});

test.describe("a record that cannot be read", () => {
  /** Gives the bytes of the first record whose key ends so, after replacing them if asked. */
  const record = (page, ending, replacement) => page.evaluate(async ([ending, replacement]) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("tagloom"));
    const records = database.transaction("records", "readwrite").objectStore("records");
    const key = (await done(records.getAllKeys())).find((key) => key.endsWith(ending));
    if (replacement) records.put(new Uint8Array(replacement), key);
    return [...(await done(records.get(key)))];
  }, [ending, replacement]);

  // Format 2, no content, and the CRC-32 of those two bytes.
  const NEWER = [2, 0, 0x7d, 0x70, 0xef, 0x73];

  for (const [bytes, cause] of [[[1, 0, 7, 7, 7, 7, 7], "is damaged"], [NEWER, "newer version"]]) {
    test(`is reported as one that ${cause}, is left alone, and the rest opens`, async ({ app, page }) => {
      await app.startBlank(`${TEXT} `.repeat(70));
      await record(page, "doc/00000000/00001", bytes);
      await app.reload();
      await expect(page.locator(".banners")).toContainText(cause);
      await app.menu("Actions", "Confirm this layer in the whole document");
      await app.saved();
      expect(await record(page, "doc/00000000/00001")).toEqual(bytes);
      await app.button("Export").click();
      await expect(app.dialog).toContainText("their records are damaged");
    });
  }

  test("costs one project or one document, and no others", async ({ app, page }) => {
    await app.analyse();
    await app.menu("My project", "New project");
    await app.enter("Second");
    await app.analyse("Lost words.");
    await app.addText("Kept words.");
    await record(page, "/head", NEWER);
    await app.reload();
    await expect(page.locator(".banners")).toContainText("newer version");
    await expect(app.card).toContainText("Kept");
    expect(await record(page, "/head")).toEqual(NEWER);
  });
});
