import { expect, test } from "vitest";
import { sit } from "../../../kernel/players/seats.ts";
import { Foresight } from "../../../kernel/prediction/foresight.ts";
import { programOf } from "../../fixtures/kernel-world.ts";
import { EVERYDAY_CAPS } from "../../fixtures/mod-sketch.ts";
import { boxClass, seat, yard } from "../players/yard.ts";

const counter = { fields: { n: { type: "int" } } };
const karts = { Karts: { with: ["aa:kart"] } };
const open = yard({
  caps: [...EVERYDAY_CAPS, "physics.force", "damage.deal"],
  components: { kart: counter, pad: counter, tag: counter },
  classes: {
    kart: boxClass([1, 0.5, 2], 100, {
      components: { "aa:kart": {}, health: { hp: 100 }, seat: [seat({ driver: true })] },
    }),
    pad: { components: { "aa:pad": {} } },
  },
  systems: {
    drive: {
      writes: ["aa:kart", "aa:pad", "aa:tag"],
      queries: { ...karts, Pads: { with: ["aa:pad"] } },
    },
    judge: { mode: "authoritative", reads: ["aa:kart"], queries: karts },
    sweep: { reads: ["aa:pad"], queries: { Pads: { with: ["aa:pad"] } } },
  },
});

/** One tick of the first of two karts, with these as the code of `drive`, `judge` and `sweep`. */
function foresee(codeFor) {
  const run = open();
  const { state } = run;
  const [own, other, pad] = ["kart", "kart", "pad"].map((name, n) => run.put(name, [-4 * n, 0, 5]));
  run.join();
  const [player] = state.players.all;
  sit(state, player, own, 0);
  state.mods.named("aa").program = programOf(codeFor({ own, other, pad }));
  const foresight = new Foresight(state, {});
  foresight.takeUp(own);
  foresight.move(player);
  expect(state.mods.named("aa").standing.faults).toEqual([]);
  return { own, other, pad, state, get: run.world.editor.get.bind(run.world.editor) };
}

test("only the deterministic systems that work on the vehicle run, and they are given no other like it", () => {
  const seen = [];
  const { own, pad } = foresee(() => [
    (_, named) => seen.push(named.entities(0), named.entities(1)),
    () => seen.push("judge"),
    () => seen.push("sweep"),
  ]);
  expect(seen).toEqual([[own], [pad]]);
});

test("of all that a system does, only forces on the vehicle and changes to its components are kept", () => {
  let spawned = 0;
  const { own, other, pad, state, get } = foresee((ids) => [
    (call, named) => {
      named.write("aa:kart.n", [1]);
      named.write("aa:pad.n", [1], 1);
      for (const entity of [ids.own, ids.other]) {
        named.add(entity, "aa:tag");
        named.set(entity, "aa:tag.n", 2);
        call.physics.push(entity, [0, 500, 0]);
        call.physics.damage(entity, 0, 50);
      }
      spawned = named.spawn("aa:class/pad");
      call.entities.despawn(ids.pad);
      call.physics.throwRiders(ids.own, [0, 5, 0]);
      call.storage.set("key", new Uint8Array(1));
    },
  ]);
  const stateOf = (kart: number) => [
    get(kart, "aa:kart").n,
    get(kart, "aa:tag")?.n,
    Math.round(get(kart, "dynamics").velocity[1]) + 0,
    get(kart, "health").hp,
  ];
  expect([stateOf(own), stateOf(other)]).toEqual([
    [1, 2, 5, 100],
    [0, undefined, 0, 100],
  ]);
  expect([get(pad, "aa:pad"), get(spawned, "aa:pad")]).toEqual([{ n: 0 }, undefined]);
  expect(state.players.all[0].seat.entity).toBe(own);
  expect(state.mods.named("aa").storage.sortedEntries()).toEqual([]);
});
