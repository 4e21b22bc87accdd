import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { outcomeOf, PATIENT } from "../hub-caller.ts";
import { tablesInUse } from "../local-hub.ts";
import { auditFinding, keyNumbered, manifestIn, modZip, passEverything } from "../uploads.ts";

const GULLS = modZip("gulls");
const FAULT = { severity: "error", code: "fault-fuel", message: "No.", recording: "play.myrec" };
/** A lease that has run out by the time anyone looks. */
const LAPSED = -1;

const auditForEver = (_, { signal }) => once(signal, "abort").then(() => signal.throwIfAborted());
const nameOf = (zip) => `${manifestIn(zip).id} ${manifestIn(zip).version}`;
const eventsOf = (hub, name) => hub.logged.filter(({ event }) => event === name);

export function auditTests(start) {
  test("a failed audit keeps its report and its recording, and leaves no job", async () => {
    const recording = Uint8Array.of(1, 2, 3);
    const result = auditFinding(GULLS, [FAULT], new Map([["play.myrec", recording]]));
    const hub = await start({ audit: async () => result });
    await hub.upload(GULLS);
    expect((await hub.audited("gulls")).state).toBe("failed");
    expect((await hub.call("GET", HUB_PATHS.report("gulls", "1.0.0"))).body).toEqual(result.report);
    const path = HUB_PATHS.recording("gulls", "1.0.0", "play.myrec");
    expect(await hub.get(path)).toEqual(recording);
    expect(outcomeOf(await hub.call("GET", path))).toBe("401 not-moderator");
    expect(await tablesInUse(hub.store)).not.toContain("hub_queue.job");
  });

  test("an audit is given the hub's approved dependencies, and the last approved version", async () => {
    const audit = vi.fn(passEverything);
    const hub = await start({ audit });
    await hub.release(modZip("sea"));
    await hub.release(modZip("fish", { depends: { sea: "*" } }));
    await hub.release(modZip("fish", { version: "2.0.0" }));
    await hub.upload(modZip("fish", { version: "1.1.0" }));
    await hub.release(GULLS);
    await hub.upload(modZip("gulls", { version: "1.1.0" }));
    await hub.upload(modZip("gulls", { version: "1.2.0", depends: { fish: "^1", vehicles: "*" } }));
    await hub.audited("gulls", "1.2.0");
    const [{ zip, dependencies, previous }] = audit.mock.lastCall;
    expect([zip, previous].map(nameOf)).toEqual(["gulls 1.2.0", "gulls 1.0.0"]);
    expect(dependencies.map(nameOf)).toEqual(["fish 1.0.0", "sea 1.0.0"]);
  });

  test("a publisher's own unapproved mod will do for an audit, but not for an approval", async () => {
    const hub = await start();
    const depends = { fish: "*" };
    await hub.upload(modZip("fish"));
    const strangers = modZip("terns", { depends }, keyNumbered(2));
    expect(outcomeOf(await hub.call("POST", HUB_PATHS.mods, strangers))).toBe(
      "422 unmet-dependency",
    );
    await expect(hub.release(modZip("gulls", { depends }))).rejects.toThrow(
      /could install.*fish.*published and approved first/,
    );
    await hub.decide("fish", "1.0.0", "approve");
    expect((await hub.decide("gulls", "1.0.0", "approve")).state).toBe("approved");
  });

  test("a dead worker's audit goes to another, and the first can no longer give a verdict", async () => {
    const idle = await start({ workers: 0 });
    const { queue } = idle.store;
    await idle.upload(GULLS);
    const dead = await queue.claim(LAPSED);
    await queue.reclaim();
    const living = await queue.claim(60);
    expect([dead.attempt, living.attempt]).toEqual([1, 2]);
    expect(await queue.reclaim()).toEqual([]);
    expect(await queue.claim(60)).toBeUndefined();
    expect(await queue.renew(dead, 60)).toBe(false);
    expect(await queue.finish(dead, auditFinding(GULLS, [FAULT]))).toBe(false);
    expect(await queue.finish(living, auditFinding(GULLS))).toBe(true);
    expect(await queue.finish(living, auditFinding(GULLS, [FAULT]))).toBe(false);
    expect((await idle.audited("gulls")).state).toBe("pending");
  });

  test("an upload that kills every worker ends with a verdict, and may be audited again", async () => {
    const idle = await start({ workers: 0 });
    await idle.upload(GULLS);
    for (let deaths = 0; deaths < 3; deaths++) {
      await idle.store.queue.reclaim();
      await idle.store.queue.claim(LAPSED);
    }
    const audit = vi.fn(passEverything);
    const hub = await start({ store: idle.store, audit });
    expect((await hub.audited("gulls")).state).toBe("failed");
    const { findings } = await hub.get(HUB_PATHS.report("gulls", "1.0.0"));
    expect(findings).toMatchObject([{ code: "never-finished" }]);
    expect(audit).not.toHaveBeenCalled();
    await hub.decide("gulls", "1.0.0", "reaudit");
    expect((await hub.audited("gulls")).state).toBe("pending");
  });

  test("an audit that throws, or whose process is killed, is tried again", async () => {
    const audit = vi
      .fn(passEverything)
      .mockRejectedValueOnce(new Error("cannot fork"))
      .mockResolvedValueOnce(auditFinding(GULLS, [{ ...FAULT, code: "crashed" }]));
    const hub = await start({ audit });
    await hub.upload(GULLS);
    for (const errors of [1, 2]) {
      await expect.poll(() => eventsOf(hub, "audit-error").length, PATIENT).toBe(errors);
      await hub.store.queue.endEveryLease();
      hub.store.queue.announce();
    }
    expect((await hub.audited("gulls")).state).toBe("pending");
    expect(audit).toHaveBeenCalledTimes(3);
  });

  test("a worker renews its lease while it audits, and stops auditing if it loses it", async () => {
    const audit = vi.fn(auditForEver);
    const hub = await start({ audit, leaseSeconds: 0.1 });
    const { database } = hub.store;
    const leaseEnd = async () =>
      (await database.query("SELECT lease_ends FROM hub.releases"))[0].lease_ends;
    await hub.upload(GULLS);
    await expect.poll(() => audit.mock.calls.length, PATIENT).toBe(1);
    await expect
      .poll(async () => Number(await leaseEnd()), PATIENT)
      .toBeGreaterThan(Date.now() + 100);
    await database.query("UPDATE hub.releases SET lease = gen_random_uuid()");
    await expect.poll(() => audit.mock.calls[0][1].signal.aborted, PATIENT).toBe(true);
  });

  test("a stop ends the audit that is running, and costs it no attempt", async () => {
    const audit = vi.fn(auditForEver);
    const stopping = await start({ audit });
    await stopping.upload(GULLS);
    await expect.poll(() => audit.mock.calls.length, PATIENT).toBe(1);
    await stopping.close();
    const next = await start({ store: stopping.store });
    await expect.poll(() => eventsOf(next, "verdict"), PATIENT).toMatchObject([{ attempt: 1 }]);
  });
}
