// The words by which a mod is found.
import type { HubRelease } from "../../packages/hub/api.ts";

const MAX_TERM_LENGTH = 24;
const MAX_TERMS = 400;

/** Lower is better. */
const RANK = { wholeId: 0, name: 1, startOfName: 2, elsewhere: 3 };

// It also finds the words of languages that are written without spaces.
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** Without case, accents or a plural's "s". */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|['’]/g, "")
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  return [...segmenter.segment(plain)]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment.replace(/(?<=...)s$/, ""))
    .map((word) => [...word].slice(0, MAX_TERM_LENGTH).join(""));
}

function startsOf(word: string): string[] {
  const letters = [...word];
  return letters.map((_, index) => letters.slice(0, index + 1).join(""));
}

/** Each term's rank. */
export function termsOf(manifest: HubRelease["manifest"]): Map<string, number> {
  const { id, title, authors, description = "" } = manifest;
  const terms = new Map<string, number>();
  const add = (words: string[], rank: number): void => {
    for (const word of words) if (!terms.has(word) && terms.size < MAX_TERMS) terms.set(word, rank);
  };
  const names = wordsOf(`${id} ${title}`);
  add(wordsOf(id.replaceAll("_", "")), RANK.wholeId);
  add(names, RANK.name);
  add(names.flatMap(startsOf), RANK.startOfName);
  add(wordsOf(`${description} ${authors.join(" ")}`), RANK.elsewhere);
  return terms;
}
