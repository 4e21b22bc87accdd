import { withCommas } from "../../kernel/formats/figures.ts";
import type { DeliveryQueue } from "../../kernel/io/delivery-queue.ts";
import type { FaultKind } from "../../kernel/mod/fault.ts";
import type { ActiveMod } from "../packages/mod-set.ts";

export interface Fault {
  kind: FaultKind;
  /** When it first happened. */
  tick: number;
  message: string;
  count: number;
  /** The mod whose entities or events caused it, if that was another. */
  blamed?: string;
}

export interface ModReport {
  id: string;
  version: string;
  official: boolean;
  status: "running" | "suspended";
  /** Only for a gamemode. */
  isPlayed?: boolean;
  /** The most fuel that its systems have used in one tick. */
  fuelPeak: number;
  memoryBytes: number;
  faults: Fault[];
  /** Limits that are holding it back without a fault, as sentences. */
  limited: string[];
}

function limitsReached({ mod, dropped, ticksOverBudget }: DeliveryQueue): string[] {
  const { unfundedCarriers, droppedEvents, limits } = mod;
  const sentences: string[] = [];
  if (unfundedCarriers > 0) {
    sentences.push(
      `${withCommas(unfundedCarriers)} of its entities are idle, ` +
        "because running them would cost other mods more than its carrierFuel limit.",
    );
  }
  if (droppedEvents > 0) {
    sentences.push(
      `${withCommas(droppedEvents)} of its events were dropped, ` +
        "because a system that runs rarely already held its share.",
    );
  }
  if (ticksOverBudget > 0) {
    sentences.push(
      `its wires went over their budget of ${withCommas(limits.ioPerTick)} deliveries in ` +
        `${withCommas(ticksOverBudget)} of the ticks, and the rest waited.`,
    );
  }
  if (dropped > 0) {
    sentences.push(
      `its queue of deliveries was full ${withCommas(dropped)} times, and took no more.`,
    );
  }
  return sentences;
}

export function reportMod(active: ActiveMod, queue: DeliveryQueue, memoryBytes: number): ModReport {
  const { mod } = queue;
  return {
    id: active.id,
    version: active.version,
    official: active.official,
    status: mod.standing.suspended ? "suspended" : "running",
    ...(mod.isGamemode && { isPlayed: !mod.isStopped }),
    fuelPeak: mod.fuelPeak,
    memoryBytes,
    faults: mod.standing.faults.map(({ kind, tick, lines, count, blamed }) => ({
      kind,
      tick,
      message: lines.join("\n"),
      count,
      ...(blamed ? { blamed } : {}),
    })),
    limited: limitsReached(queue),
  };
}
