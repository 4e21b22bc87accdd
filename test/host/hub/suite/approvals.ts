import { expect, test } from "vitest";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { verifyApprovals } from "../../../../host/packages/hub/approvals.ts";
import { refusal } from "../../packages/sample-mods.ts";
import { AUTHOR, modZip } from "../uploads.ts";

const listOf = async (hub) => Buffer.from(JSON.stringify(await hub.get(HUB_PATHS.approvals)));
const verify = (list, pin?) => verifyApprovals("hub", list, pin);

export function approvalTests(start) {
  test("the list names what is approved or revoked, and an older one cannot hide a revocation", async () => {
    const hub = await start();
    const { hash, changed } = await hub.release(modZip("gulls"));
    await hub.upload(modZip("terns"));
    const old = await listOf(hub);
    const first = verify(old);
    const item = { hash, id: "gulls", version: "1.0.0", signer: AUTHOR.publicKey };
    expect(first.approvals.items).toEqual([{ ...item, state: "approved", at: changed }]);

    await hub.decide("gulls", "1.0.0", "revoke", "Steals\u0000\n chips \ud800");
    const { approvals, pin } = verify(await listOf(hub), first.pin);
    const reason = "Steals chips \ufffd";
    expect(approvals.items).toMatchObject([{ ...item, state: "revoked", reason }]);
    expect(refusal(() => verify(old, pin))).toMatchObject([{ code: "stale-approvals" }]);
  });

  test("hubs on one database give the same list, and a client follows their key through rotations", async () => {
    const hub = await start();
    const other = await start({ store: hub.store });
    const { approvals, pin } = verify(await listOf(other));
    for (const one of [hub, other]) {
      await one.call("POST", HUB_PATHS.hubRotations, undefined, one.asModerator);
    }
    expect(await listOf(hub)).toEqual(await listOf(other));
    const info = await hub.get(HUB_PATHS.info);
    expect(info.hub).toBe(approvals.hub);
    expect(info.key).not.toBe(pin.key);
    expect(verify(await listOf(hub), pin).pin.key).toBe(info.key);
  });

  test("a hub that was restored from a backup overtakes its old number at its next decision", async () => {
    const hub = await start();
    const { database } = hub.store;
    await database.query("UPDATE hub.identity SET sequence = 5");
    await hub.release(modZip("gulls"));
    await hub.release(modZip("terns"));
    const { pin } = verify(await listOf(hub));
    await database.query("UPDATE hub.identity SET sequence = 5");
    await hub.decide("gulls", "1.0.0", "approve");
    expect(verify(await listOf(hub), pin).pin.sequence).toBeGreaterThanOrEqual(pin.sequence);
  });

  test("an unchanged list is not sent again", async () => {
    const hub = await start();
    const { headers } = await hub.call("GET", HUB_PATHS.approvals);
    const ifChanged = { "if-none-match": headers.get("etag") };
    expect((await hub.call("GET", HUB_PATHS.approvals, undefined, ifChanged)).status).toBe(304);
    await hub.release(modZip("gulls"));
    expect((await hub.call("GET", HUB_PATHS.approvals, undefined, ifChanged)).status).toBe(200);
  });
}
