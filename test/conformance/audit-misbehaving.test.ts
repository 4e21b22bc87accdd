import { expect, test } from "vitest";
import { MISBEHAVING, UNLOADABLE } from "../fixtures/misbehaving.ts";
import { audited, packageOf, replayed, TINY } from "../host/audit/audited.ts";
import { wat } from "../host/sandbox/modules.ts";
import { REFUSED_FEATURES } from "../host/sandbox/refused-features.ts";
import { RUNAWAYS, STEPS } from "../host/sandbox/runaways.ts";

/** That limit is a world's to lower, so under the default ones the mod meets its own first. */
const UNDER_DEFAULT_LIMITS = { "a flood of added components": /limit of 32 spawns/ };

test.each(MISBEHAVING)("$name fails as $kind, and replays", async ({ name, mod, kind, says }) => {
  const { report, errors, recordings } = await audited(packageOf("bad", mod));
  expect(report.verdict).toBe("fail");
  const message = expect.stringMatching(UNDER_DEFAULT_LIMITS[name] ?? says);
  expect(errors).toEqual([
    { severity: "error", code: `fault-${kind}`, message, tick: 0, recording: "play.myrec" },
  ]);
  const replay = await replayed(recordings.get("play.myrec"));
  expect(replay.hash).toBe(report.play.hash);
  expect(replay.faultsOf("bad")).toMatchObject([{ kind, message }]);
});

test.each(UNLOADABLE)("$name fails without being played", async ({ mod, code, says }) => {
  const { report, errors } = await audited(packageOf("bad", mod));
  expect(report.verdict).toBe("fail");
  expect(errors).toMatchObject([
    { file: "mod.wasm", code: expect.stringContaining(code), message: expect.stringMatching(says) },
  ]);
  expect(report.play).toBeUndefined();
});

test.each(REFUSED_FEATURES)("a module with %s fails by name (case %#)", async (feature, source) => {
  const module = typeof source === "string" ? wat(source) : source;
  const { errors } = await audited(packageOf("bad", { ...TINY, module }));
  expect(errors).toMatchObject([
    { code: "wasm-feature", message: expect.stringContaining(`uses ${feature},`) },
  ]);
});

test.each(RUNAWAYS)("%s fails for its fuel", async (_, functions) => {
  const module = wat(`${STEPS} ${functions} (memory (export "memory") 1)
    (func (export "run-system") (param i32) (call $run))`);
  const limits = { fuelPerTick: 50_000 };
  const { errors } = await audited(packageOf("bad", { ...TINY, limits, module }));
  expect(errors).toMatchObject([{ code: "fault-fuel" }]);
});
