// A widget without the fields that travel as lanes.

import {
  flag,
  listOf,
  oneOf,
  optional,
  record,
  text,
  tuple,
} from "../../../../kernel/formats/shapes.ts";
import { unionOf } from "../../../../kernel/formats/union-shape.ts";
import {
  type Colour,
  type ScoreRow,
  TASK_STATES,
  TONES,
} from "../../../../kernel/present/effects.ts";
import { finite, u32 } from "../message-shapes.ts";

const words = text();
const cells = listOf(words, 8);

export const colour = tuple<Colour>(finite, finite, finite);

export const stillWidget = unionOf({
  text: { text: words },
  table: { rows: listOf(cells) },
  scoreboard: {
    headings: cells,
    rows: listOf(record<ScoreRow>({ cells, colour: optional(colour), player: u32 })),
  },
  bar: { label: words },
  dial: { figure: words, label: words },
  task: { text: words, state: oneOf(...TASK_STATES) },
  button: { label: words, id: words },
  banner: { title: words, detail: words, tone: oneOf(...TONES) },
  timer: { isUrgent: flag },
  sign: { title: words, detail: words },
  waypoint: { label: words },
});
