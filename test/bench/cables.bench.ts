// What wires cost the page's own thread in edit mode: for each edit that changes a wire, its target
// or a name, and in every frame. They are one draw call however many there are. A frame at 60 a
// second has 16.7 ms.
import { Vector3 } from "three";
import { Cables } from "../../host/client/forge/wiring/cables.ts";
import { WireGraph } from "../../host/forge/wire-graph.ts";
import { conns, iid, wiredThings } from "../fixtures/wired-things.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";

const FRAME_MS = 1000 / 60;

/** One ring of relays with no delay, which is the most that the search for loops can be given. */
function costsOf(count: number) {
  const relays = Array.from({ length: count }, (_, index) => [
    `r${index}`,
    ["relay", conns(["OnTrigger", iid(`r${(index + 1) % count}`), "Trigger"])],
  ]);
  const { things, classes } = wiredThings(Object.fromEntries(relays)).subjects;
  const places = new Map([...things.keys()].map((id, index) => [id, index]));
  let heightM = 0;
  const cables = new Cables({
    middleOf: (id) => new Vector3(places.get(id) % 70, heightM, places.get(id) / 70),
    kindOf: () => "own",
    isSelected: () => false,
  });
  const cost = (action: () => unknown) =>
    median(Array.from({ length: 21 }, () => millisecondsOf(action)));
  return {
    wires: count,
    "ms a rewiring": cost(() => cables.lay(new WireGraph(things, classes))),
    "ms a frame, all moving": cost(() => {
      heightM++;
      cables.follow(0);
    }),
    "ms a frame, still": cost(() => cables.follow(0)),
  };
}

export default function cables(): Report {
  const rows = [500, 5000].map(costsOf);
  const ratios = { "5,000 moving cables / a frame": rows[1]["ms a frame, all moving"] / FRAME_MS };
  return { title: "Cables in edit mode", rows, ratios };
}
