import type { OverlayEntry } from "../../../kernel/formats/documents.ts";
import { FORMAT } from "../../../kernel/formats/kinds.ts";
import { ShapeError } from "../../../kernel/formats/shapes.ts";
import { inspectShape } from "../../packages/documents/check-shape.ts";

const ENTRY_POINTER = "/entries/0";

/** Holds a stored overlay entry to the schema of those that mods ship. Throws `ShapeError`. */
export function entryShape(entry: unknown): OverlayEntry {
  const overlay = { format: FORMAT, kind: "overlay", id: "core:overlay/stored", layer: "overlay" };
  const [problem] = inspectShape({ ...overlay, entries: [entry] }, "overlay").problems;
  if (!problem) return entry as OverlayEntry;
  const error = new ShapeError(`is wrong: ${problem.message.replace(/\.$/, "")}`);
  error.path.push(...problem.pointer.slice(ENTRY_POINTER.length).split("/").slice(1));
  throw error;
}
