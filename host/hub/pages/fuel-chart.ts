import { html } from "hono/html";
import { withCommas } from "../../../kernel/formats/figures.ts";
import type { FuelUse } from "../../audit/report.ts";
import type { Markup } from "./markup.ts";

const HEIGHT = 100;
/** A mod far below its budget would be a flat line, so the chart then stops short of the budget. */
const HEADROOM = 2;

/** The labels are HTML and only the bars stretch, so that it reads the same on a phone. */
export function fuelChart({ series, ticksPerPoint, limit, peak }: FuelUse, ticks: number): Markup {
  const showsBudget = limit <= HEADROOM * peak;
  const top = Math.max(1, peak, Math.min(limit, HEADROOM * peak));
  const yOf = (fuel: number): number => Number((HEIGHT * (1 - fuel / top)).toFixed(2));
  const bars = series.map((fuel, index) => {
    const tick = index * ticksPerPoint;
    return html`<rect class="bar" x="${index}" y="${yOf(fuel)}"
      width="1" height="${HEIGHT}"><title>From tick ${withCommas(tick)}: ${withCommas(fuel)}</title></rect>`;
  });
  const summary = `Its costliest tick took ${withCommas(peak)} fuel, of a budget of ${withCommas(limit)}.`;
  return html`<figure class="chart">
    <figcaption>${summary} ${showsBudget && "The dashed line is the budget."}
      ${peak > limit && "Other mods' entities add to the budget of a mod that provides for them."}</figcaption>
    <p class="axis"><span>${withCommas(top)} fuel a tick</span></p>
    <svg role="img" aria-label="Fuel by tick. ${summary}" viewBox="0 0 ${series.length} ${HEIGHT}" preserveAspectRatio="none">
      ${bars}
      ${showsBudget && html`<line class="budget" x1="0" x2="${series.length}" y1="${yOf(limit)}" y2="${yOf(limit)}"/>`}
    </svg>
    <p class="axis"><span>Tick 0</span> <span>${withCommas(ticks)}</span></p>
  </figure>`;
}
