// A real room's answers, through a go-between that can lie.
import { unzipSync, zipSync } from "fflate";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { fetchWorld } from "../../../../host/client/hosted/worker/fetch-world.ts";
import { invitedTo } from "../../../../host/client/hosted/worker/invited.ts";
import { MAX_CACHE_BYTES, surplusOf } from "../../../../host/client/hosted/worker/package-cache.ts";
import { INVITATION_PATH, packagePathOf } from "../../../../host/net/invitation.ts";
import { sharedLockOf } from "../../../../host/net/invited-world.ts";
import { packagesOf } from "../../../../host/server/hosted-packages.ts";
import { Room } from "../../../../host/server/room.ts";
import { type RoomServer, serveRoom } from "../../../../host/server/serve-room.ts";
import { loadPhysics } from "../../../../kernel/physics/engine/load.ts";
import { loadWatWorld } from "../../../fixtures/wat-world.ts";

const spy = {
  systems: { look: "" },
  caps: ["player.read"],
  manifest: { descriptors: { fear: 2 } },
};
const loaded = loadWatWorld({ spy });
const { recipe, zips } = packagesOf(loaded);
const [CORE, SPY] = recipe.packages.map(({ hash }) => hash);
const realFetch = fetch;
let room: Room;
let server: RoomServer;

beforeAll(async () => {
  await loadPhysics();
  room = new Room({ loaded });
  server = await serveRoom(room, { name: "Den", port: 0 });
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => server.close());

/** `edit` changes the invitation in place, and `served` stands in for the packages that it has. */
async function visit({ held = new Map(zips), served = new Map(), edit = (_) => {}, secret = "" }) {
  const downloads = [];
  vi.spyOn(globalThis, "fetch").mockImplementation(async (url: URL, options) => {
    const response = await realFetch(url, options);
    if (!response.ok) return response;
    if (url.pathname === INVITATION_PATH) {
      const invitation = await response.json();
      edit(invitation);
      return Response.json(invitation);
    }
    const hash = [CORE, SPY].find((one) => packagePathOf(one) === url.pathname);
    downloads.push(hash);
    return served.has(hash) ? new Response(served.get(hash)) : response;
  });
  const result = await fetchWorld({
    address: server.addresses[0],
    credentials: { secret: secret || room.door.invite, token: "t" },
    cache: {
      read: async (hash) => held.get(hash),
      async keep(verified) {
        for (const [hash, zip] of verified) held.set(hash, zip);
      },
    },
    onProgress: () => {},
  });
  return { result, downloads, held };
}

function withFile(path: string, change: (bytes: Uint8Array) => Uint8Array) {
  const files = unzipSync(zips.get(SPY));
  return zipSync({ ...files, [path]: change(files[path]) });
}

const onlyCore = () => new Map([[CORE, zips.get(CORE)]]);

test("only what the cache lacks is downloaded, and no mod is instantiated", async () => {
  const instances = vi.spyOn(WebAssembly, "Instance");
  const { result, downloads, held } = await visit({ held: onlyCore() });
  expect(result.loaded.modSet.mods.map(({ id }) => id)).toEqual(["core", "spy"]);
  expect([downloads, [...held.keys()]]).toEqual([[SPY], [CORE, SPY]]);
  expect(instances).not.toHaveBeenCalled();
});

test("a copy that was damaged in the cache is replaced", async () => {
  const { result, held } = await visit({
    held: onlyCore().set(SPY, new Uint8Array(zips.get(SPY).length)),
  });
  expect(result).toHaveProperty("loaded");
  expect(held.get(SPY)).toEqual(zips.get(SPY));
});

test.each([
  [
    "other code",
    withFile("mod.wasm", (code) => Uint8Array.of(...code, 0, 2, 1, 120)),
    "hash-mismatch",
  ],
  ["another manifest", withFile("mod.json", (json) => Uint8Array.of(...json, 32)), "wrong-hash"],
])("a package with %s is refused, and not kept", async (_, zip, code) => {
  const { result, held } = await visit({ held: onlyCore(), served: new Map([[SPY, zip]]) });
  expect(result).toMatchObject({ reason: "tampered", diagnostics: [{ code }] });
  expect(held.has(SPY)).toBe(false);
});

test.each([
  ["unlocked", ({ lock }) => Object.assign(lock.mods[1], { capabilities: [] })],
  ["unlocked", (invitation) => Object.assign(invitation, { lockHash: "sha256:00" })],
  ["wrong-protocol", (invitation) => Object.assign(invitation, { protocol: 99, packages: null })],
])("an invitation that does not fit is %s", async (reason, edit) => {
  expect((await visit({ edit })).result).toMatchObject({ reason });
});

test("a wrong secret gives the server's sentence, and no answer gives none", async () => {
  const { result } = await visit({ secret: "00" });
  expect(result).toEqual({ reason: "wrong-secret", message: expect.stringContaining("new one") });
  const cutShort = new ReadableStream({ pull: (body) => body.error(new TypeError("terminated")) });
  const broken = await visit({ held: onlyCore(), served: new Map([[SPY, cutShort]]) });
  expect(broken.result).toEqual({ reason: "unreachable" });
});

describe("what the player is shown", () => {
  let fetched: Awaited<ReturnType<typeof fetchWorld>>;
  beforeAll(async () => {
    const edit = (invitation) => {
      invitation.verdicts = [[SPY, { state: "approved" }]];
    };
    fetched = (await visit({ edit })).result;
  });

  test("comes from the packages, whatever the server says of them", () => {
    const { rating, mods } = invitedTo(fetched);
    expect(rating.fear).toBe(2);
    expect(mods).toMatchObject([
      { id: "core", official: true },
      { id: "spy", official: false, verdict: undefined, permissions: [{ name: "player.read" }] },
    ]);
  });

  test("says what has changed since they accepted a world of that name", () => {
    const earlier = sharedLockOf(loadWatWorld({ spy: { ...spy, caps: [] } }));
    const changesFrom = (name, lock) => invitedTo(fetched, { name, lock }).changes;
    expect(changesFrom("Den", earlier)).toEqual([
      expect.stringMatching(
        /^The files of "spy" .* have changed\. It may now: See players' display names and where they are\.$/,
      ),
    ]);
    expect(changesFrom("Den", JSON.parse(JSON.stringify(sharedLockOf(loaded))))).toEqual([]);
    expect(changesFrom("Elsewhere", sharedLockOf(loaded))).toBeUndefined();
  });
});

test("the cache gives up what was used longest ago", () => {
  const cached = (share, usedAtMs) => ({ file: { size: share * MAX_CACHE_BYTES }, usedAtMs });
  const held = { old: cached(0.4, 1), latest: cached(0.5, 3), later: cached(0.5, 2) };
  expect(surplusOf(new Map(Object.entries(held)))).toEqual(["old"]);
});
