// State that only the same mods on the same engine can use. Its shape may change freely.
import {
  flag,
  lanes,
  listOf,
  must,
  oneOf,
  optional,
  record,
  text,
  under,
  whole,
} from "../../formats/shapes.ts";
import { FAULT_KINDS } from "../../mod/fault.ts";
import type { FaultReport } from "../../mod/fault-report.ts";
import type { Mod } from "../../mod/mod.ts";
import { MAX_DISTINCT_FAULTS, type Standing } from "../../mod/standing.ts";
import { auditPhysics } from "../../physics/audit.ts";
import { type PhysicsSnapshot, restorePhysics, snapshotPhysics } from "../../physics/saving.ts";
import type { Piece } from "../piece.ts";
import { name, tick } from "../value-shapes.ts";
import type { WorldState } from "../world-state.ts";
import { assembliesIn, physicsSnapshot } from "./physics-shape.ts";
import { titles } from "./titles.ts";

interface RecordRow
  extends Pick<Mod, "id" | "standing" | "fuelPeak" | "droppedEvents" | "unfundedCarriers"> {
  droppedDeliveries: number;
  ticksOverBudget: number;
}

/** More entities than one tick can make. Each is looked at in turn, so a far cursor would hang. */
const MAX_CURSOR_LAG = 4_000_000;
const line = text(4096);

const standing = record<Standing>({
  suspended: flag,
  faults: listOf(
    record<FaultReport>({
      kind: oneOf(...FAULT_KINDS),
      tick,
      count: whole(1),
      blamed: optional(name),
      lines: listOf(line, 256),
      signature: text(16_384),
    }),
    MAX_DISTINCT_FAULTS,
  ),
  strikes: listOf(tick, 256),
  quarantines: listOf(
    record<Standing["quarantines"][number]>({ mod: name, untilTick: tick, spanTicks: whole(1) }),
    4096,
  ),
});

function checkCursor({ entities }: WorldState, first: number): void {
  const lag = entities.nextId - first;
  must(lag >= 0 && lag <= MAX_CURSOR_LAG, "a state whose newest entities are being looked at");
}

/** Under any other lock, every mod starts again with a clean record. */
const records: Piece<RecordRow> = {
  name: "records",
  shape: record<RecordRow>({
    id: name,
    standing,
    fuelPeak: whole(),
    droppedEvents: whole(),
    unfundedCarriers: whole(),
    droppedDeliveries: whole(),
    ticksOverBudget: whole(),
  }),
  save: ({ switchboard }) =>
    switchboard.queues.map(({ mod, dropped, ticksOverBudget }) => {
      const { id, fuelPeak, droppedEvents, unfundedCarriers } = mod;
      const counts = { fuelPeak, droppedEvents, unfundedCarriers, ticksOverBudget };
      return { id, standing: mod.standing, droppedDeliveries: dropped, ...counts };
    }),
  restore({ id, droppedDeliveries: dropped, ticksOverBudget, ...fields }, { state }) {
    const mod = state.mods.find(id);
    must(mod, "about a mod that is loaded");
    Object.assign(mod, fields);
    Object.assign(state.switchboard.queueOf(mod), { dropped, ticksOverBudget });
  },
};

const firstUnstarted: Piece<number> = {
  name: "first-unstarted",
  shape: whole(),
  save: ({ switchboard }) => [switchboard.firstUnstarted],
  restore(first, { state }) {
    state.switchboard.firstUnstarted = first;
  },
  finish: ({ state }) => checkCursor(state, state.switchboard.firstUnstarted),
};

/** The engine's own bytes. */
const rapier: Piece<Uint8Array> = {
  name: "rapier",
  shape: lanes<Uint8Array>(Uint8Array),
  save: ({ physics }) => (physics.hasScene ? [physics.scene.engine.snapshot()] : []),
  restore(row, { state }) {
    must(!state.physics.hasScene, "the only one");
    state.physics.openScene(row);
  },
};

const physics: Piece<PhysicsSnapshot> = {
  name: "physics",
  shape: physicsSnapshot,
  save: (state) => [snapshotPhysics(state.physics)],
  restore: (row, { state }) =>
    restorePhysics(state.physics, row, under("assemblies", assembliesIn, row.assemblies)),
  finish({ state }) {
    checkCursor(state, state.physics.assemblies.firstUnadmitted);
    auditPhysics(state.physics);
  },
};

export const EXACT_PIECES: readonly Piece[] = [records, firstUnstarted, rapier, physics, titles];
