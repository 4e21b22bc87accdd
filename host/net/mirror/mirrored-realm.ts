// All that a guest has been told since its last fresh start, sorted by kind.
import type { NetRow } from "../wire/rows.ts";
import type { Outline, OutlineOf } from "../wire/state/outlines.ts";
import type { Clock } from "./clock.ts";
import { MirroredFields } from "./fields.ts";
import { MirroredPresentation } from "./presentation.ts";
import { Replica, type ReplicaListener } from "./replica.ts";
import { MirroredThings } from "./things.ts";
import { Timelines } from "./timeline.ts";

export class MirroredRealm implements ReplicaListener {
  readonly replica: Replica = new Replica(this);
  readonly things: MirroredThings;
  readonly fields: MirroredFields;
  readonly presentation: MirroredPresentation;
  readonly players: Timelines<OutlineOf<"player">>;
  readonly selves: Timelines<OutlineOf<"self">>;
  /** Packed records, by entity and then by handle. */
  readonly components = new Map<number, Map<number, Uint8Array>>();

  constructor(ids: readonly string[], clock: Clock) {
    this.things = new MirroredThings(ids, clock);
    this.fields = new MirroredFields();
    this.presentation = new MirroredPresentation(ids, clock);
    this.players = new Timelines(clock);
    this.selves = new Timelines(clock);
  }

  put(id: number, outline: Outline, lanes: Int32Array): void {
    if (outline.kind === "thing") this.things.put(outline, lanes);
    else if (outline.kind === "one-shot") this.presentation.play(outline, lanes);
    else if (outline.kind === "field") this.fields.putBackground(outline, lanes);
    else if (outline.kind === "tile") this.fields.putTile(outline, lanes);
    else if (outline.kind === "component") this.#putComponent(outline, lanes);
    else this.#timelinesOf(outline)?.put(id, outline, lanes);
  }

  remove(id: number, outline: Outline): void {
    if (outline.kind === "thing") this.things.remove(outline.eid);
    else if (outline.kind === "tile") this.fields.putTile(outline, undefined);
    else if (outline.kind === "component") this.#putComponent(outline, undefined);
    else this.#timelinesOf(outline)?.remove(id);
  }

  row(row: NetRow): void {
    this.things.row(row);
  }

  /** After each packet. It lets go of what has been shown. */
  sweep(): void {
    this.presentation.sweep();
    this.players.sweep();
    this.selves.sweep();
  }

  #timelinesOf({ kind }: Outline): Timelines<Outline> | undefined {
    if (kind === "effects") return this.presentation.effects;
    if (kind === "widget") return this.presentation.widgets;
    if (kind === "player") return this.players;
    return kind === "self" ? this.selves : undefined;
  }

  #putComponent(outline: OutlineOf<"component">, lanes: Int32Array | undefined): void {
    const { eid, handle, byteLength } = outline;
    const records = this.components.get(eid) ?? new Map<number, Uint8Array>();
    const record = lanes && new Uint8Array(lanes.buffer, 0, byteLength).slice();
    if (record) records.set(handle, record);
    else records.delete(handle);
    if (records.size > 0) this.components.set(eid, records);
    else this.components.delete(eid);
  }
}
