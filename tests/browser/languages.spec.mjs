// Japanese from the first download to the export, and text in other scripts.

import { CHUNK, POS, expect, test } from "./page.mjs";

const BLOSSOMS = "４月は代々木公園で花見をします。";
const ARABIC = "سافرت ليلى إلى عمان يوم الاثنين. عادت بعد أسبوع.";
const language = (app) => app.page.locator(".toolbar .language");

/** The dictionaries and Japanese models that a context goes on to ask for. */
function requestedPacks(context) {
  const names = [];
  context.on("request", (request) => names.push(...(request.url().match(/(?<=packs\/)(?!wordnet).*|japanese\.pack/) ?? [])));
  return names;
}

async function chooseLanguage(app, name) {
  await language(app).click();
  await app.enter(name);
  await expect(language(app)).toHaveText(name);
}

test("Japanese is analysed, labelled with a name typed through an IME, and exported", async ({ app, page }) => {
  await app.analyse(BLOSSOMS);
  await expect(language(app)).toHaveText("Japanese");
  await app.expectTags("４月/B-DATE 代々木公園/B-FAC");
  expect(await app.tags(CHUNK)).toContain("代々木公園/B-NP で/I-NP");
  expect(await app.tags(POS)).toContain("代々木公園/名詞-固有名詞");
  await expect(app.card.getByRole("row", { name: /^Reading/ }).first()).toContainText("ヨヨギコウエン");
  await expect(app.card.getByRole("row", { name: /^Base/ }).last()).toContainText("する");

  await app.word("花見").click();
  await app.keys("l");
  const field = app.dialog.getByRole("combobox");
  await expect(field).toBeFocused();
  const ime = await page.context().newCDPSession(page);
  for (const text of ["g", "ぎょう", "ぎょうじ", "行事"]) {
    await ime.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  // The Enter that ends a composition belongs to the IME.
  await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 });
  await ime.send("Input.insertText", { text: "行事" });
  await expect(field).toHaveValue("行事");
  await app.keys("Enter");
  await app.expectTags("４月/B-DATE 代々木公園/B-FAC 花見/B-行事");

  await app.keys("Enter");
  await app.button("Export").first().click();
  await app.dialog.getByLabel("Format").selectOption({ label: "doccano JSONL" });
  const { text } = await app.download(() => app.button("Download", app.dialog).click());
  expect(JSON.parse(text)).toMatchObject({ text: BLOSSOMS, label: [[0, 2, "DATE"], [3, 8, "FAC"], [9, 11, "行事"]] });
});

test("the dictionary is fetched at first use, can be tried again, and is then kept", async ({ app, page, context, faults }) => {
  const requested = requestedPacks(context);
  await app.analyse();
  expect(requested).toEqual([]);

  await context.route(/ipadic\.pack/, (route) => route.abort());
  await page.getByRole("link", { name: "Tagloom" }).click();
  await page.locator("textarea").fill(BLOSSOMS);
  await app.keys("Control+Enter");
  await expect(app.toast).toContainText("could not download the Japanese dictionary");

  // A host that answers every address with a page must not spoil what is kept.
  await context.route(/ipadic\.pack/, (route) => route.fulfill({ body: "<!doctype html>" }));
  await app.button("Try again", app.toast).click();
  await expect(app.toast).toContainText("could not read the Japanese dictionary");
  faults.length = 0;

  await context.unroute(/ipadic\.pack/);
  await app.button("Try again", app.toast).click();
  await app.expectTags("４月/B-DATE 代々木公園/B-FAC");

  requested.length = 0;
  await app.reload();
  await app.addText("田中さんは京都に住んでいる。");
  await app.expectTags("田中/B-PERSON 京都/B-GPE");
  expect(requested).toEqual([]);
});

test("changing the language redoes only what nobody has worked on", async ({ app }) => {
  await app.analyse("Maria Lopez vive en Madrid con su familia. Ella trabaja para Microsoft.");
  await expect(language(app)).toHaveText("Spanish");
  await app.expectTags("");
  await app.keys("1");
  await app.expectTags("Maria/B-PERSON");

  await chooseLanguage(app, "English");
  await app.expectTags("Maria/B-PERSON");
  expect(await app.tags(POS)).toContain("Madrid/NNP");
  await app.button("Undo", app.toast).click();
  await expect(language(app)).toHaveText("Spanish");
  await expect.poll(() => app.tags(POS)).toContain("Madrid/_");

  await app.addText("東京大学教授");
  await expect(language(app)).toHaveText("Chinese");
  await chooseLanguage(app, "Japanese");
  await app.reload();
  await expect.poll(() => app.words()).toBe("東京大学 教授");
  expect(await app.tags(POS)).toContain("東京大学/名詞-固有名詞-組織");
});

test("steps of undo outlive a change of language that cuts sentences anew", async ({ app }) => {
  await app.analyse("Llegó la Sra. Ruiz con el Sr. Gil por la tarde. Ella vive en Madrid con su familia.");
  await app.keys("ArrowDown 1");
  await chooseLanguage(app, "English");
  await app.expectSentence(3);
  await app.expectTags("Ella/B-PERSON");
  // Without an edit first, Ctrl+Z would take back the change of language.
  await app.keys("ArrowUp 2 Control+z Control+z");
  await app.expectSentence(3);
  await app.expectTags("");
});

test("Arabic runs from the right, and so do its arrow keys, boxes and tree", async ({ app }) => {
  await app.analyse(ARABIC);
  await expect(language(app)).toHaveText("Arabic");
  const [[first], [second]] = [await app.point(app.word("سافرت")), await app.point(app.word("ليلى"))];
  expect(first).toBeGreaterThan(second);

  await app.keys("ArrowLeft 1");
  await app.expectTags("ليلى/B-PERSON");
  await app.menu("Tree", "Entities");
  for (const drawn of [app.card.locator(".box"), app.card.locator("svg .hued .pill")]) {
    const [word] = await app.point(app.word("ليلى"));
    expect(Math.abs((await app.point(drawn))[0] - word)).toBeLessThan(3);
  }
});

test("Chinese and Thai are split into words", async ({ app }) => {
  await app.analyse("我们在北京学习中文。他们也来了。");
  expect(await app.words()).toBe("我们 在 北京 学习 中文 。");
  await app.addText("ฉันชอบกินข้าวที่โรงเรียน");
  await expect.poll(() => app.words()).toBe("ฉัน ชอบ กิน ข้าว ที่ โรงเรียน");
});
