// A sensible input of every kind, for the fair.
import type { WorldInput } from "../../../host/runtime/world-input.ts";
import { motionOf } from "../../../kernel/ownership/motion.ts";
import { MY_CRATE, personal } from "../../fixtures/saved-harbour.ts";
import { wire } from "../../fixtures/wired-world.ts";
import { entityOf, openFair } from "./fair.ts";
import { fairId } from "./fair-mods.ts";

const world = openFair();
const { state } = world;
const walker = state.players.inSlot(0).entity;
const cart = entityOf(world, "cart");
const [builder] = state.builders.all;
const [accepted] = state.canon.rows;
const [instance] = world.instances.keys();
const session = state.sessions.running[0].ticket.number;
const fire = (slug: string, input: string, value = null) => ({
  kind: "fire-input",
  entity: entityOf(world, slug),
  input,
  value,
});
const placing = (iid: string) => ({
  op: "place",
  iid,
  class: "fair:class/crate",
  name: "extra",
  at: { world: [6, 1, 6], rot: [0, 0, 0, 1] },
  kv: { sign: "Shut", stops: [[0, 1, 2]] },
  conns: [wire("OnUser1 > extra.Ring", { param: "x", delay: 0.05, times: 2 })],
  reset: { mode: "ttl", ttlS: 0.1 },
});
const builders = `${builder.id}:overlay/personal#extra`;

export const INPUTS: WorldInput[] = [
  { kind: "join", slot: 5, name: "Eve", account: "eve", at: { position: [2, 0, 8], yawRad: 1 } },
  { kind: "rename", slot: 0, name: "Bea" },
  { kind: "opt-in", slot: 0, isOn: true },
  { kind: "controls", slot: 2, move: [1, 1], pedals: [1, 0], yawRad: 1, pitchRad: 0 },
  { kind: "controls", slot: 4, move: [0, 1], yawRad: 0, pitchRad: 0 },
  { kind: "action", slot: 0, action: "jump", isDown: true },
  { kind: "grant-body", slot: 0, entity: walker, epoch: 1 },
  { kind: "move-body", slot: 0, entity: walker, epoch: 1, motion: motionOf(state, walker) },
  { kind: "grant-body", slot: 2, entity: cart, epoch: 1 },
  {
    ...{ kind: "move-body", slot: 2, entity: cart, epoch: 1 },
    ...{ motion: motionOf(state, cart), workings: new Float32Array(2) },
  },
  { kind: "release-body", slot: 0 },
  { kind: "press-button", player: walker, mod: "fair", id: "go" },
  fire("crate", "Aim", [1, 2, 3]),
  fire("crate", "AddOutput", "OnUser1 fuse:Trigger"),
  personal(placing("core:overlay/mine#extra")),
  personal({ op: "weld", iid: "core:overlay/mine#tie", a: MY_CRATE, b: "@world" }),
  personal({ op: "modify", target: fairId("crate"), set: { at: { world: [1, 1, -4] } } }, "fair"),
  personal({ op: "modify", target: MY_CRATE, set: { parent: fairId("cart") } }),
  personal({ op: "remove", target: fairId("west") }, "fair", "session"),
  {
    kind: "revise-layer",
    layer: "personal",
    revisions: [{ author: builder.id, key: builders, entry: placing(builders) }],
  },
  { kind: "place-afresh", keys: [builders, fairId("cart")] },
  { kind: "set-builder", builder: { ...builder, ioPerTick: 1, isProposing: true } },
  {
    kind: "append-canon",
    rows: [{ ...accepted, event: { ...accepted.event, seq: state.canon.rows.length + 1 } }],
  },
  { kind: "action", slot: 1, action: "drop", isDown: true },
  { kind: "action", slot: 2, action: "use", isDown: true },
  { kind: "take-part", slot: 0, isOn: false },
  { kind: "respawn", slot: 3 },
  { kind: "evacuate", session },
  { kind: "open-instance", session },
  { ...fire("heist-tally", "Add", 4), instance },
  fire("dash-tally", "Add", 4),
  { kind: "close-instance", session: instance },
  { kind: "close-instance", session },
  { kind: "stop-gamemode" },
  { kind: "start-gamemode", mod: "derby" },
  { kind: "reset", occasion: "wipe" },
  { kind: "bar-slow-bodies", mod: "shop" },
  { kind: "suspend-slow-mod", mod: "fair" },
  ...[0, 1, 2, 3, 4].map((slot) => ({ kind: "leave", slot })),
];
world.release();
