import { join } from "node:path";
import { expect, test } from "vitest";
import { EXAMPLE_NAMES, EXAMPLES } from "../fixtures/examples.ts";
import { project } from "../host/cli/packages/command-line.ts";

test.each(EXAMPLE_NAMES)(
  "the example %s has no warnings, and passes its scenario tests",
  async (name) => {
    const { ok, diagnostics, tests } = await project({}).report(`test ${join(EXAMPLES, name)}`);
    expect(tests.filter(({ status }) => status !== "passed")).toEqual([]);
    expect([ok, diagnostics]).toEqual([true, []]);
  },
);
