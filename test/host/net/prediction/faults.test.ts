import { expect, test } from "vitest";
import { loadWatWorld } from "../../../fixtures/wat-world.ts";
import { boxClass, seat } from "../../../kernel/players/yard.ts";
import { getIn, partyOn, place } from "./ground.ts";

/** It pushes its sledge north by the throttle. It traps without a key that only the server's storage has. */
const DRIVE = `
  (if (i32.eqz (call $storage.has (text "key"))) (then unreachable))
  (call $queries.entities (i32.const 0) (out))
  (i32.store (i32.const 16) (i32.load (out-pointer)))
  (call $input.controls (i32.load (i32.const 16)) (out))
  (if (out-length) (then
    (f32.store (i32.const 28) (f32.mul (f32.load offset=4 (out-pointer)) (f32.const -20)))
    (call $physics.push (i32.const 16) (i32.const 1) (i32.const 20) (i32.const 3))))`;

const loaded = loadWatWorld({
  winter: {
    caps: ["entity.read", "storage.mod", "input.read", "physics.force"],
    classes: {
      sledge: boxClass([1, 0.3, 2], 60, {
        extends: ["core:prop_physics"],
        components: { seat: [seat({ driver: true })] },
      }),
    },
    systems: {
      cut: {
        phase: "input",
        mode: "authoritative",
        run: `(call $storage.set (text "key") (i32s 1))`,
      },
      drive: {
        reads: ["dynamics"],
        queries: { Sledges: { with: ["dynamics"], own: true } },
        run: DRIVE,
      },
    },
  },
});

test("a vehicle whose mod faults in its driver's kernel is left to the server, and they walk as before afterwards", () => {
  const party = partyOn(loaded);
  const sledge = place(party, "winter:class/sledge", [0, 0, -1.8]);
  const ada = party.invite("Ada");
  getIn(party.gather(), ada, sledge);
  ada.move(0, 1);
  party.run(70);
  expect([ada.faults, ada.body, ada.corrections]).toEqual([["winter"], undefined, []]);
  expect(party.world.mods().at(-1).faults).toEqual([]);
  expect(ada.sees(sledge)[2]).toBeLessThan(-3);

  ada.press("use");
  party.until(() => ada.body === ada.self.entity);
});
