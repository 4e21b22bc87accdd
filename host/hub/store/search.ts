// An inverted index whose rows are in the order of the results, so that a page reads only its own.
// PostgreSQL's full-text index would fetch every match and sort them, for each page.
import type { SearchPage } from "../../packages/hub/api.ts";
import { Refusal } from "../refusal.ts";
import type { Sql } from "./database.ts";
import {
  bestApproved,
  pageOf,
  RELEASE_COLUMNS,
  type ReleaseRow,
  releasesOfMod,
} from "./releases.ts";
import { termsOf, wordsOf } from "./search-terms.ts";

const MAX_WORDS = 8;
/** How many of a word's rows are read to judge how rare it is. */
const SAMPLE = 40;

/** Where a page starts. */
interface Key {
  /** Which of the query's words orders the results. */
  lead: number;
  rank: number;
  id: string;
}

/** Shows a mod's best approved version, or hides the mod if it has none. */
export async function indexMod(sql: Sql, id: string): Promise<void> {
  const shown = bestApproved(await releasesOfMod(sql, id));
  await sql.query("UPDATE hub.mods SET shown = $2 WHERE id = $1", [id, shown?.hash ?? null]);
  await sql.query("DELETE FROM hub.terms WHERE id = $1", [id]);
  if (!shown) return;
  const terms = termsOf(shown.manifest);
  await sql.query("INSERT INTO hub.terms SELECT unnest($2::text[]), unnest($3::integer[]), $1", [
    id,
    [...terms.keys()],
    [...terms.values()],
  ]);
}

function parseKey(after: string, words: string[]): Key {
  const [, lead, rank, id] = /^(\d)\.(\d)\.(\w+)$/.exec(after) ?? [];
  if (id && Number(lead) < Math.max(words.length, 1)) {
    return { lead: Number(lead), rank: Number(rank), id };
  }
  throw new Refusal("bad-request", '"after" must be the "next" of a page of the same search.');
}

/** The rarer a word, the later in the order its sample ends, if it has that many rows at all. */
async function rarestOf(sql: Sql, words: string[]): Promise<number> {
  if (words.length < 2) return 0;
  const [{ place }] = await sql.query<{ place: number }>(
    `SELECT place::integer FROM unnest($1::text[]) WITH ORDINALITY AS words (word, place)
     ORDER BY (
       SELECT rank || id FROM hub.terms WHERE term = word ORDER BY rank, id OFFSET ${SAMPLE} LIMIT 1
     ) DESC NULLS FIRST, place LIMIT 1`,
    [words],
  );
  return place - 1;
}

const EVERY_MOD = `
  SELECT id, 0 AS rank FROM hub.mods WHERE shown IS NOT NULL AND id > $2 ORDER BY id LIMIT $1`;

const MATCHING_MODS = `
  SELECT id, rank FROM hub.terms AS lead
  WHERE term = $4 AND (rank, id) > ($3, $2) AND (
    cardinality($5::text[]) = 0 OR
    cardinality($5) = (SELECT count(*) FROM hub.terms WHERE id = lead.id AND term = ANY($5))
  )
  ORDER BY rank, id LIMIT $1`;

/** The approved mods that have every word. Its cost grows at most with the rarest word's mods. */
export async function searchMods(
  sql: Sql,
  query: string,
  after: string | undefined,
  limit: number,
): Promise<SearchPage> {
  const words = [...new Set(wordsOf(query))].slice(0, MAX_WORDS);
  if (words.length === 0 && query.trim() !== "") return { mods: [] };
  const key = after
    ? parseKey(after, words)
    : { lead: await rarestOf(sql, words), rank: 0, id: "" };
  const matching = [key.rank, words[key.lead], words.toSpliced(key.lead, 1)];
  // OFFSET 0 keeps the planner from joining whole tables, which it does when it lacks statistics.
  const rows = await sql.query<ReleaseRow & { rank: number }>(
    `SELECT shown.*, rank FROM (${words.length > 0 ? MATCHING_MODS : EVERY_MOD}) AS found, LATERAL (
       SELECT ${RELEASE_COLUMNS} FROM hub.releases
       WHERE hash = (SELECT shown FROM hub.mods WHERE id = found.id) OFFSET 0
     ) AS shown
     ORDER BY rank, found.id`,
    [limit + 1, key.id, ...(words.length > 0 ? matching : [])],
  );
  const { releases, next } = pageOf(rows, limit, ({ rank, id }) => `${key.lead}.${rank}.${id}`);
  return { mods: releases, next };
}
