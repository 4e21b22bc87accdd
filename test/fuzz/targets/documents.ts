// Documents with extreme values are refused with a diagnostic, or give a sound world.
import assert from "node:assert/strict";
import type { ModSet } from "../../../host/packages/mod-set.ts";
import { World } from "../../../host/runtime/world.ts";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { chooseSeat, sit } from "../../../kernel/players/seats.ts";
import { admit, mayShareWorld } from "../../../kernel/sessions/admission.ts";
import { beginSession } from "../../../kernel/sessions/beginning.ts";
import { endSession } from "../../../kernel/sessions/ending.ts";
import { digestOf } from "../../../kernel/sessions/plan.ts";
import { Refusal } from "../../../kernel/sessions/refusal.ts";
import { stepped } from "../../fixtures/saved-harbour.ts";
import { type Change, changeAt, fitsSchema } from "../mutate/documents.ts";
import { unlessRefused } from "../mutate/sections.ts";
import type { Trial } from "../trial.ts";
import { assertSound, withWorlds } from "../world/soundness.ts";
import { SUBJECTS, type Subject } from "../world/subjects.ts";

await loadPhysics();

/** Loading and playing cost far more than a change does, so a case makes many. */
const CHANGES = 32;
const BESIDE_VEHICLES = [0, 0, -14];
const SUBJECT_ODDS = ["market", "market", "market", "market", "market", "yard", "depot"];

function sharedDepth({ path }: Change, pointer: string): number {
  const keys = pointer.split("/").slice(1);
  const depth = path.findIndex((key, index) => key !== keys[index]);
  return depth < 0 ? path.length : depth;
}

/** The change that is nearest to where an error points. A new name can break any file. */
function blamed(changes: Change[], { file, pointer = "" }): Change {
  const nearness = (change: Change) =>
    Math.max(change.file === file ? sharedDepth(change, pointer) : -1, change.renamed ? 1.5 : -1);
  return changes.toSorted((a, b) => nearness(b) - nearness(a))[0];
}

/** Leaves changes out until the rest are valid. */
function loadMost(subject: Subject, changes: Change[]): [ModSet, Change[]] {
  try {
    return [subject.load(changes), changes];
  } catch (error) {
    if (!(error instanceof InputError) || changes.length === 0) throw error;
    const errors = error.diagnostics.filter(({ severity }) => severity === "error");
    // One change can cause many errors in a file, so only the first is heeded.
    const firsts = new Map(errors.toReversed().map((one) => [one.file, one]));
    const culprits = [...firsts.values()].map((one) => blamed(changes, one));
    return loadMost(
      subject,
      changes.filter((change) => !culprits.includes(change)),
    );
  }
}

/** As a runner would, for the player in slot 0. */
function beginMission({ state, modSet }: World): void {
  const [document] = modSet.catalogue.ofKind("mission");
  if (!document) return;
  const { slot, identity } = state.players.inSlot(0);
  const ticket = {
    ...{ number: 1, mission: document.id, digest: digestOf(state, document), runner: "runner" },
    ...{ params: {}, party: [{ slot, identity }] },
  };
  const plan = admit(state, ticket);
  if (plan instanceof Refusal || !mayShareWorld(state, ticket, plan)) return;
  state.sessions.count = ticket.number;
  beginSession(state, ticket, plan);
}

function placedWith({ state, editor }: World, component: string): number[] {
  const placed = state.instances.all.map(({ entity }) => entity);
  return placed.filter((entity) => editor.get(entity, component));
}

/** One player walks, another drives and gets out, a mission is run, and things are broken. */
function play(world: World, trial: Trial): void {
  const { state } = world;
  for (const slot of [0, 1]) {
    const at = slot === 1 ? { position: BESIDE_VEHICLES } : undefined;
    world.queueInput({ kind: "join", slot, name: `P${slot}`, at });
    const controls = { move: [0, 1], pedals: [1, 0], yawRad: 0, pitchRad: 0 };
    world.queueInput({ kind: "controls", slot, ...controls });
  }
  stepped(world, 2);
  const [vehicle] = placedWith(world, "seat");
  const driver = state.players.inSlot(1);
  const seat = vehicle && chooseSeat(state, driver, vehicle);
  if (seat !== undefined) {
    sit(state, driver, vehicle, seat);
    trial.reach("took a seat");
  }
  beginMission(world);
  stepped(world, 1 + trial.dice.below(8));
  if (state.sessions.running.length > 0) trial.reach("kept a mission running");
  if (trial.dice.oneIn(2)) return;

  for (const session of state.sessions.running) endSession(state, session, "succeeded");
  for (const entity of placedWith(world, "health")) {
    state.damage.deal({ entity, part: 0, joules: 600, instigator: 0 });
  }
  world.queueInput({ kind: "action", slot: 1, action: "use", isDown: true });
  stepped(world, 1 + trial.dice.below(8));
}

function run(trial: Trial): void {
  const name = trial.dice.pick(SUBJECT_ODDS);
  const subject: Subject = SUBJECTS[name];
  const made = trial
    .steps(CHANGES)
    .map((dice) => changeAt(dice.pick(dice.pick(subject.sites)), dice));
  const shapely = made.filter((change) => fitsSchema(subject.documents, change));
  for (const { file, path, value } of shapely) trial.note(`${file} /${path.join("/")}`, value);
  const [modSet, valid] = loadMost(subject, shapely);
  trial.note(
    "Left out:",
    shapely.filter((one) => !valid.includes(one)).map(({ path }) => path.join("/")),
  );
  for (const _ of made) trial.reach("changed");
  for (const _ of shapely) trial.reach("fitted the schema");
  for (const _ of valid) trial.reach("validated");

  withWorlds((keep) => {
    const world = unlessRefused(trial, () => keep(World.start(modSet, { clock: false })));
    if (!world) return;
    trial.reach("started");
    play(world, trial);
    assertSound(world);
    const faults = world.state.mods.items.flatMap(({ standing }) => standing.faults);
    assert.equal(
      faults[0]?.lines[0],
      undefined,
      `An official mod faulted. ${faults[0]?.lines.join("\n")}`,
    );
  });
}

export default {
  run,
  stages: [
    "changed",
    "fitted the schema",
    "validated",
    "started",
    "took a seat",
    "kept a mission running",
  ],
};
