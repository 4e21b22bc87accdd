import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { conclude } from "../../../host/audit/conclude.ts";
import { BUNDLE_FOLDER } from "../../../host/disk/installed-bundle.ts";
import { zipOf } from "../../fixtures/client-library.ts";
import { makeZip } from "../packages/zip/make-zip.ts";
import { audited, packageOf, TINY } from "./audited.ts";

const tiny = packageOf("tiny", TINY);
const edited = (zip, files) => zipSync({ ...unzipSync(zip), ...files });
const { "mod.sig": _, ...unsignedHeat } = unzipSync(readFileSync(join(BUNDLE_FOLDER, "heat.zip")));

test.each([
  ["a zipped source", zipOf("tiny", TINY), "not-a-package", /run `modyard pack`/],
  ["a truncated zip", tiny.slice(0, -30), "damaged-zip", /cut short|truncated|incomplete/],
  ["an empty file", new Uint8Array(), "damaged-zip", /the file is empty/],
  [
    "a zip that unpacks past the limit",
    makeZip([{ name: "mod.json", content: "{}", size: 300 * 1024 * 1024 }]),
    "too-large",
    /more than 256 MB/,
  ],
  [
    "a changed module",
    edited(tiny, { "mod.wasm": new Uint8Array(8) }),
    "hash-mismatch",
    /its hash/,
  ],
  ["an official name", packageOf("heat", TINY), "reserved-name", /reserved for an official mod/],
  [
    "an official manifest over other files",
    zipSync({ ...unsignedHeat, "build/heat.wasm": new Uint8Array(8) }),
    "hash-mismatch",
    /its hash/,
  ],
  ["a missing dependency", packageOf("tiny", { depends: ["lib"] }), "missing-mod", /no mod "lib"/],
  [
    "an invalid document",
    packageOf("tiny", { classes: { box: { extends: ["core:prop_phisics"] } } }),
    "unknown-reference",
    /Did you mean "core:prop_physics"/,
  ],
])("%s fails, saying so, and is not played", async (_, zip, code, says) => {
  const { report } = await audited(zip);
  expect(report).toMatchObject({ kind: "audit", format: 1, verdict: "fail" });
  expect(report.findings).toMatchObject([{ code, message: expect.stringMatching(says) }]);
  expect(report.play).toBeUndefined();
});

test("past a hundred findings the rest are counted, and errors come first", () => {
  const findings = Array.from({ length: 150 }, (_, index) => ({
    severity: index === 149 ? "error" : "warning",
    code: `n${index}`,
    message: "x".repeat(10_000),
  }));
  const report = conclude({ package: null, findings });
  expect(report.verdict).toBe("fail");
  expect(report.findings).toHaveLength(100);
  expect(report.findings[0]).toMatchObject({ code: "n149", message: "x".repeat(4000) });
  expect(report.findings[99].message).toMatch(/^there are 51 more/);
});
