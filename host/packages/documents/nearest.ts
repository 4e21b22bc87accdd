import { quote } from "./quote.ts";

// Together these bound the cost of one suggestion.
const MAX_EDITS = 3;
const MAX_CANDIDATES = 20_000;
const MAX_WORD_LENGTH = 256;

/** Whether this many insertions, deletions, substitutions or swaps turn a[i..] into b[j..]. */
function isWithin(edits: number, a: string, b: string, start = 0, otherStart = 0): boolean {
  let i = start;
  let j = otherStart;
  if (Math.abs(a.length - i - (b.length - j)) > edits) return false;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(j)) {
    i++;
    j++;
  }
  if (i >= a.length || j >= b.length) return true;
  if (edits === 0) return false;
  const isSwap = a[i] === b[j + 1] && a[i + 1] === b[j];
  return (
    isWithin(edits - 1, a, b, i + 1, j + 1) ||
    isWithin(edits - 1, a, b, i + 1, j) ||
    isWithin(edits - 1, a, b, i, j + 1) ||
    (isSwap && isWithin(edits - 1, a, b, i + 2, j + 2))
  );
}

function lastSegment(word: string): string {
  return word.slice(word.search(/[^:/#]*$/));
}

/** The known word that this one is most likely a slip for. Case and letters' width do not count. */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  if (word.length > MAX_WORD_LENGTH) return undefined;
  const typed = word.normalize("NFKC").toLowerCase();
  const name = lastSegment(typed);
  // Ids share long prefixes, so only the last segment's length earns edits.
  let edits = Math.min(MAX_EDITS, Math.max(1, Math.floor(name.length / 3)));
  let best: string | undefined;
  let longer: string | undefined;
  let seen = 0;
  for (const candidate of known) {
    if (edits < 0 || ++seen > MAX_CANDIDATES) break;
    if (candidate === word) continue;
    const lower = candidate.toLowerCase();
    while (edits >= 0 && isWithin(edits, typed, lower)) {
      best = candidate;
      edits--;
    }
    // A unit or a namespace left off: "density" for "densityKgM3", "gull" for "gulls:gull".
    const lacksUnit =
      typed.length > 2 && lower.startsWith(typed) && /[A-Z]/.test(candidate[typed.length] ?? "");
    if (lacksUnit || lower.endsWith(`:${typed}`) || lower.endsWith(`#${typed}`)) {
      longer ??= candidate;
    }
  }
  return best ?? longer;
}

/** ` Did you mean "x"?`, or nothing if no known word is close. */
export function didYouMean(word: string, known: Iterable<string>): string {
  const match = nearest(word, known);
  return match === undefined ? "" : ` Did you mean ${quote(match)}?`;
}
