import { BUILDER_FIELDS, type Builder } from "../../builders/builders.ts";
import { must, record } from "../../formats/shapes.ts";
import type { Piece } from "../piece.ts";

/** They come before every other piece, to which they are mods. */
export const builders: Piece<Builder> = {
  name: "builders",
  shape: record<Builder>(BUILDER_FIELDS),
  save: (state) => [...state.builders.all],
  restore: (row, { state }) => must(state.builders.set(row), "the next builder"),
};
