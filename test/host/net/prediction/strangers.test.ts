import { expect, test } from "vitest";
import { loadWatWorld } from "../../../fixtures/wat-world.ts";
import { place as entry, iid, overlayMod } from "../../../fixtures/wired-world.ts";
import { boxClass, seat } from "../../../kernel/players/yard.ts";
import { apart } from "../party.ts";
import { getIn, partyOn, place, takeTheWheel } from "./ground.ts";

/** It pushes its first row north by the throttle. */
const DRIVE = `
  (call $queries.entities (i32.const 0) (out))
  (if (i32.eqz (out-length)) (then return))
  (i32.store (i32.const 16) (i32.load (out-pointer)))
  (call $input.controls (i32.load (i32.const 16)) (out))
  (if (out-length) (then
    (f32.store (i32.const 28) (f32.mul (f32.load offset=4 (out-pointer)) (f32.const -20)))
    (call $physics.push (i32.const 16) (i32.const 1) (i32.const 20) (i32.const 3))))`;
/** Only the server's storage has the key. */
const NEEDS_KEY = `(if (i32.eqz (call $storage.has (text "key"))) (then unreachable))`;

const SLEDGE = boxClass([1, 0.3, 2], 60, {
  extends: ["core:prop_physics"],
  components: { seat: [seat({ driver: true })] },
});
const TRAILER = {
  ...SLEDGE.parts[0],
  name: "trailer",
  mass: 20,
  collider: { shape: "box", dims: [1, 0.3, 1], offset: [0, 0.15, -2] },
};

function sledgeMod(sledge: object, run: string, systems = {}) {
  const queries = { Sledges: { with: ["dynamics"], own: true } };
  return {
    caps: ["entity.read", "storage.mod", "input.read", "physics.force"],
    classes: { sledge },
    systems: { drive: { reads: ["dynamics"], queries, run }, ...systems },
  };
}

const hitch = { type: "ball", a: "root", b: "trailer", anchor: [0, 0.15, -1.25] };
const loaded = loadWatWorld({
  locked: sledgeMod(SLEDGE, NEEDS_KEY + DRIVE, {
    cut: {
      phase: "input",
      mode: "authoritative",
      run: `(call $storage.set (text "key") (i32s 1))`,
    },
  }),
  towing: sledgeMod({ ...SLEDGE, parts: [...SLEDGE.parts, TRAILER], joints: [hitch] }, DRIVE),
  site: overlayMod(
    "site",
    [
      entry("crate", "site:class/crate", { at: { world: [20, 0, -2] } }),
      { op: "weld", slug: "bolt", a: iid("crate", "site"), b: "@world" },
    ],
    { classes: { crate: boxClass([1, 1, 1], 10) } },
  ),
});

test("a vehicle whose mod faults in its driver's kernel is left to the server, each time that they get in", () => {
  const party = partyOn(loaded);
  const sledge = place(party, "locked:class/sledge", [0, 0, -1.8]);
  const ada = party.invite("Ada");
  getIn(party.gather(), ada, sledge);
  ada.move(0, 1);
  party.run(70);
  expect([ada.faults, ada.body, ada.corrections]).toEqual([["locked"], undefined, []]);
  expect(party.world.mods().flatMap(({ faults }) => faults)).toEqual([]);
  expect(ada.sees(sledge)[2]).toBeLessThan(-3);

  ada.move(0, 0);
  party.run(60);
  ada.press("use");
  party.until(() => ada.body === ada.self.entity);
  getIn(party, ada, sledge);
  party.run(20);
  expect([ada.faults, ada.body]).toEqual([["locked", "locked"], undefined]);
});

test("a vehicle of two jointed bodies is predicted and drawn whole", () => {
  const party = partyOn(loaded);
  const sledge = place(party, "towing:class/sledge", [0, 0, -1.8]);
  const ada = party.invite("Ada");
  takeTheWheel(party.gather(), ada, sledge);
  ada.move(0, 1);
  party.run(70);
  const [first, second] = [0, 1].map((part) => ada.screen.poses.get(sledge)[part]);
  expect([first[2] < party.placeOf(sledge)[2] - 1, apart(first, second) < 0.05]).toEqual([
    true,
    true,
  ]);
  expect([ada.body, ada.corrections]).toEqual([sledge, []]);
});

test("a light crate that is welded down stops a walker in their own kernel too", () => {
  const party = partyOn(loaded);
  const ada = party.invite("Ada", { at: [20, 0, 0] });
  party.gather().run(20);
  ada.move(0, 1);
  // Its face is at -1.5 m, and she is 0.3 m round.
  party.run(70, () => expect(ada.self.position[2]).toBeGreaterThan(-1.21));
  expect([ada.self.position[2] < -1.1, ada.corrections]).toEqual([true, []]);
});
