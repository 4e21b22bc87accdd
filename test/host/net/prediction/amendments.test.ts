import { expect, test } from "vitest";
import { Amendments } from "../../../../host/net/prediction/amendments.ts";
import { packRecord } from "../../../../kernel/vocabulary/records.ts";
import { kernelWorld } from "../../../fixtures/kernel-world.ts";

const LATE_TICKS = 20;

/** A guest burns a litre a tick from 500. `serverLitres` is by the server's tick, which the mirror hears of late. */
function litresAfter(ticks: number, serverLitres: (tick: number) => number | undefined) {
  const world = kernelWorld({
    aa: {
      components: { tank: { fields: { litres: { type: "float" } } } },
      classes: { kart: {} },
      systems: { burn: { writes: ["aa:tank"], run() {} } },
    },
  });
  const { state, editor } = world;
  const tank = state.vocabulary.components.named("aa:tank");
  const kart = world.place("aa:class/kart", { "aa:tank": { litres: 500 } });
  const amendments = new Amendments(state, kart);
  while (state.tick < ticks) {
    const tick = state.tick - LATE_TICKS;
    const litres = serverLitres(Math.max(0, tick));
    const records = litres === undefined ? [] : [[tank.handle, packRecord(tank, { litres })]];
    amendments.take({ tick, componentsOf: () => new Map(records) }, [tank]);
    const own = editor.get(kart, "aa:tank");
    if (own) editor.set(kart, "aa:tank", { litres: own.litres - 1 });
    state.tick++;
    amendments.remember();
  }
  return editor.get(kart, "aa:tank")?.litres;
}

test("the server's late word of what the guest has done itself changes nothing", () => {
  expect(litresAfter(100, (tick) => 500.25 - tick)).toBe(400);
});

test("a tank that the server refills while it is being burnt is full again as soon as that is heard", () => {
  const refilledAt50 = (tick: number) => (tick < 50 ? 500 - tick : 900 - (tick - 50));
  expect(litresAfter(70, refilledAt50)).toBe(430);
  expect(litresAfter(80, refilledAt50)).toBe(890);
});

test("a component that the server takes away goes", () => {
  expect(litresAfter(80, (tick) => (tick < 50 ? 500 - tick : undefined))).toBeUndefined();
});
