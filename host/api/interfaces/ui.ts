import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { MAX_TEAMS } from "../../../kernel/gamemodes/game.ts";
import { invalid } from "../../../kernel/mod/fault.ts";
import { MAX_PLAYERS } from "../../../kernel/players/inputs.ts";
import { MAX_BUTTON_ID_BYTES } from "../../../kernel/present/buttons.ts";
import { type ScoreRow, TASK_STATES, TONES } from "../../../kernel/present/effects.ts";
import { hostFunction } from "../abi/declaration.ts";
import { colour, POSITION, point, within } from "../shown-values.ts";

const WIDGETS: readonly Capability[] = ["ui.widgets"];
const PLAYER = ["player", "u32"] as const;
const MAX_TEXT_LENGTH = 200;
const MAX_FIGURE_LENGTH = 6;
const MAX_COLUMNS = 6;
/** A full world, and its teams. */
const MAX_SCORE_ROWS = MAX_PLAYERS + MAX_TEAMS;
const MAX_SCORE_COLUMNS = 8;
const MAX_CELL_LENGTH = 64;
const FUEL_PER_SCORE_ROW = 1500;
const MAX_TIMER_S = 359_999;

function short(text: string): string {
  return text.slice(0, MAX_TEXT_LENGTH);
}

function scoreCells(line: string): string[] {
  return line.split("\t", MAX_SCORE_COLUMNS).map((cell) => cell.slice(0, MAX_CELL_LENGTH));
}

function scoreRow(line: string, rgb: Float32Array, player = 0): ScoreRow {
  const row = { cells: scoreCells(line), player };
  return rgb.length === 3 && rgb[0] >= 0 ? { ...row, colour: colour(rgb[0], rgb[1], rgb[2]) } : row;
}

export const ui = {
  doc:
    "The mod's panel, and what it shows over the world. The client marks both as the mod's. " +
    "A widget is for one player, or for all if that is 0, and stays until the same system " +
    "next runs. A player sees 24 of a mod's widgets, each text cut to 200 characters.",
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
    scoreboard: hostFunction({
      doc:
        `A line of headings and up to ${MAX_SCORE_ROWS} rows, each a line of up to ` +
        `${MAX_SCORE_COLUMNS} cells separated by tabs. Each row has three numbers of \`colours\`, ` +
        "the first negative for none, and in `owners` the player whose row it is, or 0. " +
        "Only a mod's first shows.",
      capabilities: WIDGETS,
      fuel: 2000,
      params: [PLAYER, ["lines", "string"], ["colours", "list<f32>"], ["owners", "list<u32>"]],
      run({ call, charge }, player, text, colours, owners) {
        const [first, ...lines] = text.split("\n", 1 + MAX_SCORE_ROWS);
        charge(lines.length * FUEL_PER_SCORE_ROW);
        const rows = lines.map((line, row) =>
          scoreRow(line, colours.subarray(3 * row, 3 * row + 3), owners[row]),
        );
        call.stage.addWidget(player, { kind: "scoreboard", headings: scoreCells(first), rows });
      },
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
          fraction: within(fraction, 0, 1),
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
          fraction: within(fraction, 0, 1),
        }),
    }),
    // Not `task`, which jco's glue would shadow with a variable of its own.
    "task-line": hostFunction({
      doc: "A line of a checklist. Its state is 0 open, 1 optional or 2 done.",
      capabilities: WIDGETS,
      fuel: 1000,
      params: [PLAYER, ["text", "string"], ["state", "u32"]],
      run: ({ call }, player, text, state) =>
        call.stage.addWidget(player, {
          kind: "task",
          text: short(text),
          state: TASK_STATES[state] ?? "open",
        }),
    }),
    banner: hostFunction({
      doc: "A headline over the world. Its tone is 0 plain, 1 good or 2 bad. Only a mod's first shows.",
      capabilities: WIDGETS,
      fuel: 1500,
      params: [PLAYER, ["title", "string"], ["detail", "string"], ["tone", "u32"]],
      run: ({ call }, player, title, detail, tone) =>
        call.stage.addWidget(player, {
          kind: "banner",
          title: short(title),
          detail: short(detail),
          tone: TONES[tone] ?? "plain",
        }),
    }),
    timer: hostFunction({
      doc: "Minutes and seconds, at the top of the view. Only a mod's first shows.",
      capabilities: WIDGETS,
      fuel: 1000,
      params: [PLAYER, ["seconds", "f32"], ["is-urgent", "bool"]],
      run: ({ call }, player, seconds, isUrgent) =>
        call.stage.addWidget(player, {
          kind: "timer",
          seconds: within(seconds, 0, MAX_TIMER_S),
          isUrgent,
        }),
    }),
    sign: hostFunction({
      doc: "Two lines that hang at a place while it is in view. Walls do not hide them.",
      capabilities: WIDGETS,
      fuel: 1500,
      params: [PLAYER, ...POSITION, ["title", "string"], ["detail", "string"]],
      run: ({ call }, player, x, y, z, title, detail) =>
        call.stage.addWidget(player, {
          kind: "sign",
          position: point(x, y, z),
          title: short(title),
          detail: short(detail),
        }),
    }),
    waypoint: hostFunction({
      doc: "A pin at a place, with its distance. Out of view, it is an arrow that points there.",
      capabilities: WIDGETS,
      fuel: 1500,
      params: [PLAYER, ...POSITION, ["label", "string"]],
      run: ({ call }, player, x, y, z, label) =>
        call.stage.addWidget(player, {
          kind: "waypoint",
          position: point(x, y, z),
          label: short(label),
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
