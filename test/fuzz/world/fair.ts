// A world with some of every kind of state, and the strings of its puppets.
import { World } from "../../../host/runtime/world.ts";
import { sit } from "../../../kernel/players/seats.ts";
import { ANN, forgeIn, thing, weld } from "../../fixtures/forge-yard.ts";
import { busyHarbour, stepped } from "../../fixtures/saved-harbour.ts";
import { FAIR_MODS, fairId, loadFair } from "./fair-mods.ts";
import { attachStrings, type Hand } from "./puppet.ts";

export const fair = loadFair();

/** By system, as in `fair.main`, what it does whenever it runs. */
export const acts = new Map<string, (hand: Hand) => void>();

for (const mod of fair.modSet.mods.filter(({ id }) => FAIR_MODS[id]?.module)) {
  const names = Object.keys(FAIR_MODS[mod.id].systems).sort();
  attachStrings(mod, (system, hand) => acts.get(`${mod.id}.${names[system]}`)?.(hand));
}

export const entityOf = ({ state }: World, slug: string) =>
  state.instances.withId(fairId(slug))?.entity;

function perform(world: World, system: string, calls: [label: string, ...args: unknown[]][]) {
  let hasRun = false;
  acts.set(system, (hand) => {
    hasRun = true;
    for (const [label, ...args] of calls) hand.call(label, args);
  });
  world.step();
  acts.clear();
  if (!hasRun) throw new Error(`The strings of ${system} have come loose.`);
  const [fault] = world.state.mods.named(system.split(".")[0]).standing.faults;
  if (fault) throw new Error(fault.lines.join("\n"));
}

function build(world: World) {
  const { ann, owner } = forgeIn(fair, world);
  ann.build(thing("a", "fair:class/crate", {}, [30, 1, 30]), weld("#a", "@world"));
  ann.must("propose", { isProposing: true });
  const { builder } = ann.status();
  owner.must("accept", { builder, hash: owner.must("review", { builder }).hash });
  ann.build(thing("b", "timer", { name: "chime" }, [30, 1, 34]));
  ann.must("buddy", { account: "bob", isBuddy: true });
}

/**
 * Five players: in slot 0 one walks, in 1 one holds a tool and has hold of a crate, in 2 one drives,
 * in 3 one is on a mission, and in 4 one is in a private instance. A gamemode is being played.
 */
function busyFair() {
  const { world } = busyHarbour(fair.modSet);
  const { state } = world;
  const player = (slot: number) => state.players.inSlot(slot);
  for (const [index, x] of [0, 5, -7, -12].entries()) {
    const account = index === 0 ? ANN.account : undefined;
    const at = { position: [x, 0, 0.5] };
    world.queueInput({ kind: "join", slot: index + 1, name: `P${index}`, account, at });
  }
  world.queueInput({ kind: "controls", slot: 1, move: [0, 0], yawRad: 0, pitchRad: -0.5 });
  world.queueInput({ kind: "start-gamemode", mod: "derby" });
  // The shop traps in tick 45.
  stepped(world, 8);
  build(world);
  sit(state, player(2), entityOf(world, "cart"), 0);
  const wand = entityOf(world, "wand");
  perform(world, "derby.main", [
    ["game.define-team", 1, "Reds", 1, 0, 0],
    ["game.assign", player(0).entity, 1],
    ["game.add-spawn-point", 1, 20, 0, 20, 0],
  ]);
  perform(world, "fair.main", [
    ["manage.equip", player(1).entity, wand],
    ["hosting.open", "fair:mission/dash", "laps\n2\n", [player(3).entity], false],
    ["damage.deal", entityOf(world, "trunk"), 1, 20, 0],
    ["damage.deal", entityOf(world, "smashed"), 0, 900, 0],
    ["storage.set", "sign", [1, 2, 3]],
  ]);
  perform(world, "fair.main", [
    ["hosting.open", "fair:mission/heist", "laps\n2\n", [player(4).entity], true],
  ]);
  perform(world, "fair.script", [["sessions.set-state", "laps", "1"]]);
  perform(world, "fair.main", [["tools.grab", wand, 8]]);
  return world;
}

const BUSY = busyFair().snapshot();

export function openFair(options = {}): World {
  return World.restore(fair.modSet, BUSY, { clock: false, ...options });
}
