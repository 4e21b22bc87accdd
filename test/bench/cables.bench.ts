// What wires cost the page's own thread in edit mode: as it opens, for an edit to one wire, and in
// every frame. They are one draw call however many there are. A frame at 60 a second has 16.7 ms.
import { Vector3 } from "three";
import { Cables } from "../../host/client/forge/wiring/cables.ts";
import { WireGraph } from "../../host/forge/wire-graph.ts";
import { conns, iid, wiredThings } from "../fixtures/wired-things.ts";
import { interleave, type Report } from "./measure.ts";

const FRAME_MS = 1000 / 60;
const [FEW, MANY] = [500, 5000];
const SMALL_RING = 10;
/** An edit is too quick to time alone. */
const EDITS_A_ROUND = 20;

/** Relays in rings with no delay, so that an edit which cuts one recolours every wire of it. */
function ringsOf(count: number, ringLength: number) {
  const relays = Array.from({ length: count }, (_, index) => {
    const next = (index + 1) % ringLength === 0 ? index + 1 - ringLength : index + 1;
    return [`r${index}`, ["relay", conns(["OnTrigger", iid(`r${next}`), "Trigger"])]];
  });
  const { things, classes } = wiredThings(Object.fromEntries(relays)).subjects;
  const places = new Map([...things.keys()].map((id, index) => [id, index]));
  const all = [...things.values()];
  let heightM = 0;
  const cables = new Cables({
    middleOf: (id) => new Vector3(places.get(id) % 70, heightM, places.get(id) / 70),
    kindOf: ({ flaw }) => (flaw ? "flawed" : "own"),
    isSelected: () => false,
  });
  let graph: WireGraph;
  let edits = 0;
  const open = () => {
    graph = new WireGraph(new Map(), classes);
    cables.clear();
    cables.lay(graph, graph.update(all, []));
  };
  /** By turns, cuts a relay's wire and mends it. */
  const edit = () => {
    const relay = all[(37 * Math.floor(edits / 2)) % count];
    const edited = edits++ % 2 === 0 ? { ...relay, conns: [] } : relay;
    cables.lay(graph, graph.update([edited], []));
  };
  const frame = (riseM: number) => {
    heightM += riseM;
    cables.follow(0);
  };
  open();
  return { open, edit, frame };
}

/** The milliseconds of one call, with few wires and with many. */
function costsOf(ringLength: number | undefined, action, calls = 1) {
  const contenders = [FEW, MANY].map((count) => {
    const rings = ringsOf(count, ringLength ?? count);
    const round = () => {
      for (let call = 0; call < calls; call++) action(rings);
    };
    return [count, round];
  });
  const times = interleave(Object.fromEntries(contenders));
  return { [`ms, ${FEW}`]: times[FEW] / calls, [`ms, ${MANY}`]: times[MANY] / calls };
}

export default function cables(): Report {
  const costs = {
    "an edit in a ring of ten": costsOf(SMALL_RING, ({ edit }) => edit(), EDITS_A_ROUND),
    "an edit in one ring of them all": costsOf(undefined, ({ edit }) => edit(), 2),
    "laying all, as edit mode opens": costsOf(SMALL_RING, ({ open }) => open()),
    "a frame, all moving": costsOf(SMALL_RING, ({ frame }) => frame(1)),
    "a frame, still": costsOf(SMALL_RING, ({ frame }) => frame(0)),
  };
  const growthOf = (cost) => cost[`ms, ${MANY}`] / cost[`ms, ${FEW}`];
  return {
    title: "Cables in edit mode",
    rows: Object.entries(costs).map(([work, cost]) => ({ work, ...cost })),
    ratios: {
      "an edit among 5,000 wires / among 500": growthOf(costs["an edit in a ring of ten"]),
      "the same, in one ring of them all": growthOf(costs["an edit in one ring of them all"]),
      "5,000 moving cables / a frame": costs["a frame, all moving"][`ms, ${MANY}`] / FRAME_MS,
    },
  };
}
