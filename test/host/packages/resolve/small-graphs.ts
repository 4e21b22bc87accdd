import fc from "fast-check";
import { problemOf } from "./checker.ts";

export const SMALL_IDS = ["aa", "bb", "cc", "dd", "ee"];

const range = fc.constantFrom("*", "*", "^1", "^2", "^3", ">=2", "<3", "1 || 3");
const table = (maxKeys) => fc.dictionary(fc.constantFrom(...SMALL_IDS), range, { maxKeys });
const body = fc.record({
  engine: fc.constantFrom("*", "*", "*", "*", "*", "^1", "^1", "^2"),
  depends: table(2),
  optional: table(1),
  conflicts: table(1),
});
const releasesOfOne = fc.oneof(
  { weight: 9, arbitrary: fc.array(body, { minLength: 3, maxLength: 3 }) },
  { weight: 1, arbitrary: fc.array(body, { maxLength: 2 }) },
);

/** Five mods of up to three versions each, about half of them with no solution. */
export const smallProblem = fc
  .record({
    bodies: fc.array(releasesOfOne, { minLength: 5, maxLength: 5 }),
    wanted: fc.subarray(SMALL_IDS, { minLength: 1, maxLength: 3 }),
    locked: fc.dictionary(fc.constantFrom(...SMALL_IDS), fc.constantFrom("1.0.0", "2.0.0")),
  })
  .map(({ bodies, wanted, locked }) => {
    const releases = SMALL_IDS.flatMap((id, mod) =>
      bodies[mod].map((rest, index) => ({ id, version: `${index + 1}.0.0`, ...rest })),
    );
    return problemOf(releases, wanted, { locked: new Map(Object.entries(locked)) });
  });
