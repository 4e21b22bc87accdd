// Every module goes to one hub, whose audit runs in this process. hub-processes.test.ts sends a few to
// the real program, which audits in a child.
import { afterAll, beforeAll, expect, test } from "vitest";
import { HUB_PATHS } from "../../host/packages/hub/api.ts";
import { MISBEHAVING, UNLOADABLE } from "../fixtures/misbehaving.ts";
import { watModFiles } from "../fixtures/wat-world.ts";
import { audited, replayed, TINY } from "../host/audit/audited.ts";
import { emptied, signedZip, startLocalHub } from "../host/hub/local-hub.ts";
import { wat } from "../host/sandbox/modules.ts";
import { REFUSED_FEATURES } from "../host/sandbox/refused-features.ts";
import { RUNAWAYS, STEPS } from "../host/sandbox/runaways.ts";

/** That limit is a world's to lower, so under the default ones the mod meets its own first. */
const UNDER_DEFAULT_LIMITS = { "a flood of added components": /limit of 32 spawns/ };

export function misbehavingTests(storeOf) {
  let hub: Awaited<ReturnType<typeof startLocalHub>>;
  beforeAll(async () => {
    const store = await emptied(storeOf());
    hub = await startLocalHub({ store, audit: ({ zip, ...request }) => audited(zip, request) });
  });
  afterAll(() => hub.close());

  let uploads = 0;

  /** Publishes it as the next version of "bad". The hub must fail it, and then still be well. */
  async function failed(mod) {
    const version = `1.0.${uploads++}`;
    await hub.upload(
      signedZip(watModFiles("bad", { ...mod, manifest: { ...mod.manifest, version } })),
    );
    expect((await hub.audited("bad", version)).state).toBe("failed");
    expect(await hub.get(HUB_PATHS.health)).toEqual({ status: "ok", queued: 0 });
    const report = await hub.get(HUB_PATHS.report("bad", version));
    expect(report.verdict).toBe("fail");
    return {
      report,
      errors: report.findings.filter(({ severity }) => severity === "error"),
      recording: (name: string) => hub.get(HUB_PATHS.recording("bad", version, name)),
    };
  }

  test.each(MISBEHAVING)("$name fails as $kind, and replays", async ({ name, mod, kind, says }) => {
    const { report, errors, recording } = await failed(mod);
    const message = expect.stringMatching(UNDER_DEFAULT_LIMITS[name] ?? says);
    expect(errors).toEqual([
      { severity: "error", code: `fault-${kind}`, message, tick: 0, recording: "play.myrec" },
    ]);
    const replay = await replayed(await recording("play.myrec"));
    expect(replay.hash).toBe(report.play.hash);
    expect(replay.faultsOf("bad")).toMatchObject([{ kind, message }]);
  });

  test.each(UNLOADABLE)("$name fails without being played", async ({ mod, code, says }) => {
    const { report, errors } = await failed(mod);
    expect(errors).toMatchObject([
      {
        file: "mod.wasm",
        code: expect.stringContaining(code),
        message: expect.stringMatching(says),
      },
    ]);
    expect(report.play).toBeUndefined();
  });

  test.each(REFUSED_FEATURES)(
    "a module with %s fails by name (case %#)",
    async (feature, source) => {
      const module = typeof source === "string" ? wat(source) : source;
      const { errors } = await failed({ ...TINY, module });
      expect(errors).toMatchObject([
        { code: "wasm-feature", message: expect.stringContaining(`uses ${feature},`) },
      ]);
    },
  );

  test.each(RUNAWAYS)("%s fails for its fuel", async (_, functions) => {
    const module = wat(`${STEPS} ${functions} (memory (export "memory") 1)
    (func (export "run-system") (param i32) (call $run))`);
    const { errors } = await failed({ ...TINY, limits: { fuelPerTick: 50_000 }, module });
    expect(errors).toMatchObject([{ code: "fault-fuel" }]);
  });
}
