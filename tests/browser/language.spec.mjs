// The interface in Japanese: by the browser's setting, and by the user's choice.

import { expect, test, TEXT } from "./page.mjs";

test.describe("in a Japanese browser", () => {
  test.use({ locale: "ja-JP" });

  test("the page, the editor's refusals and the worker's messages are Japanese", async ({ app, page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "ja");
    await expect(page).toHaveTitle("テキストを追加 · Tagloom");
    await app.choose({ "bad.conll": "Mia B-PER\nran O\n\n".repeat(1200) + "Tom B-PER\nsat\n" });
    await expect(app.dialog).toContainText("1,200文");
    await expect(app.dialog.getByRole("alert")).toContainText("bad.conllの3602行目：「sat」は1列ですが、ほかの行は2列です。");
    await app.button("不正なレコード1件を除いてインポート").click();
    await expect(app.card).toContainText("文を確定");
    await expect(page.locator(".labels").getByTitle("企業、官庁、チームなどの組織")).toBeVisible();
    await app.keys("End m");
    await expect(app.toast).toContainText("後ろに結合できる単語がありません。");
    await app.button("エクスポート").click();
    await expect(app.dialog).toContainText("1,200文をエクスポートします。");
  });

  test("a choice of language keeps typed text, and outlasts a reload", async ({ app, page }) => {
    await page.locator("textarea").fill(TEXT);
    await app.menu("表示言語", "English");
    await app.button("Analyse").click();
    await expect(app.card).toContainText("Confirm sentence");
    await app.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
    await app.menu("Language of the interface", "日本語");
    await expect(page.locator(".key-bar")).toContainText("単語へジャンプ");
    await expect(page.getByRole("img", { name: "第2文：未確定" })).toBeVisible();
  });
});

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });

  test("the interface is English", async ({ app, page }) => {
    await expect(app.button("Analyse")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });
});
