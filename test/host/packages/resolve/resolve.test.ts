import fc from "fast-check";
import { expect, test } from "vitest";
import { explain } from "../../../../host/packages/resolve/explain.ts";
import { resolve } from "../../../../host/packages/resolve/resolve.ts";
import { flawIn, hasSolution, problemFromFacts, problemOf, strays } from "./checker.ts";
import { SMALL_IDS, smallProblem } from "./small-graphs.ts";

const release = (id, version, rest = {}) => ({ id, version, ...rest });
const versions = (id, count, rest = () => ({})) =>
  Array.from({ length: count }, (_, index) => release(id, `${index + 1}.0.0`, rest(index + 1)));

function solve(releases, wanted, extra) {
  const resolution = resolve(problemOf(releases, wanted, extra));
  return [...resolution.releases.values()].map(({ id, version }) => `${id} ${version}`).sort();
}

function reason(releases, wanted) {
  const problem = problemOf(releases, wanted);
  const context = { where: "here", knownIds: releases.map(({ id }) => id) };
  return explain(resolve(problem).facts, problem, context).message;
}

test("the newest stable version is chosen, and a pre-release only if nothing else fits", () => {
  const releases = ["1.9.0", "1.10.0", "2.0.0-beta.1"].map((version) => release("aa", version));
  expect(solve(releases, ["aa"])).toEqual(["aa 1.10.0"]);
  expect(solve(releases.slice(2), ["aa"])).toEqual(["aa 2.0.0-beta.1"]);
});

test("an older version is chosen when the newest leads to a dead end further down", () => {
  const releases = [
    ...versions("aa", 2, (n) => ({ depends: { bb: `^${n}` } })),
    ...versions("bb", 2, (n) => ({ depends: { lib: `^${n}` } })),
    ...versions("lib", 2),
    release("zz", "1.0.0", { depends: { lib: "^1" } }),
  ];
  expect(solve(releases, ["aa", "zz"])).toEqual(["aa 1.0.0", "bb 1.0.0", "lib 1.0.0", "zz 1.0.0"]);
});

test("an optional mod is not brought in, but its range holds if it is there", () => {
  const releases = [release("aa", "1.0.0", { optional: { lib: "^1" } }), ...versions("lib", 2)];
  expect(solve(releases, ["aa"])).toEqual(["aa 1.0.0"]);
  expect(solve(releases, ["aa", "lib"])).toEqual(["aa 1.0.0", "lib 1.0.0"]);
});

test("a locked version is kept even if a new mod must take an older version for it", () => {
  const releases = [
    ...versions("aa", 2, (n) => ({ depends: { lib: `^${n}` } })),
    ...versions("lib", 2),
  ];
  const locked = new Map([["lib", "1.0.0"]]);
  expect(solve(releases, ["aa", "lib"], { locked })).toEqual(["aa 1.0.0", "lib 1.0.0"]);
  expect(solve(releases, ["aa@^2", "lib"], { locked })).toEqual(["aa 2.0.0", "lib 2.0.0"]);
});

test("a locked dependency is kept when the new mod that shares it sorts before its user", () => {
  const releases = [
    ...versions("aa", 2, (n) => ({ depends: { lib: `^${n}` } })),
    ...versions("lib", 2),
    release("zz", "1.0.0", { depends: { lib: "*" } }),
  ];
  const locked = new Map([
    ["lib", "1.0.0"],
    ["zz", "1.0.0"],
  ]);
  expect(solve(releases, ["aa", "zz"], { locked })).toEqual(["aa 1.0.0", "lib 1.0.0", "zz 1.0.0"]);
});

