// A proof of failure stops at the first mod whose need cannot be met. Others may need the same
// mod, and whoever fixes the first should know of them.
import intersects from "semver/ranges/intersects.js";
import { own } from "../documents/pointer.ts";
import { Domain } from "./domain.ts";
import { type Fact, inRange, type Problem, type Release } from "./problem.ts";

export type Need<R extends Release> = Extract<Fact<R>, { target: string }>;

/** What the world and its mods need of `target`, taking each mod's newest release in range. */
function needsOn<R extends Release>(target: string, problem: Problem<R>): Need<R>[] {
  const needs: Need<R>[] = problem.requests
    .filter(({ id }) => id === target)
    .map((request) => ({ kind: "request", target, range: request.range, request }));
  const reached = new Map(problem.requests.map(({ id, range }) => [id, range]));
  for (const [id, wanted] of reached) {
    const { releases } = new Domain(id, problem.releasesOf(id));
    const release = releases.find(({ version }) => inRange(version, wanted));
    if (!release) continue;
    const range = own(release.depends, target);
    if (range !== undefined) needs.push({ kind: "depends", target, range, releases: [release] });
    for (const [other, otherRange] of Object.entries(release.depends ?? {})) {
      if (!reached.has(other)) reached.set(other, otherRange);
    }
  }
  return needs;
}

/** The needs that adding a version for `unmet` would not satisfy either. */
export function rivalsOf<R extends Release>(unmet: Need<R>, problem: Problem<R>): Need<R>[] {
  return needsOn(unmet.target, problem).filter(({ range }) => !intersects(range, unmet.range));
}
