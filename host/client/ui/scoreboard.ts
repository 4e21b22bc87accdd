import type { PanelWidget, ScoreRow } from "../../../kernel/present/effects.ts";
import { el, quoted } from "./dom.ts";

type Scoreboard = Extract<PanelWidget, { kind: "scoreboard" }>;

function rowOf({ cells, colour, player }: ScoreRow, viewer: number | undefined): HTMLElement {
  const row = el("tr", "", ...cells.map((cell) => el("td", "", quoted(cell))));
  row.classList.toggle("own", player === viewer);
  row.classList.toggle("total", player === 0);
  if (colour) row.style.setProperty("--team", `color(srgb-linear ${colour.join(" ")})`);
  return row;
}

/** The viewer's own row stands out. A colour tints a row and never its words, which stay legible. */
export function scoreboardRows({ headings, rows }: Scoreboard, viewer?: number): HTMLElement[] {
  const head = el("tr", "", ...headings.map((heading) => el("th", "", quoted(heading))));
  return [head, ...rows.map((row) => rowOf(row, viewer))];
}
