import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { auditPackage } from "../../host/audit/audit-package.ts";
import { forkModule } from "../../host/disk/fork-module.ts";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { packageOf } from "../host/audit/audited.ts";

vi.mock("../../host/disk/fork-module.ts", { spy: true });
const lastChild = () => vi.mocked(forkModule).mock.results.at(-1).value;

/** It stays within its fuel and its 64 MB, and takes many seconds to audit. */
const HEAVY = packageOf("heavy", {
  pages: 1024,
  start: "(memory.fill (i32.const 0) (i32.const 7) (i32.const 0x4000000))",
  systems: { main: { run: "(repeat 500000)" } },
});

test.each([
  ["processor time", { cpuSeconds: 0.1 }, "out-of-time", /took more than 0.1 s of processor time/],
  ["the clock's time", { wallSeconds: 0.1 }, "out-of-time", /had not ended after 0.1 s/],
  ["memory", { memoryMB: 300 }, "out-of-memory", /while playing it.*more than 300 MB of memory/],
])("a child that runs out of %s gives a finding", async (_, caps, code, says) => {
  const { report } = await auditPackage({ zip: HEAVY }, caps);
  expect(report.verdict).toBe("fail");
  const message = expect.stringMatching(says);
  expect(report.findings[0]).toEqual({ severity: "error", code, message, isWallClock: true });
  if (code === "out-of-memory") expect(report.package).toMatchObject({ id: "heavy" });
});

test("an audit that is aborted rejects with the reason", async () => {
  const controller = new AbortController();
  const audit = auditPackage({ zip: HEAVY }, { signal: controller.signal });
  controller.abort(new Error("closing"));
  await expect(audit).rejects.toThrow("closing");
  expect(lastChild().signalCode).toBe("SIGKILL");
});

test("a child that is killed from outside gives a finding", async () => {
  const audit = auditPackage({ zip: HEAVY });
  await once(lastChild(), "message");
  lastChild().kill("SIGKILL");
  expect((await audit).report).toMatchObject({ verdict: "fail", findings: [{ code: "crashed" }] });
});

const SPINNING_CHILD = `
  import { startGuard } from "./host/audit/child/guard.ts";
  startGuard({ parentPid: process.ppid, cpuSeconds: 10, memoryMB: 2048 });
  process.kill(process.ppid, "SIGKILL");
  for (;;);`;
const PARENT = `
  const args = ["--import", "tsx", "--input-type=module", "--eval", process.argv[1]];
  require("node:child_process").spawn(process.execPath, args, { stdio: "inherit" });`;

test("a child that never yields ends when its parent is killed, and not at its cap", async () => {
  const parent = spawn(process.execPath, ["--eval", PARENT, SPINNING_CHILD], { cwd: INSTALL_ROOT });
  // The pipe ends only when both have gone.
  const [lastWord, ending] = await Promise.all([text(parent.stdout), once(parent, "exit")]);
  expect(ending).toEqual([null, "SIGKILL"]);
  expect(lastWord).toBe("");
});
