import { randomUUID } from "node:crypto";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

const conformance = "test/conformance/**/*.test.ts";
const browser = "test/browser/**/*.test.ts";
const tutorials = "test/tutorials/**/*.test.ts";

export default defineConfig({
  // For the scenario tests of official mods, which test/mods runs from a copy outside the package.
  resolve: { alias: { "modyard/testing": `${import.meta.dirname}/sdk/testing/index.ts` } },
  test: {
    // No test may read or write the developer's own cache, or ask the developer's own hub.
    env: { MODYARD_HOME: join(tmpdir(), `modyard-home-${randomUUID()}`), MODYARD_HUB: "" },
    // Generous, because some tests compile mods. No test asserts on elapsed time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: [conformance, browser, tutorials],
          // Files share a process, and so a warm compiler and Rapier. A test must undo what it mocks.
          isolate: false,
        },
      },
      { extends: true, test: { name: "conformance", include: [conformance] } },
      {
        extends: true,
        test: { name: "tutorials", include: [tutorials], maxConcurrency: availableParallelism() },
      },
      {
        extends: true,
        test: {
          name: "browser",
          include: [browser],
          // Drawing in software takes every core, so the files take turns, and waits are long.
          fileParallelism: false,
          expect: { poll: { timeout: 60_000 } },
        },
      },
    ],
  },
});
