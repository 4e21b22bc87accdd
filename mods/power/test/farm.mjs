// A stranger's JSON-only grid, in farm/overlay/grid.json:
//
//   generator (1,000 W) - switch - lamp - far-lamp (100 W each), barn-door (200 W)
//                       - kiln (1,600 W, switched off)
//   turbine - village, a district in which stands: fuse-box - alarm
//   dynamo (1,000 W) - north-wire - east-wire - south-wire - dynamo, and depot-lamp on east-wire
import assert from "node:assert/strict";
import { scenario } from "modyard/testing";

/** Long enough for a change to reach everything. */
export const SETTLE_TICKS = 16;

export async function openFarm() {
  const world = await scenario({ with: ["test/farm"] });
  const the = (slug) => world.instance(`farm:overlay/grid#${slug}`);
  const entityOf = (thing) => (typeof thing === "string" ? the(thing) : thing);
  world.step(SETTLE_TICKS);
  return {
    world,
    the,
    /** To three places, once things have settled. */
    levels(...things) {
      world.step(SETTLE_TICKS);
      return things.map((thing) => {
        const { on, level } = world.get(entityOf(thing), "powered");
        assert.equal(on, level > 0);
        return Number(level.toFixed(3));
      });
    },
    turn: (thing, isOn) => world.fire(entityOf(thing), "SetPowered", isOn),
  };
}