test("a failure among 10^30 irrelevant combinations is found, and names only its cause", () => {
  const bystanders = Array.from({ length: 30 }, (_, index) => `mod${index}`);
  const releases = [
    ...bystanders.flatMap((id) => versions(id, 10)),
    ...versions("yy", 10, (n) => ({ depends: { zz: `^${n}` } })),
    ...versions("zz", 10, () => ({ depends: { gone: "*" } })),
  ];
  expect(reason(releases, [...bystanders, "yy"])).toBe(
    '"yy" 1.0.0 to 10.0.0 (10 versions) needs "zz" ^1 or ^2 or ^3 or ^4 or others; "zz" 1.0.0 to 10.0.0 (10 versions) needs "gone", but there is no mod "gone" here. Add its folder or zip there.',
  );
});

test.each([
  [
    "a misspelt mod",
    [release("gulls", "1.0.0")],
    ["guls"],
    'the world lists "guls", but there is no mod "guls" here. Did you mean "gulls"?',
  ],
  [
    "a version that is not there",
    versions("lib", 2),
    ["lib@^3"],
    'the world lists "lib" ^3, but "lib" is here only as 1.0.0, 2.0.0. Add a version that fits, or change the range.',
  ],
  [
    "another engine",
    [release("aa", "1.0.0", { engine: ">=9" })],
    ["aa"],
    '"aa" 1.0.0 needs Modyard >=9, but this is Modyard 1.0.0. Use a version of the mod that fits, or another Modyard.',
  ],
  [
    "a declared conflict",
    [release("aa", "1.0.0", { conflicts: { bb: "<2" } }), release("bb", "1.0.0")],
    ["aa", "bb"],
    'these mods cannot load together: the world lists "bb"; "aa" 1.0.0 conflicts with "bb" <2. Remove one of them.',
  ],
  [
    "an optional range",
    [release("aa", "1.0.0", { optional: { bb: "^2" } }), release("bb", "1.0.0")],
    ["aa", "bb"],
    'no version of "bb" suits every mod: the world lists "bb"; "aa" 1.0.0 works beside "bb" only at ^2. A world loads one version of a mod, so remove one of these or find versions that agree.',
  ],
])("%s is explained", (_, releases, wanted, message) => {
  expect(reason(releases, wanted)).toBe(message);
});

test("a graph built to be hard is given up on", () => {
  // Fourteen pigeons in thirteen holes: every proof of this is exponentially long.
  const pigeons = Array.from({ length: 14 }, (_, index) => `pigeon${index}`);
  const releases = pigeons.flatMap((id) =>
    versions(id, 13, (hole) => ({
      conflicts: Object.fromEntries(
        pigeons.filter((other) => other !== id).map((other) => [other, `^${hole}`]),
      ),
    })),
  );
  expect(resolve(problemOf(releases, pigeons)).outcome).toBe("too-hard");
});

test("on small graphs a solution is valid, and brute force agrees when there is none", () => {
  const outcomes = { solved: 0, impossible: 0 };
  const property = fc.property(smallProblem, (problem) => {
    const { outcome, releases, facts } = resolve(problem);
    outcomes[outcome]++;
    if (outcome === "solved") {
      expect(flawIn(releases, problem)).toBeUndefined();
      expect(strays(releases, problem)).toEqual([]);
      return;
    }
    expect(hasSolution(SMALL_IDS, problem)).toBe(false);
    const cause = problemFromFacts(facts, problem);
    expect(hasSolution(cause.ids, cause.problem)).toBe(false);
    expect(explain(facts, problem, { where: "here", knownIds: [] }).message).not.toMatch(
      /undefined|""/,
    );
  });
  fc.assert(property, { seed: 3, numRuns: 400 });
  expect(Math.min(outcomes.solved, outcomes.impossible)).toBeGreaterThan(80);
});

test("locking a solution gives that solution again", () => {
  const property = fc.property(smallProblem, (problem) => {
    const first = resolve(problem);
    fc.pre(first.outcome === "solved");
    const locked = new Map([...first.releases].map(([id, { version }]) => [id, version]));
    expect(resolve({ ...problem, locked })).toEqual(first);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});
