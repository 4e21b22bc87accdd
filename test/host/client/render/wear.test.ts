import { Color } from "three";
import { afterAll, expect, test, vi } from "vitest";
import { contentOf } from "../../../../host/client/worker/world-content.ts";
import { tintColour } from "../../../../host/looks/palette.ts";
import { frameOf, frameWith, playerAt } from "../../../fixtures/drawn-content.ts";
import { lookOf, MILLINER, plume, wearOf } from "../../../fixtures/milliner.ts";
import { loadWatWorld } from "../../../fixtures/wat-world.ts";
import { sceneOf } from "./scene-rig.ts";

const PLUME = "milliner:wear/plume";
/** Tints of pure colours, which no skin or official cloth has. */
const [RED, GREEN, BLUE] = [219, 69, 44];

const lods = [
  { mesh: "plume.glb", maxDist: 10 },
  { mesh: "stub.glb", maxDist: 20 },
];
const milliner = {
  documents: [
    ...MILLINER.documents,
    wearOf("shrinking", { lods }),
    wearOf("tower", { slot: "hair", hides: ["head", "face"] }),
    wearOf("heavy"),
    wearOf("broken"),
  ],
  assets: {
    ...MILLINER.assets,
    "stub.glb": plume(1.9),
    "tower.glb": plume(9),
    "heavy.glb": plume(2, 3001),
    "broken.glb": plume().subarray(0, 60),
  },
};
vi.stubGlobal("createImageBitmap", async () => ({ width: 2, height: 2 }));
afterAll(() => vi.unstubAllGlobals());
const content = contentOf(loadWatWorld({ milliner }));
const clerk = {
  id: "m:npc/clerk",
  parts: [{ name: "a", collider: { shape: "box", dims: [1, 1, 1] } }],
  components: lookOf([PLUME]),
};
const scene = await sceneOf({
  classes: [clerk],
  documents: [...content.documents.values()],
  assets: Object.fromEntries(content.assets),
});
let tick = 0;

function draw(looks, more = {}) {
  scene.world.people.looks = new Map(looks.entries());
  const players = looks.map((_, slot) => playerAt({ slot, entity: 50 + slot, ...more }));
  tick += 100;
  return scene.draw(frameWith({ tick, players }), {}, 10);
}

const cornersIn = (look, more) => draw([look], more).flatMap(({ corners }) => corners);
const topOf = (corners) => Math.max(...corners.map(({ at }) => at.y));
const tinted = (corners, tint) => corners.filter(({ colour }) => colour === tintColour(tint));
const skin = (corners) => corners.filter(({ colour }) => colour === 0xf3d3bd);

test("all of core's wear can be drawn, and a stranger's that breaks a limit is reported", () => {
  expect(scene.problems).toEqual([
    expect.stringMatching(/broken.glb.*cut short/),
    expect.stringMatching(/heavy.*3,001 triangles, and wear may have 3,000/),
    expect.stringMatching(/tower.*not round the mannequin/),
  ]);
});

test("wear that cannot be drawn hides nothing, and its slot's default stands in", () => {
  expect(cornersIn(lookOf(["milliner:wear/tower"]))).toEqual(cornersIn(lookOf(["short-hair"])));
});

test("a stranger's hat shows in its own colour or its wearer's, and goes where the head does", () => {
  expect(topOf(tinted(cornersIn(lookOf([PLUME])), GREEN))).toBeCloseTo(2.2, 1);
  const crouched = cornersIn(lookOf([{ wear: PLUME, tints: [RED] }]), { eye: [0, 1, 0] });
  expect(tinted(crouched, GREEN)).toEqual([]);
  expect(topOf(tinted(crouched, RED))).toBeGreaterThan(1.4);
  expect(topOf(tinted(crouched, RED))).toBeLessThan(1.8);
});

test("wear takes the level of detail for its distance, and the last beyond that", () => {
  const tops = [5, 15, 500].map((metres) => {
    const place = { position: [0, 0, -metres], eye: [0, 1.65, -metres] };
    return topOf(cornersIn(lookOf(["milliner:wear/shrinking"]), place));
  });
  expect(tops).toEqual([2.2, 1.9, 1.9].map((metres) => expect.closeTo(metres, 1)));
});

test("hides takes away skin and lower layers, and occludes takes away whole items", () => {
  const onShins = (items) => skin(cornersIn(lookOf(items))).filter(({ at }) => at.y < 0.5).length;
  expect([onShins(["shorts"]) > 0, onShins(["trousers"])]).toEqual([true, 0]);
  const hair = { wear: "thick-hair", tints: [BLUE] };
  const hairUnder = (hat) => tinted(cornersIn(lookOf([hair, hat])), BLUE);
  expect(topOf(hairUnder(PLUME))).toBeGreaterThan(1.81);
  expect(topOf(hairUnder("cap"))).toBeLessThan(1.79);
  expect(hairUnder("cap")).not.toEqual([]);
  expect(hairUnder("crash-helmet")).toEqual([]);
});

test.each([1.45, 2.1])(
  "a body of %f m is that tall in any build, with an adult's head",
  (heightM) => {
    const widths = [0, 1].map((end) => {
      const morphs = { masc: end, weight: end, muscle: end, proportions: end };
      const corners = cornersIn(lookOf([{ wear: "jumper", tints: [RED] }], { heightM, morphs }));
      expect(Math.abs(topOf(skin(corners)) - heightM)).toBeLessThan(0.015);
      const neckM = topOf(tinted(corners, RED));
      expect(heightM - neckM).toBeLessThan(heightM / 6);
      return Math.max(...tinted(corners, RED).map(({ at }) => at.x));
    });
    expect(widths[1]).toBeGreaterThan(1.25 * widths[0]);
  },
);

test("the tallest driver fits where the mannequin does", () => {
  const seat = { entity: 9, pose: "drive", yawRad: 0 };
  const [tall, usual] = [2.1, 1.8].map((heightM) =>
    topOf(cornersIn(lookOf([], { heightM }), { seat })),
  );
  expect(tall).toBeCloseTo(usual);
});

test("a team's colour takes the place of a top's first tint", () => {
  const look = lookOf([{ wear: "jacket", tints: [RED] }]);
  const corners = cornersIn(look, { team: { colour: new Color(tintColour(BLUE)).toArray() } });
  expect([tinted(corners, RED).length, tinted(corners, BLUE).length > 0]).toEqual([0, true]);
});

test("32 players take a call, and one for each pattern, and are not joined again while they only move", () => {
  const patterns = [undefined, "core:pattern/check", "core:pattern/stripes"];
  const looks = Array.from({ length: 32 }, (_, at) =>
    lookOf([{ wear: "jumper", pattern: patterns[at % 3] }]),
  );
  const meshes = draw(looks).map(({ mesh }) => mesh.uuid);
  expect(meshes).toHaveLength(3);
  expect(draw(looks, { velocity: [3, 0, 0] }).map(({ mesh }) => mesh.uuid)).toEqual(meshes);
});

test("a class with a body and an outfit is drawn as a player is", () => {
  const calls = scene.draw(frameOf([[clerk.id, [0, 0, -4]]], { tick: tick + 100 }));
  const hat = tinted(
    calls.flatMap(({ corners }) => corners),
    GREEN,
  );
  expect([topOf(hat), hat[0].at.z]).toEqual([expect.closeTo(2.2, 1), expect.closeTo(-4, 1)]);
});
