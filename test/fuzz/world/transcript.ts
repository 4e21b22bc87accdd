// All that a room and two guests said to each other, to be played to either end again with changes.
import assert from "node:assert/strict";
import { randomLook } from "../../../host/looks/random-look.ts";
import { encodeLook } from "../../../host/looks/wire-form.ts";
import type { Guest } from "../../../host/net/guest.ts";
import { Door } from "../../../host/server/door.ts";
import { change, removal, thing, weld } from "../../fixtures/forge-yard.ts";
import { wire } from "../../fixtures/wired-world.ts";
import { Party } from "../../host/net/party.ts";
import { Dice } from "../dice.ts";
import { sensibleCall } from "./arguments.ts";
import { acts, fair } from "./fair.ts";
import { fairId } from "./fair-mods.ts";
import { HOST_FUNCTIONS } from "./puppet.ts";

export const TICKS = 70;
const SHOWN = [...HOST_FUNCTIONS.keys()].filter((label) => /^(present|ui)\./.test(label));
const POSE = { position: [20, 1, 20], rotation: [0, 0, 0, 1] };
const BUILT = [
  thing("a", "fair:class/crate", { name: "box", kv: { stops: [[1, 2, 3]] } }, [20, 1, 24]),
  thing("b", "timer", { parent: "#a", conns: [wire("OnTimer > box.Ring", { param: "x" })] }),
  weld("#a", "@world"),
];
const MOVED = change(fairId("chest"), { at: { world: [9, 1, 0], rot: [0, 1, 0, 0] } });
const iids = [fairId("hung"), fairId("west")];

const FORGE_REQUESTS = [
  { kind: "feed", cursor: [0, 0, 0] },
  { kind: "apply", entries: BUILT },
  { kind: "check", entries: [MOVED] },
  { kind: "apply", entries: [MOVED, removal(fairId("east"))], agent: "aide" },
  { kind: "copy", iids, anchor: POSE },
  { kind: "paste", clip: { kind: "clip", format: 1, entries: BUILT }, at: POSE },
  { kind: "fire", iid: fairId("crate"), input: "Aim", value: [1, 2, 3] },
  { kind: "buddy", account: "bob", isBuddy: true },
  { kind: "propose", isProposing: true },
  { kind: "revert", iids: [fairId("chest")] },
  ...["undo", "redo", "layer", "restart", "clear"].map((kind) => ({ kind })),
];

const REQUESTS = [
  ...FORGE_REQUESTS.map((request) => ["forge", request]),
  ...[["usage"], ["gamemodes"], ["findEntities", "c"], ["setGamemode", "derby"], ["kick", 9]],
  ["fire", "crate", "Ring", "twice"],
].map(([name, ...args]) => JSON.stringify({ name, args }));

const dice = new Dice("transcript");
const look = () =>
  encodeLook(
    randomLook(() => dice.between(0, 1)),
    fair.modSet.catalogue.ids,
  );
const controls = (move: number[], yawRad = 0, pitchRad = 0) => ({
  kind: "controls",
  move,
  yawRad,
  pitchRad,
});
const press = (action: string) =>
  [true, false].map((isDown) => ({ kind: "action", action, isDown }));

/** By tick. They take a step, get into the cart, drive it and get out. */
const DOINGS = {
  8: [controls([0, 0.2]), ...press("jump"), { kind: "opt-in", isOn: true }],
  12: [controls([0, 0], Math.PI / 2, -0.8), { kind: "press-button", mod: "fair", id: "go" }],
  18: press("use"),
  30: [controls([0.5, 1])],
  56: [...press("use"), { kind: "take-part", isOn: false }],
  64: [{ kind: "respawn" }],
};

export function playPart(guest: Guest, tick: number): void {
  for (const input of DOINGS[tick] ?? []) guest.input(input);
}

export interface Said {
  tick: number;
  bytes: Uint8Array;
  isChanged?: boolean;
}

/** Each effect and widget is shown for a few ticks. */
function putOnShow(tick: number): void {
  const labels = SHOWN.filter((_, index) => (index + (tick >> 3)) % 2 === 0);
  acts.set("fair.show", (hand) => {
    for (const label of labels) {
      const { args } = sensibleCall(label, new Dice(`${label} ${tick >> 1}`), "fair", hand);
      const { params } = HOST_FUNCTIONS.get(label);
      const own = params.findIndex(([name]) => name === "entity");
      hand.call(label, own < 0 ? args : args.with(own, CRATE));
    }
  });
}

const party = new Party(fair, { delayMs: 0, jitterMs: 0 });
const CRATE = party.world.state.instances.withId(fairId("crate")).entity;
const { door, stage } = party.room;
const token = "the token of Ada".padEnd(32, ".");
export const HELLO = { secret: door.owner, lock: stage.lockHash, token, name: "Ada", look: look() };
const friends = [
  party.invite("Ada", { at: [4.5, 0, -2], hello: HELLO }),
  party.invite("Bea", { at: [7, 0, 2] }),
];
const doorRecord = structuredClone(door.record);

function tap(link): Said[] {
  const said: Said[] = [];
  const hear = link.onMessage;
  link.onMessage = (bytes: Uint8Array) => {
    said.push({ tick: party.world.tick - 1, bytes });
    hear(bytes);
  };
  return said;
}

export const [FROM_OWNER, FROM_BYSTANDER] = friends.map(({ link }) => tap(link.peer));
export const TO_OWNER = tap(friends[0].link);

const [{ guest, rulings }] = friends;
for (let tick = 0; tick < TICKS; tick++) {
  putOnShow(tick);
  playPart(guest, tick);
  if (tick === 20) guest.send({ kind: "dress", look: look() });
  if (tick % 3 === 0 && REQUESTS[tick / 3 - 1]) guest.request(REQUESTS[tick / 3 - 1]);
  party.run(1);
}
acts.clear();
assert.deepEqual(party.world.state.mods.named("fair").standing.faults, []);
assert(
  rulings.some(({ handover }) => handover?.motion.kind === "driving"),
  "Nobody drove.",
);
party.end();

/** A room as that one was before anyone came. */
export function sameParty(): Party {
  return new Party(
    fair,
    { delayMs: 0, jitterMs: 0 },
    { door: new Door(structuredClone(doorRecord)) },
  );
}
