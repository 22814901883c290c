// Generated inputs. The words are those of the samples in a seeded order, and the names are made up.

import { readFileSync } from "node:fs";

/**
 * @typedef {object} Shape
 * @property {string} title
 * @property {string} extension
 * @property {(share: number) => string} make gives a share of the full size
 * @property {boolean} [isAnnotated]
 * @property {boolean} [isVariant] only what reads, draws or writes text is timed, since the rest is as for its plain form
 */

const LINE_BYTES = 2_000_000;
const SYLLABLES = "ka ro mi ten sol va dun le bri os ha ne tor pu gal is".split(" ");

/** @param {string} name */
const sample = (name) => readFileSync(new URL(`../../../assets/samples/${name}.txt`, import.meta.url), "utf8");
const ENGLISH = (sample("shipping-news") + sample("biography")).match(/\b[a-z]+\b/g) ?? [];
const JAPANESE = sample("japanese-news").match(/[\p{sc=Han}\p{sc=Katakana}ー]+\p{sc=Hiragana}*/gu) ?? [];

let seed = 1;
/** @param {number} count */
const below = (count) => (seed = (seed * 48271) % 0x7fffffff) % count;
/** @param {string[]} words */
const pick = (words) => words[below(words.length)];
/** @type {(count: number, make: () => string) => string[]} */
const many = (count, make) => Array.from({ length: Math.round(count) }, make);
/** @param {string[]} words */
const clause = (words) => many(2 + below(6), () => pick(words));
const invented = () => many(2 + below(2), () => pick(SYLLABLES)).join("").replace(/./, (first) => first.toUpperCase());
const english = () => ["Mr", invented(), ...clause(ENGLISH), "in", "Oslo", ...clause(ENGLISH), ...clause(ENGLISH)];
const japanese = () => [...clause(JAPANESE), "東京で", ...clause(JAPANESE)];

/** @type {(share: number, sentence: () => string) => string} */
function line(share, sentence) {
  const parts = [];
  for (let bytes = 0; bytes < share * LINE_BYTES; bytes += Buffer.byteLength(parts[parts.length - 1])) parts.push(sentence());
  return parts.join("");
}

/**
 * A clause and a name in CoNLL's columns. The name's spelling decides its label.
 * @param {number} labels
 */
function rows(labels) {
  const name = invented();
  const label = [...name].reduce((hash, letter) => hash * 31 + letter.charCodeAt(0), 0) % 1009 % labels;
  return `${clause(ENGLISH).map((word) => `${word} O\n`).join("")}${name} B-TYPE${label}\n`;
}

/** @type {Record<string, Shape>} */
export const SHAPES = {
  line: { title: "One line", extension: "txt", make: (share) => line(share, () => `${english().join(" ")}. `) },
  sentence: {
    title: "One sentence",
    extension: "conll",
    isAnnotated: true,
    make: (share) => many(share * 10_000, () => rows(4)).join(""),
  },
  documents: {
    title: "Tiny documents",
    extension: "jsonl",
    make: (share) => many(share * 100_000, () => JSON.stringify({ text: `Mr ${invented()} ${pick(ENGLISH)} in Oslo.` })).join("\n"),
  },
  labels: {
    title: "200 labels",
    extension: "conll",
    isAnnotated: true,
    make: (share) => many(share * 2_000, () => `${rows(200)}${rows(200)}. O\n\n`).join(""),
  },
  unending: { title: "No stop", extension: "txt", isVariant: true, make: (share) => line(share, () => `${english().join(" ")} `) },
  unspaced: { title: "No space", extension: "txt", isVariant: true, make: (share) => line(share, () => english().join("")) },
  japanese: { title: "Japanese line", extension: "txt", isVariant: true, make: (share) => line(share, () => `${japanese().join("")}。`) },
  "japanese-unending": {
    title: "Japanese, no stop",
    extension: "txt",
    isVariant: true,
    make: (share) => line(share, () => japanese().join("")),
  },
};
