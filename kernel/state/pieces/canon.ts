import { type CanonRow, canonRowFields } from "../../builders/canon-log.ts";
import { must, record } from "../../formats/shapes.ts";
import type { Piece } from "../piece.ts";
import { anyObject } from "../value-shapes.ts";

/** A record only: the entries that are in force are among the layers' changes. */
export const canon: Piece<CanonRow> = {
  name: "canon",
  shape: record<CanonRow>(canonRowFields(anyObject())),
  save: (state) => [...state.canon.rows],
  restore: (row, { state }) => must(state.canon.restore(row), "the next event"),
};
