// The command line's features, each timed by the processor time of all its threads.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Each is written, and then read back into CoNLL. */
const BOTH_WAYS = "conll conllu tagged tree hf doccano label-studio prodigy brat webanno project text".split(" ");
const ONLY_WRITTEN = ["spacy", "crfsuite", "csv"];
const MANY_FILES = ["brat", "webanno"];
/** One import can have 100,000 files, and brat has two a document. */
const MOST_FILES = 100_000;

/** The processor time of the children that have ended. Linux counts it in hundredths. */
function childSeconds() {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/**
 * @param {string} tagloom
 * @param {import("./inputs.mjs").Shape} shape
 * @param {string[]} files the input, and a smaller one to learn from
 * @param {string} folder
 * @returns {Generator<import("../extremes.mjs").Timing>}
 */
export function* timeCommands(tagloom, shape, [file, lesson], folder) {
  /** @type {(...words: string[]) => void} */
  const run = (...words) => void execFileSync(tagloom, words, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
  /** @type {(feature: string, work: () => void) => import("../extremes.mjs").Timing} */
  function time(feature, work) {
    const before = childSeconds();
    work();
    return { feature, seconds: childSeconds() - before };
  }

  yield time("`tag`", () => run("tag", file, "-o", "tagged.conll"));
  writeFileSync(join(folder, "grammar"), "NP: {<DT>?<JJ>*<NN.*|名詞.*>+}\nPP: {<IN><NP>}\n");
  yield time("`chunk`", () => run("chunk", "--grammar", "grammar", file));
  if (shape.isVariant) return;

  // As a project file, text that was one line is still one.
  if (!shape.isAnnotated) run("tag", file, "--to", "project", "-o", "tagged.tagloom");
  const source = shape.isAnnotated ? [file] : ["--unconfirmed", "tagged.tagloom"];
  const documents = shape.extension === "jsonl" ? readFileSync(file, "utf8").split("\n").length : 1;
  for (const format of [...BOTH_WAYS, ...ONLY_WRITTEN]) {
    const isZipped = MANY_FILES.includes(format);
    const [written, isReadBack] = [isZipped ? "written.zip" : "written", BOTH_WAYS.includes(format)];
    yield time(`\`convert\`: ${format}`, () => {
      run("convert", "--to", format, ...source, "-o", written);
      if (isReadBack && !(isZipped && documents > MOST_FILES / 10)) run("convert", "--to", "conll", "--unconfirmed", written);
    });
  }

  if (!shape.isAnnotated) run("tag", lesson, "-o", "lesson.conll");
  const gold = shape.isAnnotated ? lesson : "lesson.conll";
  yield time("`train`", () => run("train", "--layer", "entity", gold, "-o", "model"));
  yield time("`eval`", () => run("eval", "--model", "model", gold));
  yield time("`replay`", () => run("replay", gold));
}
