// The same searches over a small catalogue and a large one. They are timed without HTTP, whose
// constant cost would flatter the ratio.
import { PGlite } from "@electric-sql/pglite";
import fc from "fast-check";
import { prepareStore } from "../../../host/hub/open-store.ts";
import { databaseOver } from "../../../host/hub/store/embedded.ts";
import { indexMod, searchMods } from "../../../host/hub/store/search.ts";
import { manifest } from "../../host/packages/sample-mods.ts";
import { median } from "../measure.ts";

const VOCABULARY = 2000;
const PAGE_SIZE = 20;
const ROUNDS = 31;

/** Word 1 is the commonest. */
const wordNumbered = (number: number) => `${(number * 7919).toString(36)}ling`;
const [FIRST, SECOND, FIFTH, MIDDLING] = [1, 2, 5, 50].map(wordNumbered);

/** Fifteen words for each mod, by Zipf's law. */
function textsFor(count: number): string[][] {
  const draws = fc.array(fc.nat(1e6), { minLength: 15, maxLength: 15 });
  return fc
    .sample(draws, { seed: 1, numRuns: count, unbiased: true })
    .map((numbers) => numbers.map((one) => wordNumbered(Math.floor(VOCABULARY ** (one / 1e6)))));
}

/** Its rows are written directly, and indexed as an approval would. */
async function catalogueOf(count: number) {
  const { database } = await prepareStore(databaseOver(await PGlite.create()), "hub");
  await database.transaction(async (sql) => {
    for (const [n, words] of textsFor(count).entries()) {
      const id = `mod${n}`;
      const about = { title: words.slice(0, 2).join(" "), description: words.slice(2).join(" ") };
      await sql.query(
        `WITH named AS (INSERT INTO hub.mods (id, owner) VALUES ($1, ''))
         INSERT INTO hub.releases (hash, id, version, blob, bytes, signer, manifest, state)
         VALUES ($1, $1, '1.0.0', $1, 1, '', $2, 'approved')`,
        [id, JSON.stringify(manifest(id, about))],
      );
      await indexMod(sql, id);
    }
  });
  await database.query("VACUUM ANALYZE");
  return database;
}

/** The key of a search's last full page, having checked that no mod is on two. */
async function deepKey(database, query: string): Promise<string | undefined> {
  const keys: (string | undefined)[] = [undefined];
  const ids: string[] = [];
  do {
    const { mods, next } = await searchMods(database, query, keys.at(-1), PAGE_SIZE);
    ids.push(...mods.map(({ id }) => id));
    keys.push(next);
  } while (keys.at(-1));
  if (new Set(ids).size !== ids.length) throw new Error("A mod is on two pages.");
  return keys.at(-3);
}

const SEARCHES = [
  { name: "browse", query: "" },
  { name: "browse, last full page", query: "", isDeep: true },
  { name: "a common word", query: FIRST },
  { name: "a common word, last full page", query: FIRST, isDeep: true },
  { name: "a middling word", query: MIDDLING },
  { name: "the start of a word", query: FIRST.slice(0, 3) },
  { name: "three common words", query: `${FIRST} ${SECOND} ${FIFTH}` },
  { name: "a common and a middling word", query: `${FIRST} ${MIDDLING}` },
  { name: "two middling words, seldom together", query: `${MIDDLING} ${wordNumbered(51)}` },
  { name: "an id", query: "mod42" },
  { name: "no match", query: `${FIRST} submarine` },
];

export async function search(small: number, large: number) {
  const databases = [await catalogueOf(small), await catalogueOf(large)];
  const rows = [];
  let worstRatio = 0;
  const totalsMs = [0, 0];
  for (const { name, query, isDeep } of SEARCHES) {
    const keys = await Promise.all(databases.map((one) => isDeep && deepKey(one, query)));
    const times: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, database] of databases.entries()) {
        const startedMs = performance.now();
        await searchMods(database, query, keys[index], PAGE_SIZE);
        times[index].push(performance.now() - startedMs);
      }
    }
    const [smallMs, largeMs] = times.map(median);
    totalsMs[0] += smallMs;
    totalsMs[1] += largeMs;
    worstRatio = Math.max(worstRatio, largeMs / smallMs);
    const result = `${smallMs.toFixed(2)} ms at ${small}, ${largeMs.toFixed(2)} ms at ${large}`;
    rows.push({ measure: `search: ${name}`, result });
  }
  for (const database of databases) await database.close();
  return { rows, worstRatio, totalRatio: totalsMs[1] / totalsMs[0] };
}
