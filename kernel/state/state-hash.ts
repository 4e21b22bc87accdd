import { bytesToHex } from "@noble/hashes/utils.js";
import type { RaisedEvent } from "../events/inbox.ts";
import type { FieldGrid } from "../fields/field-grid.ts";
import { byCodeUnit } from "../formats/names.ts";
import type { DeliveryQueue } from "../io/delivery-queue.ts";
import type { Mod } from "../mod/mod.ts";
import type { Storage } from "../mod/storage.ts";
import { writePhysics } from "../physics/saving.ts";
import { DigestWriter } from "./digest-writer.ts";
import { writeEntities } from "./entity-hash.ts";
import { sessionRows } from "./pieces/sessions.ts";
import type { WorldState } from "./world-state.ts";

function writeGrid(writer: DigestWriter, grid: FieldGrid): void {
  writer.text(grid.type.name).lanes(Float32Array.of(grid.background)).u32(grid.tileCount);
  for (const tile of grid.sortedTiles()) {
    tile.digest ??= new DigestWriter().text(tile.payer.id).lanes(tile.cells).digest();
    writer.u32(tile.x).u32(tile.z).raw(tile.digest);
  }
}

function writeEvents(writer: DigestWriter, events: readonly RaisedEvent[]): void {
  writer.u32(events.length);
  for (const { type, sender, instigator, record } of events) {
    const stamp = instigator ? `${sender.id} for ${instigator}` : sender.id;
    writer.text(type.name).text(stamp).sized(record);
  }
}

function writeDeliveries(writer: DigestWriter, queue: DeliveryQueue): void {
  if (queue.size === 0) return;
  const { ready, waiting } = queue.snapshot();
  writer.text(queue.mod.id).text(JSON.stringify([ready, waiting]));
}

function digestStorage(storage: Storage): Uint8Array {
  const writer = new DigestWriter();
  for (const [key, value] of storage.sortedEntries()) writer.text(key).sized(value);
  return writer.digest();
}

function writeMod(writer: DigestWriter, { id, random, storage, spawnCredit }: Mod): void {
  storage.digest ??= digestStorage(storage);
  writer.text(id).lanes(random.state).raw(storage.digest).u32(spawnCredit);
}

/**
 * Covers entities and their wiring, layers, sessions, the gamemode, owners, fields, queues, storage and
 * random streams. It leaves out mods' own memory, their faults and cosmetic components.
 */
export function stateHash(state: WorldState): string {
  const writer = new DigestWriter().u32(state.tick);
  writeEntities(writer, state);
  writer.text(JSON.stringify(state.layers.edits));
  for (const builder of state.builders.all) writer.text(JSON.stringify(builder));
  for (const { event } of state.canon.rows) writer.text(JSON.stringify(event));
  for (const row of state.damageRows.all) writer.text(JSON.stringify(row));
  if (state.players.all.length > 0) writer.text(state.players.toText());
  for (const { entity, epoch, owner } of state.ownership.titles) {
    writer.u32(entity).u32(epoch).u32(owner);
  }
  for (const row of sessionRows(state)) writer.text(JSON.stringify(row));
  if (state.trips.all.length > 0) writer.text(state.trips.toText());
  if (state.game) writer.text(JSON.stringify(state.game));
  writePhysics(writer, state.physics);
  for (const queue of state.switchboard.queues) writeDeliveries(writer, queue);
  for (const grid of state.grids) writeGrid(writer, grid);
  writeEvents(writer, state.raised);
  for (const { id, inbox } of state.systems) {
    const waiting = inbox.all();
    if (waiting.length > 0) writeEvents(writer.text(id), waiting);
  }
  for (const mod of state.mods.items.toSorted((a, b) => byCodeUnit(a.id, b.id))) {
    writeMod(writer, mod);
  }
  return `sha256:${bytesToHex(writer.digest())}`;
}
