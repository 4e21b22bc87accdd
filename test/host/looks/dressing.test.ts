// Looks in a hosted world, from one guest's page to another's.
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { looksIn, wireFormOf } from "../../../host/client/hosted/worker/roster-looks.ts";
import { keepLook, recallLook } from "../../../host/client/wardrobe/own-look.ts";
import { randomLook } from "../../../host/looks/random-look.ts";
import { encodeLook, hashLook } from "../../../host/looks/wire-form.ts";
import { wardrobeOf } from "../../../host/looks/world-wardrobe.ts";
import { packMod } from "../../../host/packages/mod/pack.ts";
import { manifestHash } from "../../../host/packages/mod/read-package.ts";
import { zipFiles } from "../../../host/packages/zip/read-zip.ts";
import { RandomStream } from "../../../kernel/mod/random-stream.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { loadWorld } from "../../fixtures/load-world.ts";
import { lookOf, MILLINER } from "../../fixtures/milliner.ts";
import { loadWatWorld } from "../../fixtures/wat-world.ts";
import { Party } from "../net/party.ts";

const PLUME = "milliner:wear/plume";
const FLAT = loadWatWorld({});
const SHOP = loadWatWorld({ milliner: MILLINER });
const bytesOf = (items, loaded = SHOP) => encodeLook(lookOf(items), loaded.modSet.catalogue.ids);

beforeAll(loadPhysics);
afterEach(() => vi.unstubAllGlobals());

/** Ann says hello in those bytes, and Bob watches. */
function meet(look: Uint8Array, loaded = SHOP) {
  const party = new Party(loaded, { delayMs: 0, jitterMs: 0 });
  const { door, stage } = party.room;
  const told = [];
  const bob = party.invite("Bob", { predicts: false });
  const ann = party.invite("Ann", {
    predicts: false,
    hello: { secret: door.invite, lock: stage.lockHash, token: "ann", name: "Ann", look },
    onPush: (json) => told.push(...JSON.parse(json).lines.map(({ text }) => text)),
  });
  party.run(6);
  const sent = () => bob.guest.roster.find(({ name }) => name === "Ann")?.look;
  return { party, ann, bob, told, sent };
}

test("the others see a look from its wearer's hello, and a change within a few ticks", () => {
  const { party, ann, bob, told } = meet(bytesOf(["cap"]));
  const seen = () => looksIn(bob.guest.roster, SHOP).map(({ slot, hash }) => [slot, hash]);
  expect(seen()).toEqual([[1, hashLook(lookOf(["cap"]))]]);
  const next = lookOf([
    { wear: PLUME, tints: [3] },
    { wear: "jumper", pattern: "milliner:pattern/spots" },
  ]);
  ann.guest.send({ kind: "dress", look: wireFormOf(next, SHOP) });
  party.run(3);
  expect([seen(), told]).toEqual([[[1, hashLook(next)]], []]);
});

test.each([
  ["an id of another kind", ["core:phys/steel", "cap"], ["cap"], /phys\/steel cannot be worn/],
  ["a second hat", ["cap", PLUME], ["cap"], /plume is a second item for hat/],
  ["a tint too many", [{ wear: PLUME, tints: [1, 2] }], [{ wear: PLUME, tints: [1] }], /no tint 2/],
  [
    "a pattern on what takes none",
    [{ wear: "cap", pattern: "core:pattern/check" }],
    ["cap"],
    /takes no pattern/,
  ],
  ["wear as a pattern", [{ wear: "skirt", pattern: PLUME }], ["skirt"], /not a pattern/],
])("the server leaves off %s, and says so", (_, items, kept, warning) => {
  const { told, sent } = meet(bytesOf(items));
  expect([...sent()]).toEqual([...bytesOf(kept)]);
  expect(told).toEqual([expect.stringMatching(warning)]);
});

test("accessories share their slot", () => {
  const bytes = bytesOf(["scarf", "beard"]);
  expect([...meet(bytes).sent()]).toEqual([...bytes]);
});

