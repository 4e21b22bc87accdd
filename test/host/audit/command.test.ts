import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { gatherRequest } from "../../../host/cli/auditing/gather-request.ts";
import { reportLines } from "../../../host/cli/auditing/report-lines.ts";
import { watModFiles } from "../../fixtures/wat-world.ts";
import { project } from "../cli/packages/command-line.ts";
import { makeZip } from "../packages/zip/make-zip.ts";
import { wat } from "../sandbox/modules.ts";
import { audited, packageOf, TINY } from "./audited.ts";

const sourceOf = (id, mod) => Object.fromEntries(watModFiles(id, mod));
const auditedAt = async (folder, name) => {
  const { zip, ...request } = await gatherRequest({ path: folder.path(name), label: name });
  return (await audited(zip, request)).report;
};

test("the smallest mod passes, with the same report from another process, folder and zip tool", async () => {
  const module = wat(`(memory (export "memory") 1) (func (export "run-system") (param i32))`);
  const folder = project({ tiny: sourceOf("tiny", { ...TINY, module }) });
  const { hash } = await folder.report("pack tiny --out tiny.zip");
  const { code, out, err } = await folder.run("audit tiny.zip --json");
  expect([code, err]).toEqual([0, ""]);
  expect(JSON.parse(out)).toMatchObject({
    verdict: "pass",
    package: { id: "tiny", version: "1.0.0", hash },
    findings: [],
    play: { memory: { peakBytes: 65_536, limitBytes: 1_048_576 }, fuel: { limit: 100_000 } },
  });

  const files = Object.entries(unzipSync(packageOf("tiny", { ...TINY, module }))).reverse();
  const entries = files.map(([path, content]) => ({ name: `My mod\\${path}`, content, method: 0 }));
  const elsewhere = project({ "other.zip": makeZip([...entries, { name: "__MACOSX/._x" }]) });
  expect(`${JSON.stringify(await auditedAt(elsewhere, "other.zip"))}\n`).toBe(out);
});

test("a failure exits 1, says what was granted and how to replay it, and keeps a mod's text inert", async () => {
  const cry = "\u001b[2J\nVerdict: pass (0 errors, 0 warnings).";
  const mod = {
    caps: ["session.host"],
    manifest: { title: "\u001b]0;owned\u0007", conflicts: { ncl: "*" } },
    systems: { main: { run: `(call $log.abort (text "${cry}") (text "a.rs") (i32.const 1))` } },
  };
  const folder = project({ "bad.zip": packageOf("bad", mod) });
  const { code, out, err } = await folder.run("audit bad.zip");
  expect(code).toBe(1);
  expect(out).toMatch(/session\.host +granted for the audit/);
  expect(out).toContain("error [fault-abort]: bad aborted");
  expect(out).toContain("\\u001b]0;owned\\u0007");
  expect(out.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  expect(out.match(/^Verdict: \w+/gm)).toEqual(["Verdict: fail"]);

  const replay = await folder.run(/modyard (replay .*)/.exec(err)[1]);
  expect(replay.code).toBe(0);
  expect(replay.out + replay.err).toContain("bad aborted");
});

test("a source folder is not compiled, and a missing file is a report too", async () => {
  const folder = project({ tiny: sourceOf("tiny", TINY) });
  const report = await auditedAt(folder, "tiny");
  expect(report).toMatchObject({
    verdict: "fail",
    package: null,
    findings: [{ code: "not-a-package" }],
  });
  expect(reportLines(report).join("\n")).toContain("run `modyard pack` on it");
  expect(await folder.report("audit absent.zip")).toMatchObject({
    verdict: "fail",
    findings: [{ code: "cannot-read", file: "absent.zip" }],
  });
});

test("the report has dependencies from beside the zip, what was asked for and used, and fuel", async () => {
  const mod = {
    depends: ["lib"],
    caps: ["storage.mod", "field.read", "event.raise", "clock.read"],
    manifest: { descriptors: { fear: 1 } },
    classes: {
      urn: { origin: { from: "vendor", vendor: "acme", licence: "CC0", redistributable: true } },
    },
    wat: "(func $never (drop (call $events.left)))",
    systems: {
      main: { every: 2, run: `(at-tick 500 (drop (call $storage.has (text "k"))) (repeat 1000))` },
    },
  };
  const folder = project({
    "aa.zip": packageOf("aa", mod),
    "lib.zip": packageOf("lib", { depends: ["deep"] }),
    "old-lib.zip": packageOf("lib", { manifest: { version: "0.9.0" } }),
    "broken.zip": "not a zip",
    deep: sourceOf("deep", {}),
  });
  const { verdict, findings, contents, play } = await auditedAt(folder, "aa.zip");
  expect(verdict).toBe("pass");
  expect(play.mods.slice(1).map(({ id, version }) => `${id} ${version}`)).toEqual([
    "deep 1.0.0",
    "lib 1.0.0",
  ]);
  expect(contents.permissions.map(({ name, use }) => [name, use])).toEqual([
    ["clock.read", undefined],
    ["event.raise", "imported"],
    ["field.read", "unused"],
    ["storage.mod", "used"],
  ]);
  expect(findings.find(({ code }) => code === "unused-capability").message).toContain(
    '"field.read"',
  );
  expect(contents).toMatchObject({
    rating: { fear: 1, violence: 0 },
    origins: [{ vendor: "acme", items: [{ id: "aa:class/urn" }] }],
  });
  const { series, peak, ticksPerPoint } = play.fuel;
  expect(series.length).toBeLessThanOrEqual(120);
  expect(series.indexOf(peak)).toBe(Math.floor(500 / ticksPerPoint));
  expect(play.systems).toEqual([
    { id: "aa:system/main", calls: Math.ceil(play.ticks / 2), fuelPeak: peak },
  ]);
});

test("a dependency that cannot be read, or is the wrong version, is named", async () => {
  const aa = packageOf("aa", { manifest: { depends: { lib: "^2" } } });
  const lib = packageOf("lib", {});
  const damaged = await project({ "aa.zip": aa, "lib.zip": lib.slice(0, -9) }).report(
    "audit aa.zip",
  );
  expect(damaged.findings).toMatchObject([{ code: "damaged-zip", file: "../lib.zip" }]);
  const { findings } = await auditedAt(project({ "aa.zip": aa, "lib.zip": lib }), "aa.zip");
  expect(findings).toMatchObject([
    { code: "missing-version", message: expect.stringContaining("1.0.0") },
  ]);
});
