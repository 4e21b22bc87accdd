// Turns the facts behind a failed resolution into one reason.
import { byCodeUnit } from "../../../kernel/formats/names.ts";
import { didYouMean } from "../documents/nearest.ts";
import { Domain } from "./domain.ts";
import { type Fact, inRange, type Problem, type Release } from "./problem.ts";
import { type Need, rivalsOf } from "./rivals.ts";

const MAX_CLAUSES = 12;
const MAX_VERSIONS_LISTED = 4;

export interface Explanation<R extends Release> {
  code: "missing-mod" | "missing-version" | "wrong-engine" | "mod-conflict" | "version-conflict";
  message: string;
  /** The fact to point at. */
  cause: Fact<R>;
}

export interface Context {
  /** Finishes "there is no such mod ...". */
  where: string;
  advice?: string;
  /** Offered for a misspelt id. */
  knownIds: Iterable<string>;
}

/** Facts in which releases of one mod say the same kind of thing about the same other mod. */
type Clause<R extends Release> = [Fact<R>, ...Fact<R>[]];

function listVersions(releases: readonly Release[]): string {
  const versions = new Domain("", releases).releases.map(({ version }) => version).reverse();
  if (versions.length <= MAX_VERSIONS_LISTED) return versions.join(", ");
  return `${versions[0]} to ${versions.at(-1)} (${versions.length} versions)`;
}

function isNeed<R extends Release>(fact: Fact<R>): fact is Need<R> {
  return fact.kind === "request" || fact.kind === "depends";
}

function subjectOf(fact: Fact<Release>): string {
  return fact.kind === "request" ? "" : fact.releases[0].id;
}

/** From the world outwards, so that each mod is brought in before it speaks. */
function clausesOf<R extends Release>(facts: Fact<R>[]): Clause<R>[] {
  const keyOf = (fact: Fact<R>): string => `${fact.kind} ${"target" in fact ? fact.target : ""}`;
  const bySubject = new Map<string, Map<string, Clause<R>>>();
  for (const fact of facts.toSorted((a, b) => byCodeUnit(keyOf(a), keyOf(b)))) {
    const clauses = bySubject.get(subjectOf(fact)) ?? new Map<string, Clause<R>>();
    bySubject.set(subjectOf(fact), clauses);
    const clause = clauses.get(keyOf(fact));
    if (clause) clause.push(fact);
    else clauses.set(keyOf(fact), [fact]);
  }
  const subjects = new Set([""]);
  for (const subject of subjects) {
    for (const [fact] of bySubject.get(subject)?.values() ?? []) {
      if (isNeed(fact)) subjects.add(fact.target);
    }
  }
  const ordered = new Set([...subjects, ...bySubject.keys()]);
  return [...ordered].flatMap((subject) => [...(bySubject.get(subject)?.values() ?? [])]);
}

function describe(clause: Clause<Release>): string {
  const [fact] = clause;
  const ranges = [...new Set(clause.map(({ range }) => range))];
  const shown = ranges
    .slice(0, MAX_VERSIONS_LISTED)
    .join(fact.kind === "request" ? " and " : " or ");
  const range = ranges.length > MAX_VERSIONS_LISTED ? `${shown} or others` : shown;
  const target = fact.kind === "engine" ? "Modyard" : `"${fact.target}"`;
  const object = range === "*" ? target : `${target} ${range}`;
  if (fact.kind === "request") return `the world lists ${object}`;

  const releases = clause.flatMap((one) => ("releases" in one ? one.releases : []));
  const subject = `"${subjectOf(fact)}" ${listVersions(releases)}`;
  if (fact.kind === "conflicts") return `${subject} conflicts with ${object}`;
  if (fact.kind === "optional") return `${subject} works beside ${target} only at ${range}`;
  return `${subject} needs ${object}`;
}

function narrate(clauses: Clause<Release>[]): string {
  // That the world lists a mod, in any version, goes without saying once the mod itself speaks.
  const speakers = new Set(clauses.map(([fact]) => subjectOf(fact)));
  const telling = clauses.filter((clause) =>
    clause.some(
      (fact) => fact.kind !== "request" || fact.range !== "*" || !speakers.has(fact.target),
    ),
  );
  const sentences = telling.slice(0, MAX_CLAUSES).map(describe);
  if (telling.length > MAX_CLAUSES) sentences.push(`and ${telling.length - MAX_CLAUSES} more`);
  return sentences.join("; ");
}

function versionConflict<R extends Release>(cause: Need<R>, story: string): Explanation<R> {
  const message =
    `no version of "${cause.target}" suits every mod: ${story}. ` +
    "A world loads one version of a mod, so remove one of these or find versions that agree.";
  return { code: "version-conflict", message, cause };
}

/** For a need that no release at hand meets. */
function explainUnmet<R extends Release>(
  cause: Need<R>,
  facts: Fact<R>[],
  problem: Problem<R>,
  context: Context,
): Explanation<R> {
  const { target } = cause;
  const speakers = new Set(
    facts.filter((fact) => isNeed(fact) && fact.target === target).map(subjectOf),
  );
  const rivals = rivalsOf(cause, problem).filter((rival) => !speakers.has(subjectOf(rival)));
  const story = narrate(clausesOf([...facts, ...rivals]));
  if (rivals.length > 0) return versionConflict(cause, story);

  const available = problem.releasesOf(target);
  if (available.length > 0) {
    const message =
      `${story}, but "${target}" is here only as ${listVersions(available)}. ` +
      "Add a version that fits, or change the range.";
    return { code: "missing-version", message, cause };
  }
  const { where, knownIds, advice = "Add its folder or zip there." } = context;
  const fix = didYouMean(target, knownIds) || ` ${advice}`;
  const message = `${story}, but there is no mod "${target}" ${where}.${fix}`;
  return { code: "missing-mod", message, cause };
}

export function explain<R extends Release>(
  facts: Fact<R>[],
  problem: Problem<R>,
  context: Context,
): Explanation<R> {
  const clauses = clausesOf(facts);
  const ordered = clauses.flat();
  const needs = ordered.filter(isNeed);
  const unmet =
    needs.find(({ target }) => problem.releasesOf(target).length === 0) ??
    needs.find(
      ({ target, range }) =>
        !problem.releasesOf(target).some(({ version }) => inRange(version, range)),
    );
  if (unmet) return explainUnmet(unmet, facts, problem, context);

  const story = narrate(clauses);
  const engine = ordered.find(({ kind }) => kind === "engine");
  if (engine) {
    const message =
      `${story}, but this is Modyard ${problem.engine}. ` +
      "Use a version of the mod that fits, or another Modyard.";
    return { code: "wrong-engine", message, cause: engine };
  }
  const conflict = ordered.find(({ kind }) => kind === "conflicts");
  if (conflict) {
    const message = `these mods cannot load together: ${story}. Remove one of them.`;
    return { code: "mod-conflict", message, cause: conflict };
  }
  return versionConflict(ordered[ordered.length - 1] as Need<R>, story);
}
