import { counted } from "../../../kernel/formats/figures.ts";
import { TICK_MS } from "../../../kernel/schedule/ticks.ts";
import { megabytes } from "../../packages/files/limits.ts";
import type { ModUsage, Usage } from "../../runtime/console/protocol.ts";
import type { SimulationLink } from "../page/simulation-link.ts";
import { el, fill, meter, quoted } from "./dom.ts";
import { compact, milliseconds } from "./figures.ts";

const REFRESH_MS = 500;
const FAULTS_SHOWN = 2;
const HEADINGS = ["Mod", "Fuel a tick", "Time", "Memory"];

type DrawStats = { drawCalls: number; triangles: number } | undefined;

function gauge(text: string, fraction: number): HTMLElement {
  return el("td", fraction > 0.8 ? "high" : "", text, meter(fraction));
}

function noteRow(className: string, ...text: (string | Node)[]): HTMLElement {
  const cell = el("td", className, ...text);
  cell.colSpan = HEADINGS.length;
  return el("tr", "note", cell);
}

function rowsOf(mod: ModUsage): HTMLElement {
  const isSuspended = mod.status === "suspended";
  const name = el(
    "th",
    "",
    el("code", "", mod.id),
    isSuspended && el("span", "badge error", "Suspended"),
    !isSuspended && mod.isPlayed === false && el("span", "badge", "Not played"),
  );
  const gauges = [
    gauge(
      `${compact(Math.round(mod.fuel))} / ${compact(mod.fuelBudget)}`,
      mod.fuel / Math.max(1, mod.fuelBudget),
    ),
    gauge(milliseconds(mod.timeMs), mod.timeMs / TICK_MS),
    gauge(megabytes(mod.memoryBytes), mod.memoryBytes / Math.max(1, mod.memoryLimitBytes)),
  ];
  const faults = mod.faults
    .slice(-FAULTS_SHOWN)
    .map(({ message, count }) =>
      noteRow("error", `${counted(count, "fault")}: `, quoted(message.split("\n")[0])),
    );
  const limits = mod.limited.map((sentence) => noteRow("warning", `Held back: ${sentence}`));
  return el("tbody", "", el("tr", "", name, ...(mod.hasCode ? gauges : [])), ...faults, ...limits);
}

/** An overlay with each mod's live fuel, time and memory, and its faults. */
export class ModMonitor {
  readonly element = el("section", "monitor card");
  readonly #link: SimulationLink;
  readonly #drawStats: () => DrawStats;
  #timer: ReturnType<typeof setInterval> | undefined;
  #last: { atMs: number; tick: number; frames: number } | undefined;
  #frames = 0;

  constructor(link: SimulationLink, drawStats: () => DrawStats) {
    this.#link = link;
    this.#drawStats = drawStats;
    this.element.hidden = true;
    this.element.ariaLabel = "Mod monitor";
  }

  countFrame(): void {
    this.#frames++;
  }

  toggle(): void {
    const refresh = async (): Promise<void> => this.#show(await this.#link.call("usage"));
    clearInterval(this.#timer);
    this.element.hidden = !this.element.hidden;
    if (this.element.hidden) return;
    this.#last = undefined;
    this.#timer = setInterval(refresh, REFRESH_MS);
    void refresh();
  }

  #show({ tick, tickMs, entities, mods }: Usage): void {
    const last = this.#last;
    const now = { atMs: performance.now(), tick, frames: this.#frames };
    this.#last = now;
    const perSecond = (count: "tick" | "frames"): string =>
      last
        ? (Math.max(0, 1000 * (now[count] - last[count])) / (now.atMs - last.atMs)).toFixed(0)
        : "–";
    const { drawCalls = 0, triangles = 0 } = this.#drawStats() ?? {};
    const totals = [
      [perSecond("frames"), "frames/s"],
      [perSecond("tick"), "ticks/s"],
      [tickMs.toFixed(2), "ms a tick"],
      [compact(entities), "entities"],
      [compact(drawCalls), "draw calls"],
      [compact(triangles), "triangles"],
    ];
    const shown = mods.filter((mod) => mod.hasCode || mod.limited.length > 0);
    const head = el("thead", "", el("tr", "", ...HEADINGS.map((heading) => el("th", "", heading))));
    fill(
      this.element,
      el("div", "totals", ...totals.map(([value, unit]) => el("p", "", el("b", "", value), unit))),
      shown.length > 0
        ? el("table", "", head, ...shown.map(rowsOf))
        : el("p", "muted", "No mod in this world has code."),
    );
  }
}
