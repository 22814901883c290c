// What `cargo xtask dist` and `cargo install --git` give, used outside the checkout.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as hosted } from "../browser/host.mjs";
import { mainJob } from "../browser/main-job.mjs";
import { App, expect } from "../browser/page.mjs";

const ARCHIVES = "target/archives";
const ARTICLE = readFileSync("assets/samples/biography.txt", "utf8");
const [ENGLISH, JAPANESE] = ["Ines Varga flew to Oslo.", "田中さんは京都に住んでいる。"];

/** Unpacks the one archive whose name a test accepts, and gives its folder. */
function unpack(outside, isWanted) {
  const [archive, ...others] = readdirSync(ARCHIVES).filter(isWanted);
  expect(others).toEqual([]);
  execFileSync("tar", ["-xzf", join(ARCHIVES, archive), "-C", outside]);
  return join(outside, archive.replace(".tar.gz", ""));
}

const isSite = (name) => name.includes("-site");
const tag = (tagloom, input, env = {}) => spawnSync(tagloom, ["tag"], { input, cwd: tmpdir(), env, encoding: "utf8" });

const test = hosted.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
  outside: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "tagloom-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  site: ({ outside }, use) => use(unpack(outside, isSite)),
});

test("the site's archive works from a sub-path of a plain host", async ({ app, site }) => {
  await mainJob(app, ARTICLE);
  await app.addText(JAPANESE);
  await app.expectTags("田中/B-PERSON 京都/B-GPE");
  expect(readFileSync(join(site, "LIBRARIES.txt"), "utf8")).toMatch(/^yew .*MIT/m);
});

test("the command's archive tags both languages, and serves the site", async ({ page, outside }) => {
  const folder = unpack(outside, (name) => !isSite(name));
  const tagloom = join(folder, "tagloom");
  expect(tag(tagloom, ENGLISH).stdout).toMatch(/^Oslo\s.*B-GPE$/m);
  expect(tag(tagloom, JAPANESE).stdout).toMatch(/^京都\s.*B-GPE$/m);
  // The command could otherwise have found it in this checkout.
  expect(existsSync(join(folder, "dist/packs/ipadic.pack"))).toBe(true);

  const server = spawn(tagloom, ["serve", "--port", "0"], { cwd: outside });
  try {
    await page.goto(String(await once(server.stdout, "data")).match(/http:\S+/)[0]);
    await mainJob(new App(page), ARTICLE);
  } finally {
    server.kill();
  }
});

test("a command installed from git tags English, and says how to get the rest", ({ outside, site }) => {
  test.skip(!existsSync(".git"), "skipped: this is not a git checkout");
  test.setTimeout(1_800_000);
  // The last commit, built without optimisation, which takes a fraction of the time.
  const source = ["--git", pathToFileURL(resolve(".")).href, "tagloom-cli"];
  const quickly = ["--debug", "--config", "profile.dev.opt-level=0", "--config", "profile.dev.debug=false"];
  execFileSync("cargo", ["install", "--quiet", "--locked", ...source, "--root", outside, ...quickly]);
  const tagloom = join(outside, "bin/tagloom");
  expect(tag(tagloom, ENGLISH).stdout).toMatch(/^Oslo\s.*B-GPE$/m);
  expect(tag(tagloom, JAPANESE)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/Japanese dictionary.*`cargo xtask site`.*TAGLOOM_SITE/s),
  });
  expect(tag(tagloom, JAPANESE, { TAGLOOM_SITE: site }).stdout).toMatch(/^京都\s.*B-GPE$/m);
});