test("an index outside the lock's table is refused, at the door or later, and the others play on", () => {
  const outside = bytesOf(["cap"]).with(15, 1);
  const atTheDoor = meet(outside);
  const later = meet(bytesOf([]));
  later.ann.guest.send({ kind: "dress", look: outside });
  later.party.run(3);
  for (const { ann, bob } of [atTheDoor, later]) {
    expect(ann.guest.closing).toEqual({
      reason: "malformed",
      message: expect.stringMatching(/look names id \d+/),
    });
    expect(bob.guest.isPlaying).toBe(true);
  }
  expect(atTheDoor.party.room.members).toHaveLength(1);
  expect(looksIn([{ slot: 0, look: outside }], SHOP)).toEqual([]);
});

test("a revoked mod's wear is left off until the owner keeps the mod", () => {
  const { zip } = packMod(SHOP.mods[1]);
  const loaded = loadWorld({
    world: SHOP.world.value,
    bundle: SHOP.bundle,
    mods: [zipFiles("milliner", zip)],
  });
  const hash = manifestHash(loaded.mods[1].manifestBytes);
  const seenIf = (verdict) => [
    ...meet(bytesOf([PLUME]), { ...loaded, verdicts: new Map([[hash, verdict]]) }).sent(),
  ];
  expect(seenIf({ state: "revoked" })).toEqual([...bytesOf([])]);
  expect(seenIf({ state: "revoked", isKept: true })).toEqual([...bytesOf([PLUME])]);
});

test("a curated world has no place in its table for unapproved wear, since it will not load it", () => {
  expect(() => loadWatWorld({ milliner: MILLINER }, { curated: true })).toThrow(/only approved/);
});

test("in a world without its mod an item gives way, and empty slots show their defaults", () => {
  const look = lookOf([PLUME, "milliner:wear/kilt", "boots"]);
  expect(wireFormOf(look, FLAT)).toEqual(bytesOf(["boots"], FLAT));
  const shown = wardrobeOf(FLAT)
    .shown(look)
    .map(({ wear }) => wear.id.slice("core:wear/".length));
  expect(shown.sort()).toEqual(["boots", "short-hair", "t-shirt", "trousers"]);
});

test("new players' looks are all different, and can be worn whole in any world", () => {
  const stream = RandomStream.named("looks");
  const looks = Array.from({ length: 200 }, () => randomLook(() => stream.nextFraction()));
  expect(looks.flatMap((look) => wardrobeOf(FLAT).fit(look).faults)).toEqual([]);
  expect(new Set(looks.map(({ outfit }) => JSON.stringify(outfit))).size).toBe(200);
  expect(looks.filter(({ body }) => body.heightM < 1.45 || body.heightM > 2.1)).toEqual([]);
});

test("a look that a later version kept is neither read nor written over", () => {
  const later = JSON.stringify({ ...lookOf([PLUME]), kind: "look", format: 2 });
  const stored = new Map([["modyard-look", later]]);
  const localStorage = { getItem: stored.get.bind(stored), setItem: stored.set.bind(stored) };
  vi.stubGlobal("window", { localStorage });
  expect(recallLook()).not.toEqual(lookOf([PLUME]));
  keepLook(lookOf([]));
  expect([...stored.values()]).toEqual([later]);
});

test("a browser keeps its look, with unknown ids, and replaces one that is damaged", () => {
  const stored = new Map();
  vi.stubGlobal("window", {
    localStorage: {
      getItem: (key) => stored.get(key),
      setItem: (key, text) => stored.set(key, text),
    },
  });
  expect(recallLook()).toEqual(recallLook());
  keepLook(lookOf([PLUME]));
  expect(recallLook()).toEqual(lookOf([PLUME]));
  for (const damaged of [
    lookOf([], { heightM: 1 }),
    lookOf([{ wear: PLUME, tints: [255] }]),
    { body: null },
  ]) {
    keepLook(damaged);
    expect(recallLook().outfit.items[0].wear).toMatch(/^core:/);
  }
});
