// What has been accepted into the canonical layer, and taken out again. It is only ever added to.
import type { OverlayEntry } from "../formats/documents.ts";
import {
  type Fields,
  matching,
  oneOf,
  optional,
  record,
  type Shape,
  text,
  whole,
} from "../formats/shapes.ts";
import type { Change } from "../overlays/change.ts";
import type { WorldState } from "../state/world-state.ts";

export interface CanonEvent {
  format: 1;
  /** From 1. */
  seq: number;
  /** The host's time, in ISO 8601. */
  ts: string;
  author: string;
  /** An instance id. */
  key: string;
  /** A `revert` undoes the latest event on its key that is still in force. */
  op: "put" | "modify" | "remove" | "revert";
  /** The hash of the entry. */
  blob?: string;
  /** The last event on the same key. */
  parent: number | null;
  via: { proposal: string; reviewer: string };
  /** The hash of the base world that it was written against. */
  build: string;
}

export interface CanonRow {
  event: CanonEvent;
  /** Whose ceilings the entry counts against. */
  builder: string;
  entry?: OverlayEntry;
}

export function canonRowFields(entry: Shape<OverlayEntry>): Fields<CanonRow> {
  const event = record<CanonEvent>({
    format: oneOf(1),
    seq: whole(1),
    ts: text(),
    author: text(),
    key: text(),
    op: oneOf("put", "modify", "remove", "revert"),
    blob: optional(text()),
    parent: matching((seq) => seq === null || Number.isInteger(seq), "an event's number or null"),
    via: record<CanonEvent["via"]>({ proposal: text(), reviewer: text() }),
    build: text(),
  });
  return { event, builder: text(), entry: optional(entry) };
}

const LOGGED_SOURCE = /:overlay\/canon-(\d+)$/;

/** The number of the event that made a change, if one did. */
export function seqOf({ layer, source }: Change): number | undefined {
  const digits = layer === "canonical" ? LOGGED_SOURCE.exec(source)?.[1] : undefined;
  return digits === undefined ? undefined : Number(digits);
}

export class CanonLog {
  readonly rows: CanonRow[] = [];
  readonly #state: WorldState;

  constructor(state: WorldState) {
    this.#state = state;
  }

  /** Files a row whose change is in the layers already. False if it is not the next. */
  restore(row: CanonRow): boolean {
    const isNext = row.event.seq === this.rows.length + 1;
    if (isNext) this.rows.push(row);
    return isNext;
  }

  /** The entries have passed the validator. */
  append(rows: readonly CanonRow[]): void {
    const { physics, placer, mods } = this.#state;
    if (!rows.every(({ builder }) => mods.find(builder))) return;
    const keys = rows.map(({ event }) => event.key);
    physics.welds.confineTo(keys, () =>
      placer.rewrite(keys, () =>
        rows.flatMap((row) => (this.restore(row) ? this.#apply(row) : [])),
      ),
    );
  }

  /** Gives the change that it took out, if it did. */
  #apply({ event, builder, entry }: CanonRow): Change[] {
    const { layers, tick } = this.#state;
    if (entry) {
      const source = `${builder}:overlay/canon-${event.seq}`;
      layers.add({ layer: "canonical", author: builder, source, tick, entry });
      return [];
    }
    const latest = layers.changesTo(event.key).findLast((change) => seqOf(change) !== undefined);
    if (latest) layers.undo(latest);
    return latest ? [latest] : [];
  }
}
