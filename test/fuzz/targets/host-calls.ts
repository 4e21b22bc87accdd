// A host call gives a result or faults its own mod. The world stays sound, and guests can be sent it.
import assert from "node:assert/strict";
import { WorldChecksum } from "../../../host/runtime/instances/world-sums.ts";
import { World } from "../../../host/runtime/world.ts";
import { Relay } from "../../host/net/replication/relay.ts";
import { Dice } from "../dice.ts";
import type { Trial } from "../trial.ts";
import { anyCall } from "../world/arguments.ts";
import { acts, entityOf, openFair } from "../world/fair.ts";
import { INPUTS } from "../world/inputs.ts";
import { HOST_FUNCTIONS } from "../world/puppet.ts";
import { assertFinite, assertSound, withWorlds } from "../world/soundness.ts";

const LABELS = [...HOST_FUNCTIONS.keys()];
const CALLS = 160;
const CALLS_PER_SYSTEM = 8;
const SYSTEMS = ["main", "main", "main", "drive", "script", "show"].map((name) => `fair.${name}`);
/** These may change the world, so they deserve more turns than those that only read it. */
const ACTIONS = LABELS.filter((label) => {
  const { result } = HOST_FUNCTIONS.get(label);
  const hasResultToo = /^(spawning\.spawn|hosting|tools\.grab|fields\.(write|contribute))/.test(
    label,
  );
  return !/^(present|ui|log)/.test(label) && (result === undefined || hasResultToo);
});
const OF_SESSIONS = LABELS.filter((label) => label.startsWith("sessions."));

interface PlannedCall {
  label: string;
  /** Names its dice, since blaming a fault runs a system again, and it must then do the same. */
  name: string;
  hasReturned?: boolean;
}

/** Runs one tick, with these calls in one system. Gives the call that faulted, if one did. */
function perform(trial: Trial, relay: Relay, system: string, calls: PlannedCall[]) {
  let culprit: PlannedCall | undefined;
  trial.note(`Tick ${relay.world.tick}, in ${system}:`);
  for (const call of calls) call.hasReturned = false;
  acts.set(system, (hand) => {
    for (const call of calls) {
      try {
        const { args, slips } = anyCall(
          call.label,
          new Dice(call.name),
          system.split(".")[0],
          hand,
        );
        trial.note(" ", call.label, args, slips ?? "");
        hand.call(call.label, args, slips);
        call.hasReturned = true;
      } catch (error) {
        trial.note("  which threw:", error.message);
        culprit ??= call;
        throw error;
      }
    }
  });
  try {
    // Otherwise its third fault would end the case.
    for (const { state } of relay.world.realms) {
      for (const mod of state.mods.items) mod.standing.strikes = [];
    }
    // So that there is always an event and a signal to read.
    relay.world.editor.raise("fair:Ping", {}, "fair");
    const entity = entityOf(relay.world, "cart") ?? 0;
    relay.world.queueInput({ kind: "fire-input", entity, input: "FireUser1", value: null });
    relay.run(1);
  } finally {
    acts.clear();
  }
  return culprit;
}

/** A fault drops all that its system did, so the other calls are made again without it. */
function performAll(trial: Trial, relay: Relay, system: string, planned: PlannedCall[]): void {
  let calls = planned;
  while (calls.length > 0) {
    const culprit = perform(trial, relay, system, calls);
    if (!culprit) break;
    trial.reach("faulted");
    calls = calls.filter((call) => call !== culprit);
  }
  for (const { label } of calls.filter((call) => call.hasReturned)) {
    trial.reach("returned, and committed");
    trial.cover(label);
  }
}

function run(trial: Trial): void {
  const { dice } = trial;
  const turns = dice.list(CALLS / CALLS_PER_SYSTEM, () => ({
    system: dice.oneIn(6) ? "derby.main" : dice.pick(SYSTEMS),
    input: dice.oneIn(6) && dice.pick(INPUTS),
    calls: [],
  }));
  for (const [index, step] of trial.steps(CALLS).entries()) {
    const { system, calls } = turns[Math.floor(trial.taken[index] / CALLS_PER_SYSTEM)];
    const favoured = system === "fair.script" ? OF_SESSIONS : ACTIONS;
    const label = step.pick(step.oneIn(2) ? favoured : LABELS);
    calls.push({ label, name: `${step.name} arguments` });
  }
  const onFault = (mod: string, { lines }) =>
    assert(mod === "fair" || mod === "derby", `Another mod faulted: ${lines[0]}`);
  withWorlds((keep) => {
    const world = keep(openFair({ onFault }));
    const checksum = new WorldChecksum(world);
    const relay = new Relay(world);
    const viewer = relay.watch(0);
    const takeMessages = viewer.mirror.takeMessages.bind(viewer.mirror);
    viewer.mirror.takeMessages = () => {
      const messages = takeMessages();
      assert(
        messages.every(({ kind }) => kind === "ack"),
        "A guest could not read the world.",
      );
      return messages;
    };
    for (const { system, input, calls } of turns.filter(({ calls }) => calls.length > 0)) {
      if (input) trial.note("Input", input);
      if (input) world.queueInput(input);
      performAll(trial, relay, system, calls);
      assertFinite(viewer.screen.frame, "A guest's frame");
      checksum.take();
    }
    relay.run(4);
    const twin = keep(World.restore(world.modSet, world.snapshot(), { clock: false }));
    assert.equal(checksum.take(), new WorldChecksum(twin).take(), "Its checksum has gone stale.");
    assertSound(world);
  });
}

export default {
  run,
  stages: ["faulted", "returned, and committed"],
  goals: LABELS.filter((label) => label !== "log.abort"),
};
