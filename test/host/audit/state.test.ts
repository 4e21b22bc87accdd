import { describe, expect, test, vi } from "vitest";
import { repeatabilityFindings } from "../../../host/audit/judging/repeatability.ts";
import { openSubject, shelfFor } from "../../../host/audit/loading/open-zips.ts";
import { loadAlone, settingFor } from "../../../host/audit/loading/setting.ts";
import { firstRun } from "../../../host/audit/playing/first-run.ts";
import { installedBundle } from "../../../host/disk/installed-bundle.ts";
import { WasmProgram } from "../../../host/runtime/wasm-program.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { audited, packageOf, replayed } from "./audited.ts";

const GLOBAL = "(global $kept (mut i32) (i32.const 0))";
const STORE_IT = `(i32.store (i32.const 16) (global.get $kept))
  (call $storage.set (text "key") (i32.const 16) (i32.const 4))`;
const keeping = (run: string, system = {}) =>
  packageOf("aa", { caps: ["storage.mod"], wat: GLOBAL, systems: { main: { run, ...system } } });
const counter = keeping(
  `(global.set $kept (i32.add (global.get $kept) (i32.const 1))) ${STORE_IT}`,
);

describe("state outside components", () => {
  test("a global counter survives saves, so it passes with a warning that names what it drives", async () => {
    const { report } = await audited(counter);
    expect(report.verdict).toBe("pass");
    const message = expect.stringMatching(
      /Restarted at tick 97.* at tick 97, in the storage of aa/,
    );
    expect(report.findings).toEqual([
      { severity: "warning", code: "state-outside-components", message, tick: 97 },
    ]);
  });

  test("a cache that fills again is not state", async () => {
    const fill = "(if (i32.eqz (global.get $kept)) (then (global.set $kept (i32.const 42))))";
    expect((await audited(keeping(`${fill} ${STORE_IT}`))).report.findings).toEqual([]);
  });

  test("a mod that faults without it fails, with a recording from the restart", async () => {
    const run = `(at-tick 0 (global.set $kept (i32.const 1)))
      (drop (i32.div_u (i32.const 1) (global.get $kept)))`;
    const { errors, recordings } = await audited(keeping(run));
    expect(errors).toMatchObject([{ code: "fault-trap", tick: 97, recording: "restart.myrec" }]);
    expect(errors[0].message).toContain("lacked state that it keeps outside components");
    const replay = await replayed(recordings.get("restart.myrec"));
    expect(replay.faultsOf("aa")).toMatchObject([{ kind: "trap", tick: 97 }]);
  });
});

// No package can cause these, so the test plays the part of a bug in the engine.
describe("a second run", async () => {
  await loadPhysics();
  const bundle = installedBundle();
  const offer = openSubject(counter, bundle);
  const shelf = shelfFor(offer, [], bundle);
  const setting = settingFor(offer, shelf, loadAlone([offer], shelf, bundle));
  const run = firstRun(setting, { clock: false, maxTicks: 320 });

  test("that differs is found at its tick", () => {
    const inputs = new Map(run.inputs).set(200, [{ kind: "leave", slot: 0 }]);
    const findings = repeatabilityFindings(setting, { ...run, inputs });
    expect(findings).toMatchObject([{ severity: "error", code: "not-repeatable", tick: 200 }]);
  });

  test("that differs only after a save blames the save", ({ onTestFinished }) => {
    const forgetful = vi.spyOn(WasmProgram.prototype, "restore").mockImplementation(() => {});
    onTestFinished(() => forgetful.mockRestore());
    const findings = repeatabilityFindings(setting, run);
    expect(findings).toMatchObject([{ severity: "error", code: "restore-differs", tick: 150 }]);
  });
});

describe("the previous version", () => {
  const bank = { caps: [], classes: { purse: {} }, systems: { main: {} } };
  const previous = packageOf("bank", bank, { "coin.txt": "1", "note.txt": "5" });

  test("is compared, and what its saves leave over is told", async () => {
    const next = {
      ...bank,
      caps: ["clock.read"],
      classes: { vault: {} },
      limits: { memMB: 2 },
      manifest: { version: "1.1.0", descriptors: { gambling: 2 }, optional: { casino: "^1" } },
    };
    const zip = packageOf("bank", next, { "coin.txt": "1", "note.txt": "10" });
    const { report } = await audited(zip, { previous });
    expect(report.changes).toMatchObject({ since: { id: "bank", version: "1.0.0" }, omitted: 0 });
    expect(report.changes.list).toEqual([
      { what: "permission", how: "added", name: "clock.read" },
      { what: "dependency", how: "added", name: "casino (optional)", to: "^1" },
      { what: "limit", how: "changed", name: "memMB", from: "64", to: "2" },
      { what: "rating", how: "changed", name: "gambling", from: "0", to: "2" },
      { what: "document", how: "removed", name: "class/purse.json" },
      { what: "document", how: "added", name: "class/vault.json" },
      { what: "asset", how: "changed", name: "note.txt" },
    ]);
    expect(report.verdict).toBe("pass");
    expect(report.findings.map(({ code }) => code)).toContain("data-left-over");
  });

  test("has a save that runs the migration", async () => {
    const systems = { main: {}, upgrade: { phase: "migrate", run: "unreachable" } };
    const zip = packageOf("bank", { ...bank, systems, manifest: { version: "2.0.0" } });
    const { errors, recordings } = await audited(zip, { previous });
    expect(errors).toMatchObject([{ code: "fault-trap", recording: "upgrade.myrec" }]);
    const replay = await replayed(recordings.get("upgrade.myrec"));
    expect(replay.faultsOf("bank")[0].message).toContain('system "upgrade"');
  });

  test("fails nothing if it cannot be read", async () => {
    const { report } = await audited(packageOf("bank", {}), { previous: previous.slice(0, 99) });
    expect(report).toMatchObject({ verdict: "pass", findings: [{ code: "upgrade-not-tried" }] });
  });
});
