import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { invalid } from "../../../kernel/mod/fault.ts";
import { MAX_BUTTON_ID_BYTES } from "../../../kernel/present/buttons.ts";
import { hostFunction } from "../abi/declaration.ts";

const WIDGETS: readonly Capability[] = ["ui.widgets"];
const PLAYER = ["player", "u32"] as const;
const MAX_TEXT_LENGTH = 200;
const MAX_FIGURE_LENGTH = 6;
const MAX_COLUMNS = 6;

function short(text: string): string {
  return text.slice(0, MAX_TEXT_LENGTH);
}

function filled(fraction: number): number {
  return fraction > 0 ? Math.min(fraction, 1) : 0;
}

export const ui = {
  doc:
    "The mod's panel, which the client frames and labels with the mod's name. A widget " +
    "is for one player, or for all if that is 0, and stays until the same system next " +
    "runs. A panel shows 24 widgets, each text cut to 200 characters.",
  functions: {
    text: hostFunction({
      doc: "A line of text.",
      capabilities: WIDGETS,
      fuel: 1000,
      params: [PLAYER, ["text", "string"]],
      run: ({ call }, player, text) =>
        call.stage.addWidget(player, { kind: "text", text: short(text) }),
    }),
    row: hostFunction({
      doc: "A table's row, with up to 6 cells separated by tabs. Rows that follow each other make one table.",
      capabilities: WIDGETS,
      fuel: 1500,
      params: [PLAYER, ["cells", "string"]],
      run: ({ call }, player, cells) =>
        call.stage.addWidget(player, {
          kind: "table",
          rows: [short(cells).split("\t", MAX_COLUMNS)],
        }),
    }),
    bar: hostFunction({
      doc: "A bar, filled from 0 to 1.",
      capabilities: WIDGETS,
      fuel: 1000,
      params: [PLAYER, ["label", "string"], ["fraction", "f32"]],
      run: ({ call }, player, label, fraction) =>
        call.stage.addWidget(player, {
          kind: "bar",
          label: short(label),
          fraction: filled(fraction),
        }),
    }),
    dial: hostFunction({
      doc:
        `A figure of up to ${MAX_FIGURE_LENGTH} characters, large enough to read at a ` +
        "glance, with a label beside it and a bar under it.",
      capabilities: WIDGETS,
      fuel: 1500,
      params: [PLAYER, ["figure", "string"], ["label", "string"], ["fraction", "f32"]],
      run: ({ call }, player, figure, label, fraction) =>
        call.stage.addWidget(player, {
          kind: "dial",
          figure: figure.slice(0, MAX_FIGURE_LENGTH),
          label: short(label),
          fraction: filled(fraction),
        }),
    }),
    button: hostFunction({
      doc: "A button. Pressing it sends the mod `ButtonPressed` with its id, of at most 32 bytes.",
      capabilities: WIDGETS,
      fuel: 2000,
      params: [PLAYER, ["label", "string"], ["id", "string"]],
      run({ call }, player, label, id) {
        if (new TextEncoder().encode(id).length > MAX_BUTTON_ID_BYTES) {
          throw invalid(
            `a button's id may take ${MAX_BUTTON_ID_BYTES} bytes, and "${id}" takes more.`,
          );
        }
        call.stage.addWidget(player, { kind: "button", label: short(label), id });
      },
    }),
  },
};
