import SemVer from "semver/classes/semver.js";
import { byCodeUnit } from "../../../kernel/formats/names.ts";
import { inRange, type Release } from "./problem.ts";

/** A set of one mod's possible states. Bit 0 is "not loaded", and bit n + 1 is `releases[n]`. */
export type States = bigint;
export const ABSENT: States = 1n;

/** Stable before pre-release, then newest first. */
function byPreference<R extends Release>(releases: readonly R[]): R[] {
  const isPrerelease = (version: SemVer): number => Number(version.prerelease.length > 0);
  return releases
    .map((release) => ({ release, version: new SemVer(release.version) }))
    .sort(
      (a, b) =>
        isPrerelease(a.version) - isPrerelease(b.version) ||
        b.version.compare(a.version) ||
        byCodeUnit(a.release.version, b.release.version),
    )
    .map(({ release }) => release);
}

/** The states that one mod can be in. */
export class Domain<R extends Release> {
  readonly id: string;
  readonly releases: readonly R[];
  readonly all: States;
  readonly #ranges = new Map<string, States>();

  constructor(id: string, releases: readonly R[]) {
    this.id = id;
    this.releases = byPreference(releases);
    this.all = (2n << BigInt(releases.length)) - 1n;
  }

  where(holds: (release: R) => boolean): States {
    let states = 0n;
    this.releases.forEach((release, index) => {
      if (holds(release)) states |= 2n << BigInt(index);
    });
    return states;
  }

  inRange(range: string): States {
    const states = this.#ranges.get(range) ?? this.where(({ version }) => inRange(version, range));
    this.#ranges.set(range, states);
    return states;
  }

  releasesIn(states: States): R[] {
    return this.releases.filter((_, index) => (states & (2n << BigInt(index))) !== 0n);
  }
}
