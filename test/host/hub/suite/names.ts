import { expect, test } from "vitest";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { signRotation } from "../../../../host/packages/hub/key-rotation.ts";
import { outcomeOf } from "../hub-caller.ts";
import { AUTHOR, keyNumbered, modZip } from "../uploads.ts";

const STRANGER = keyNumbered(2);
const NEXT = keyNumbered(3);

async function publishAs(hub, key, version) {
  return outcomeOf(await hub.call("POST", HUB_PATHS.mods, modZip("gulls", { version }, key)));
}

export function nameTests(start) {
  async function hubWithGulls() {
    const hub = await start();
    await hub.upload(modZip("gulls"));
    const subject = { hub: (await hub.get(HUB_PATHS.info)).hub, mod: "gulls" };
    const rotate = async (rotation) =>
      outcomeOf(await hub.call("POST", HUB_PATHS.rotations("gulls"), rotation));
    return { hub, subject, rotate };
  }

  test("nobody publishes under another's name, not even the same package", async () => {
    const { hub } = await hubWithGulls();
    expect(await publishAs(hub, STRANGER, "2.0.0")).toBe("403 name-taken");
    expect(await publishAs(hub, STRANGER, "1.0.0")).toBe("403 name-taken");
    expect(await publishAs(hub, AUTHOR, "2.0.0")).toBe("201");
  });

  test("of several who race for a name at several hubs, exactly one gets it", async () => {
    const first = await start();
    const hubs = [first];
    while (hubs.length < 4) hubs.push(await start({ store: first.store }));
    const keys = hubs.map((_, n) => keyNumbered(10 + n));
    const outcomes = await Promise.all(hubs.map((hub, n) => publishAs(hub, keys[n], `${n}.0.0`)));
    expect(outcomes.toSorted()).toEqual(["201", ...Array(3).fill("403 name-taken")]);
    const { publicKey } = keys[outcomes.indexOf("201")];
    expect(await first.get(HUB_PATHS.mod("gulls"))).toMatchObject({
      owner: publicKey,
      releases: [{ signer: publicKey }],
    });
  });

  test("after a rotation only the new key publishes, and the old one cannot come back", async () => {
    const { hub, subject, rotate } = await hubWithGulls();
    expect(await rotate(signRotation(subject, AUTHOR, NEXT))).toBe("200");
    expect(await rotate(signRotation(subject, AUTHOR, NEXT))).toBe("200");
    expect(await publishAs(hub, AUTHOR, "2.0.0")).toBe("403 name-taken");
    expect(await publishAs(hub, NEXT, "2.0.0")).toBe("201");
    expect(await rotate(signRotation(subject, AUTHOR, STRANGER))).toBe("403 name-taken");
    expect(await rotate(signRotation(subject, NEXT, AUTHOR))).toBe("403 bad-rotation");
    const { releases } = await hub.get(HUB_PATHS.mod("gulls"));
    expect(releases.map(({ signer }) => signer)).toEqual([NEXT.publicKey, AUTHOR.publicKey]);
  });

  test("a rotation needs both keys' signatures, for this mod and this hub", async () => {
    const { hub, subject, rotate } = await hubWithGulls();
    const posingAs = ({ publicKey }) => ({ publicKey, secret: STRANGER.secret });
    for (const rotation of [
      signRotation(subject, posingAs(AUTHOR), STRANGER),
      signRotation(subject, AUTHOR, posingAs(NEXT)),
      signRotation({ ...subject, mod: "terns" }, AUTHOR, NEXT),
      signRotation({ ...subject, hub: STRANGER.publicKey }, AUTHOR, NEXT),
    ]) {
      expect(await rotate(rotation)).toBe("403 bad-rotation");
    }
    expect(await rotate(signRotation(subject, STRANGER, NEXT))).toBe("403 name-taken");
    expect((await hub.get(HUB_PATHS.mod("gulls"))).owner).toBe(AUTHOR.publicKey);
  });

  test("a moderator binds a name whose key is lost to another", async () => {
    const { hub } = await hubWithGulls();
    await hub.call("PUT", HUB_PATHS.owner("gulls"), { owner: NEXT.publicKey }, hub.asModerator);
    expect(await publishAs(hub, AUTHOR, "2.0.0")).toBe("403 name-taken");
    expect(await publishAs(hub, NEXT, "2.0.0")).toBe("201");
  });
}
