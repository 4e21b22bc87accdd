import { bytesToHex } from "@noble/hashes/utils.js";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { LogLine } from "../mod-log.ts";
import type { Witness, World } from "../world.ts";
import type { RecordedEvent } from "./segment.ts";

export const MAX_EVENT_LENGTH = 8192;
/** What an event takes beyond its text. */
const EVENT_OVERHEAD = 64;
/** For each kind of event in a segment, shared out evenly so that no mod's flood hides another. */
const MAX_CHARACTERS = 1_500_000;
const MAX_CHARACTERS_PER_MOD = 200_000;
const LOG_IS_FULL = "(the recording keeps no more of this mod's log until the next keyframe)";

/** Gathers one segment's events at a time. */
export class EventStream {
  readonly listeners: Pick<Witness, "onLog" | "onFault" | "onSuspend"> = {
    onLog: (line) => this.log(line),
    onFault: (mod, { tick, lines }) => {
      if (this.#hasRoom("fault", mod))
        this.#add({ tick, kind: "fault", mod, text: lines.join("\n") });
    },
    onSuspend: (mod, tick) => this.#add({ tick, kind: "suspension", mod, text: "" }),
  };
  readonly #events: RecordedEvent[] = [];
  readonly #allowance: number;
  readonly #spent = new Map<string, number>();

  constructor(modCount: number) {
    this.#allowance = Math.min(MAX_CHARACTERS_PER_MOD, MAX_CHARACTERS / modCount);
  }

  log({ tick, mod, text, instance }: LogLine): void {
    if (!this.#hasRoom("log", mod)) return;
    this.#add({ tick, kind: "log", mod, text, ...(instance !== undefined && { instance }) });
    if (!this.#hasRoom("log", mod)) this.#add({ tick, kind: "log", mod, text: LOG_IS_FULL });
  }

  /** Call this as a tick ends. */
  raised({ state, instances }: World): void {
    this.#raisedIn(state);
    if (instances.size > 0) for (const realm of instances.values()) this.#raisedIn(realm.state);
  }

  take(): RecordedEvent[] {
    this.#spent.clear();
    return this.#events.splice(0);
  }

  #raisedIn({ raised, tick }: WorldState): void {
    for (let index = 0; index < raised.length; index++) {
      const { type, sender, record } = raised[index];
      if (!this.#hasRoom("raised", sender.id)) continue;
      const text = `${type.name} ${bytesToHex(record)}`;
      this.#add({ tick: tick - 1, kind: "raised", mod: sender.id, text });
    }
  }

  #hasRoom(kind: RecordedEvent["kind"], mod: string): boolean {
    return (this.#spent.get(`${kind} ${mod}`) ?? 0) < this.#allowance;
  }

  #add(event: RecordedEvent): void {
    const key = `${event.kind} ${event.mod}`;
    const text = event.text.slice(0, MAX_EVENT_LENGTH);
    this.#spent.set(key, (this.#spent.get(key) ?? 0) + EVENT_OVERHEAD + text.length);
    this.#events.push({ ...event, text });
  }
}
