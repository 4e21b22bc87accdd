import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { outcomeOf } from "../hub-caller.ts";
import { tablesInUse } from "../local-hub.ts";
import { auditFinding, keyNumbered, modZip } from "../uploads.ts";

const GULLS = modZip("gulls");
const DECISION = HUB_PATHS.decision("gulls", "1.0.0");

async function tryTo(hub, action, reason?) {
  const answer = await hub.call("POST", DECISION, { action, reason }, hub.asModerator);
  return answer.body.state ?? outcomeOf(answer);
}

export function moderationTests(start) {
  test("nobody moderates without the token", async () => {
    const hub = await start();
    await hub.upload(GULLS);
    await hub.audited("gulls");
    const everything = () => Promise.all([HUB_PATHS.mod("gulls"), HUB_PATHS.info].map(hub.get));
    const before = await everything();
    const acts = [
      ["GET", `${HUB_PATHS.queue}?token=${hub.token}`],
      ["POST", DECISION, { action: "approve" }],
      ["PUT", HUB_PATHS.owner("gulls"), { owner: keyNumbered(2).publicKey }],
      ["POST", HUB_PATHS.hubRotations],
    ];
    const near = [hub.token.slice(0, -1), `${hub.token}s`, hub.token.toUpperCase(), ""];
    const wrong = [...near.map((token) => `Bearer ${token}`), hub.token, `Basic ${hub.token}`];
    for (const headers of [{}, ...wrong.map((authorization) => ({ authorization }))]) {
      for (const [method, path, body] of acts) {
        expect(outcomeOf(await hub.call(method, path, body, headers))).toBe("401 not-moderator");
      }
    }
    expect(await everything()).toEqual(before);
    expect(JSON.stringify(hub.logged).toLowerCase()).not.toContain(hub.token.slice(0, -1));
  });

  test("a release moves only as its state allows, and with a reason where players need one", async () => {
    const hub = await start();
    await hub.upload(GULLS);
    await hub.audited("gulls");
    for (const [action, reason, result] of [
      ["revoke", "Why", "409 wrong-state"],
      ["erase", undefined, "409 wrong-state"],
      ["reject", " \n", "400 bad-request"],
      ["reject", "Stolen art", "rejected"],
      ["approve", undefined, "approved"],
      ["reject", "Why", "409 wrong-state"],
      ["reaudit", undefined, "409 wrong-state"],
      ["erase", undefined, "409 wrong-state"],
      ["revoke", undefined, "400 bad-request"],
      ["revoke", "Griefing", "revoked"],
      ["approve", undefined, "approved"],
      ["bless", undefined, "400 bad-request"],
    ]) {
      expect([action, await tryTo(hub, action, reason)]).toEqual([action, result]);
    }
    expect(await hub.get(HUB_PATHS.release("gulls", "1.0.0"))).not.toHaveProperty("reason");
  });

  test("nothing is approved that has not passed its audit", async () => {
    const idle = await start({ workers: 0 });
    await idle.upload(GULLS);
    expect(await tryTo(idle, "approve")).toBe("409 wrong-state");
    const error = { severity: "error", code: "fault-trap", message: "No." };
    await start({ store: idle.store, audit: async () => auditFinding(GULLS, [error]) });
    await idle.audited("gulls");
    expect(await tryTo(idle, "approve")).toBe("409 wrong-state");
    expect(await tryTo(idle, "reject", "To approve it next")).toBe("409 wrong-state");
  });

  test("a revoked release is served to worlds that locked it, until it is erased for good", async () => {
    const recordings = new Map([["play.myrec", Uint8Array.of(1)]]);
    const hub = await start({ audit: async () => auditFinding(GULLS, [], recordings) });
    const { hash } = await hub.release(GULLS);
    await hub.decide("gulls", "1.0.0", "revoke", "Stolen art");
    expect((await hub.call("GET", HUB_PATHS.blob(hash))).body).toEqual(GULLS);
    const erased = await hub.decide("gulls", "1.0.0", "erase");
    expect(erased).toMatchObject({ state: "revoked", reason: "Stolen art", erased: true });
    await hub.upload(GULLS);
    expect(outcomeOf(await hub.call("GET", HUB_PATHS.blob(hash)))).toBe("410 erased");
    expect(await tryTo(hub, "approve")).toBe("410 erased");
    expect(await tablesInUse(hub.store)).toEqual(["hub.releases", "hub.mods"]);
  });

  test("erasing a release leaves none of its author's words, in the API or on its page", async () => {
    const hub = await start();
    const words = { title: "Rude", description: "Rude", authors: ["Rude"], license: "Rude" };
    await hub.release(modZip("gulls", words));
    await hub.decide("gulls", "1.0.0", "revoke", "Abuse");
    const shown = async () => [
      JSON.stringify(await hub.get(HUB_PATHS.mod("gulls"))),
      await (await fetch(`${hub.url}/mods/gulls`)).text(),
    ];
    for (const text of await shown()) expect(text).toContain("Rude");
    const { manifest } = await hub.decide("gulls", "1.0.0", "erase");
    expect(manifest).toMatchObject({ id: "gulls", version: "1.0.0", title: "Erased" });
    for (const text of await shown()) expect(text).not.toContain("Rude");
  });

  test("a zip that is erased while it is being published again stays erased", async () => {
    const hub = await start();
    await hub.upload(GULLS);
    await hub.audited("gulls");
    await hub.decide("gulls", "1.0.0", "reject", "Stolen art");
    const { database } = hub.store;
    const { transaction } = database;
    let erasing: Promise<unknown>;
    const erasedBeforeStoring = (sql) => ({
      async query(text, values) {
        if (text.includes("INSERT INTO hub.blobs")) {
          erasing = hub.decide("gulls", "1.0.0", "erase");
          // It should be made to wait for the upload, and then this gives up on it.
          await Promise.race([erasing, setTimeout(100)]);
        }
        return sql.query(text, values);
      },
    });
    vi.spyOn(database, "transaction").mockImplementation((work) =>
      transaction((sql) => work(erasedBeforeStoring(sql))),
    );
    onTestFinished(() => vi.restoreAllMocks());
    await hub.upload(GULLS);
    expect(await erasing).toMatchObject({ erased: true });
    expect(await tablesInUse(hub.store)).not.toContain("hub.blobs");
  });

  test("the queue is oldest first, and deciding on one page skips nothing on the next", async () => {
    const hub = await start();
    for (const id of ["cc", "aa", "bb"]) await hub.upload(modZip(id));
    await hub.audited("bb");
    const first = await hub.get(`${HUB_PATHS.queue}?limit=2`);
    expect(first.releases.map(({ id }) => id)).toEqual(["cc", "aa"]);
    await hub.decide("cc", "1.0.0", "approve");
    const second = await hub.get(`${HUB_PATHS.queue}?limit=2&after=${first.next}`);
    expect(second).toEqual({ releases: [expect.objectContaining({ id: "bb" })] });
    expect((await hub.get(`${HUB_PATHS.queue}?state=approved`)).releases).toHaveLength(1);
  });
}
