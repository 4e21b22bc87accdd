// What wires have been doing: pulses, each thing's last output, and each builder's rate.
import type { TraceRow } from "../../../kernel/io/dispatcher.ts";
import type { Tap } from "../../../kernel/io/switchboard.ts";
import type { IoValue } from "../../../kernel/io/values.ts";
import type { Mod } from "../../../kernel/mod/mod.ts";
import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { LastOutput, Pulse } from "../protocol.ts";
import { Journal } from "./journal.ts";

/** For each owner, so that one's storm hides nobody else's pulses. */
const PULSES_KEPT = 128;
const MAX_PULSES = 256;
const MAX_OUTPUTS = 256;
const MAX_VALUE_LENGTH = 128;

interface Traffic {
  /** A ring of its latest, each with its number among all. */
  pulses: [number: number, pulse: Pulse][];
  total: number;
  /** Rings, by tick: the tick that a slot was last used for, and the deliveries in it. */
  ticks: Float64Array;
  counts: Uint32Array;
}

export class Activity implements Tap {
  pulseCount = 0;
  readonly #state: WorldState;
  readonly #traffic = new Map<string, Traffic>();
  readonly #outputs = new Map<string, LastOutput>();
  readonly #journal = new Journal();

  constructor(state: WorldState) {
    this.#state = state;
  }

  onOutput(entity: number, output: string, value: IoValue): void {
    const { entities, tick } = this.#state;
    const iid = entities.instanceIds.get(entity);
    if (iid === undefined) return;
    const shown = typeof value === "string" ? value.slice(0, MAX_VALUE_LENGTH) : value;
    this.#outputs.set(iid, { iid, output, value: shown, tick });
    this.#journal.note(iid);
  }

  onDelivery(row: TraceRow, { id }: Mod): void {
    const traffic = this.#traffic.get(id) ?? {
      pulses: [],
      total: 0,
      ticks: new Float64Array(TICKS_PER_SECOND),
      counts: new Uint32Array(TICKS_PER_SECOND),
    };
    this.#traffic.set(id, traffic);
    traffic.pulses[traffic.total++ % PULSES_KEPT] = [++this.pulseCount, row];
    const slot = row.tick % TICKS_PER_SECOND;
    traffic.counts[slot] = traffic.ticks[slot] === row.tick ? traffic.counts[slot] + 1 : 1;
    traffic.ticks[slot] = row.tick;
  }

  forget(iid: string): void {
    this.#outputs.delete(iid);
    this.#journal.forget(iid);
  }

  /** Over the last second of play. */
  firesPerSecond(builder: string): number {
    const traffic = this.#traffic.get(builder);
    const first = this.#state.tick - TICKS_PER_SECOND;
    const recent = traffic?.counts.filter((_, slot) => traffic.ticks[slot] >= first);
    return recent?.reduce((sum, count) => sum + count, 0) ?? 0;
  }

  /** Those of the last second. If there are too many, each owner's latest get an equal share. */
  pulsesSince(number: number): Pulse[] {
    const first = this.#state.tick - TICKS_PER_SECOND;
    const lists = [...this.#traffic.values()]
      .map(({ pulses }) => pulses.filter(([one, { tick }]) => one > number && tick >= first))
      .filter((list) => list.length > 0);
    const share = Math.ceil(MAX_PULSES / lists.length);
    const byNumber = ([a]: [number, Pulse], [b]: [number, Pulse]): number => a - b;
    const kept = lists.flatMap((list) => list.sort(byNumber).slice(-share));
    return kept.sort(byNumber).map(([, pulse]) => pulse);
  }

  /** The oldest first, so a reader that is given only some gets the rest next time. */
  outputsSince(revision: number): { outputs: LastOutput[]; revision: number } {
    const outputs: LastOutput[] = [];
    let reached = revision;
    for (const [at, iid] of this.#journal.since(revision)) {
      if (outputs.length === MAX_OUTPUTS) break;
      outputs.push(this.#outputs.get(iid) as LastOutput);
      reached = at;
    }
    return { outputs, revision: reached };
  }
}
