import { defineConfig } from "vitest/config";

const conformance = "test/conformance/**/*.test.ts";

export default defineConfig({
  test: {
    // Generous, because some tests compile mods. No test asserts on elapsed time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["test/**/*.test.ts"], exclude: [conformance] },
      },
      { extends: true, test: { name: "conformance", include: [conformance] } },
    ],
  },
});
