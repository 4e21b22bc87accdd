// What one edit costs in a layer of 500 entities and in one of 5,000: the request with its
// validation, the tick that applies it, and the feed that reports it.
import {
  CRATE,
  change,
  forgeIn,
  loadYard,
  POST,
  removal,
  thing,
  weld,
} from "../fixtures/forge-yard.ts";
import { wire } from "../fixtures/wired-world.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";

const SIZES = [500, 5000];
const ROUNDS = 301;
const WARM_UP = 100;
/** Long enough for every crate to fall asleep. */
const SETTLE_TICKS = 240;

/** Five things: a wired post with a child, a crate that is welded to it, a loose one, and a counter. */
function stall(n: number) {
  const [x, z] = [6 * (n % 32), 6 * Math.floor(n / 32) + 10];
  const id = (part: string) => `${part}${n}`;
  const adding = wire(`OnTrigger > ${id("tally")}_*.Add`, { param: 1 });
  return [
    thing(id("post"), POST, { name: id("post"), conns: [wire(`OnUse > ${id("relay")}.Trigger`)] }, [
      x,
      0.5,
      z,
    ]),
    thing(id("relay"), "relay", { name: id("relay"), parent: `#${id("post")}`, conns: [adding] }, [
      x,
      2,
      z,
    ]),
    thing(id("tally"), "counter", { name: `${id("tally")}_a` }, [x, 3, z]),
    thing(id("held"), CRATE, {}, [x + 1.1, 1, z]),
    thing(id("loose"), CRATE, {}, [x + 3, 0.5, z]),
    weld(`#${id("held")}`, `#${id("post")}`, id("weld")),
  ];
}

function yardOf(entities: number) {
  const yard = forgeIn(loadYard({ maxEntities: 10_000 }));
  const ids = {};
  for (let first = 0; first < entities / 5; first += 50) {
    Object.assign(
      ids,
      yard.owner.build(...Array.from({ length: 50 }, (_, n) => stall(first + n)).flat()),
    );
  }
  yard.step(SETTLE_TICKS);
  let feed = yard.owner.ask("feed");
  const follow = () => {
    feed = yard.owner.ask("feed", { cursor: feed.cursor });
  };
  while (feed.hasMore) follow();
  return { ...yard, ids, follow };
}

/** Each is undone in turn, so the layer keeps its size. */
const EDITS = {
  "place a prop": () => [thing("new", POST, { name: "newcomer" }, [-9, 0.5, 0])],
  "place logic": () => [thing("new", "counter", { name: "tally7_b" })],
  move: (ids) => [change(ids.post7, { at: { world: [42, 0.5, 12] } })],
  wire: (ids) => [change(ids.tally7, { conns: [wire("OnHitMax > relay8.Trigger")] })],
  rename: (ids) => [change(ids.relay7, { name: "switch" })],
  weld: (ids) => [weld(ids.loose7, ids.post7)],
  remove: (ids) => [removal(ids.post7)],
};

export default function forge(): Report {
  const yards = SIZES.map(yardOf);
  const rows = [];
  const worst = { edit: 0, withTick: 0 };
  for (const [name, entriesFor] of Object.entries(EDITS)) {
    const samples = yards.map(() => ({ edit: [], undo: [], idle: [] }));
    for (let round = -WARM_UP; round < ROUNDS; round++) {
      for (const [index, { owner, ids, follow, step }] of yards.entries()) {
        const entries = entriesFor(ids);
        const turns = {
          edit: () => owner.must("apply", { entries }),
          undo: () => owner.must("undo"),
          idle: () => step(),
        };
        for (const [turn, act] of Object.entries(turns)) {
          const ms = millisecondsOf(() => [act(), follow()]);
          if (round >= 0) samples[index][turn].push(ms);
        }
      }
    }
    for (const turn of ["edit", "undo"]) {
      const [small, large] = samples.map((one) => median(one[turn]));
      const [idleSmall, idleLarge] = samples.map(({ idle }) => median(idle));
      const ratio = (large - idleLarge) / (small - idleSmall);
      const label = turn === "edit" ? name : `undo ${name}`;
      worst.edit = Math.max(worst.edit, ratio);
      worst.withTick = Math.max(worst.withTick, large / small);
      rows.push({
        edit: label,
        "500, ms": small.toFixed(3),
        "of which any tick": idleSmall.toFixed(3),
        "5,000, ms": large.toFixed(3),
        "of which any tick ": idleLarge.toFixed(3),
        "ratio of the edit": ratio.toFixed(2),
        "with its tick": (large / small).toFixed(2),
      });
    }
  }
  return {
    title: "An edit, with its tick and its feed, by the size of the layer",
    rows,
    ratios: {
      "forge edit, 5,000 entities over 500 (worst)": worst.edit,
      "forge edit with its tick (worst)": worst.withTick,
    },
  };
}
