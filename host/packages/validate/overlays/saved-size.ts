// A save copies every placement's keyvalues and connections into one section, which has a limit.
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { MAX_SAVED_WIRING_BYTES, MB } from "../../../../kernel/formats/limits.ts";
import { megabytes } from "../../files/limits.ts";
import { type Entry, is, type Layer } from "./layer.ts";

/** A save spells out the keys that a connection may leave to their defaults. */
const ADDED_BYTES_PER_CONNECTION = 64;

function savedBytesOf(entry: Entry): number {
  const placement = is(entry, "modify") ? entry.value.set : is(entry, "place") && entry.value;
  const { kv, conns } = placement || {};
  if (!kv && !conns) return 0;
  const writtenBytes = utf8ToBytes(JSON.stringify([kv, conns])).length;
  return writtenBytes + ADDED_BYTES_PER_CONNECTION * (conns?.length ?? 0);
}

/** Reports the layer that has the most. */
export function checkSavedSize(layers: readonly Layer[]): void {
  const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);
  const sizes = layers.map(({ entries }) => sum(entries.map(savedBytesOf)));
  if (sum(sizes) <= MAX_SAVED_WIRING_BYTES) return;
  const most = sizes.reduce((a, b) => Math.max(a, b));
  const message =
    `this world's keyvalues and connections would take ${megabytes(sum(sizes))} of a save, and ` +
    `the limit is ${MAX_SAVED_WIRING_BYTES / MB} MB. These take ${megabytes(most)}. ` +
    "Remove some, or make repeated values their class's defaults.";
  layers[sizes.indexOf(most)].definition.error("/entries", "too-large", message);
}
