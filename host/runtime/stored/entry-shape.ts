import type { OverlayEntry } from "../../../kernel/formats/documents.ts";
import { FORMAT } from "../../../kernel/formats/kinds.ts";
import { must, ShapeError } from "../../../kernel/formats/shapes.ts";
import { anyObject, isIoValue } from "../../../kernel/state/value-shapes.ts";
import { inspectShape } from "../../packages/documents/check-shape.ts";

const ENTRY_POINTER = "/entries/0";

function checkSchema(entry: OverlayEntry): void {
  const overlay = { format: FORMAT, kind: "overlay", id: "core:overlay/stored", layer: "overlay" };
  const [problem] = inspectShape({ ...overlay, entries: [entry] }, "overlay").problems;
  if (!problem) return;
  const error = new ShapeError(`is wrong: ${problem.message.replace(/\.$/, "")}`);
  error.path.push(...problem.pointer.slice(ENTRY_POINTER.length).split("/").slice(1));
  throw error;
}

/** The schema lets a `param` be anything, and leaves it to the validator, which does not run here. */
function checkParams(entry: OverlayEntry): void {
  const placement = entry.op === "modify" ? entry.set : entry;
  const conns = placement && "conns" in placement ? (placement.conns ?? []) : [];
  must(
    conns.every(({ param = null }) => isIoValue(param)),
    "an entry whose params are values that a wire can carry",
  );
}

/** Holds a stored overlay entry to the schema of those that mods ship. Throws `ShapeError`. */
export function entryShape(value: unknown): OverlayEntry {
  const entry = anyObject<OverlayEntry>()(value);
  checkSchema(entry);
  checkParams(entry);
  return entry;
}
