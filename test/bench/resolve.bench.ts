// Resolves worlds over the dependency graph of real Kerbal Space Program mods (CKAN-meta, CC0).
import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { explain } from "../../host/packages/resolve/explain.ts";
import { resolve } from "../../host/packages/resolve/resolve.ts";
import {
  flawIn,
  hasSolution,
  problemFromFacts,
  problemOf,
  strays,
} from "../host/packages/resolve/checker.ts";
import { SMALL_IDS, smallProblem } from "../host/packages/resolve/small-graphs.ts";
import { median, type Report } from "./measure.ts";

const DATA = new URL("../../../shared/data/ckan-mods-semver.json", import.meta.url);
const SEED = 1;
const MAX_COMBINATIONS = 2_000_000;

/** Whether brute force over the mods that a failure names could confirm it in reasonable time. */
function confirmFailure(facts, problem): boolean {
  const cause = problemFromFacts(facts, problem);
  const combinations = cause.ids.reduce(
    (total, id) => total * (problem.releasesOf(id).length + 1),
    1,
  );
  if (combinations > MAX_COMBINATIONS) return false;
  if (hasSolution(cause.ids, cause.problem)) throw new Error("A failure's facts have a solution.");
  return true;
}

function measure(name: string, problems, confirm = confirmFailure) {
  const times: number[] = [];
  const row = { worlds: name, solved: 0, impossible: 0, confirmed: 0 };
  for (const problem of problems) {
    const started = performance.now();
    const resolution = resolve(problem);
    if (resolution.outcome === "too-hard") throw new Error("The resolver gave up.");
    if (resolution.outcome === "impossible")
      explain(resolution.facts, problem, { where: "", knownIds: [] });
    times.push(performance.now() - started);

    row[resolution.outcome]++;
    if (resolution.outcome === "impossible") {
      row.confirmed += Number(confirm(resolution.facts, problem));
      continue;
    }
    const flaw = flawIn(resolution.releases, problem) ?? strays(resolution.releases, problem)[0];
    if (flaw) throw new Error(`Wrong answer: ${flaw}`);
    row.confirmed++;
  }
  return {
    ...row,
    "median ms": median(times).toFixed(2),
    "worst ms": Math.max(...times).toFixed(1),
  };
}

function confirmSmallFailure(_, problem): boolean {
  if (hasSolution(SMALL_IDS, problem)) throw new Error("Brute force found a solution.");
  return true;
}

function realWorlds() {
  const { manifests } = JSON.parse(readFileSync(DATA, "utf8"));
  const ids = [...new Set<string>(manifests.map(({ id }) => id))];
  const graph = problemOf(manifests, []);
  const asking = (wanted: string[]) => ({
    ...graph,
    requests: wanted.map((id) => ({ id, range: "*" })),
  });
  const sets = fc.sample(fc.shuffledSubarray(ids, { minLength: 50, maxLength: 50 }), {
    seed: SEED,
    numRuns: 200,
    unbiased: true,
  });
  // Most random sets hold a clash, which ends the search early, so these are grown to hold none.
  const grow = (candidates: string[]): string[] => {
    const set: string[] = [];
    for (const id of candidates) {
      if (set.length < 50 && resolve(asking([...set, id])).outcome === "solved") set.push(id);
    }
    return set;
  };
  const shuffles = fc.sample(fc.shuffledSubarray(ids, { minLength: 100 }), {
    seed: SEED,
    numRuns: 10,
    unbiased: true,
  });
  return [
    measure(
      `each of ${ids.length} real mods`,
      ids.map((id) => asking([id])),
    ),
    measure(`${sets.length} sets of 50 real mods`, sets.map(asking)),
    measure(`${shuffles.length} compatible sets of 50 real mods`, shuffles.map(grow).map(asking)),
  ];
}

export default function resolveBenchmark(): Report {
  const small = fc.sample(smallProblem, { seed: SEED, numRuns: 3000 });
  const real = existsSync(DATA)
    ? realWorlds()
    : [{ worlds: "real mods: skipped, the CKAN graph is absent" }];
  return {
    title: "Version resolution (target: under 1,000 ms each)",
    rows: [...real, measure(`${small.length} small generated graphs`, small, confirmSmallFailure)],
  };
}
