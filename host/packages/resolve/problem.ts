// What the resolver is given, and the facts with which it explains a failure.
import satisfies from "semver/functions/satisfies.js";

/** The parts of a manifest that decide which versions can load together. */
export interface Release {
  id: string;
  version: string;
  engine?: string;
  depends?: Record<string, string>;
  optional?: Record<string, string>;
  conflicts?: Record<string, string>;
}

export interface Request {
  id: string;
  range: string;
}

export interface Problem<R extends Release> {
  requests: readonly Request[];
  /** Every release of a mod, in any order, each version once. Asked only about mods that matter. */
  releasesOf(id: string): readonly R[];
  engine: string;
  /** Versions to keep wherever they still fit, by mod. */
  locked?: ReadonlyMap<string, string>;
}

export const RELATIONS = ["depends", "optional", "conflicts"] as const;
export type Relation = (typeof RELATIONS)[number];

/** Something that the world says, or that some releases of one mod say. */
export type Fact<R extends Release> =
  | { kind: "request"; target: string; range: string; request: Request }
  | { kind: Relation; target: string; range: string; releases: R[] }
  | { kind: "engine"; range: string; releases: R[] };

/** A pre-release counts: whoever put one beside a world means it to load. */
export function inRange(version: string, range: string): boolean {
  return satisfies(version, range, { includePrerelease: true });
}
