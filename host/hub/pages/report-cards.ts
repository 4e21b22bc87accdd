// An audit's report, for people.
import { html } from "hono/html";
import { withCommas } from "../../../kernel/formats/figures.ts";
import {
  ACT_KINDS,
  type AuditReport,
  type Change,
  type Changes,
  type Finding,
  type Play,
} from "../../audit/report.ts";
import type { VendorOrigins } from "../../packages/validate/summaries.ts";
import { permissionSentence } from "../../packages/world/grants.ts";
import { fuelChart } from "./fuel-chart.ts";
import { badge, bullets, type Content, card, type Markup, quoted, size, table } from "./markup.ts";

/** Where a recording may be downloaded, if this reader may have it. */
type RecordingPath = (name: string) => string | undefined;

const MAX_ORIGINS_SHOWN = 50;

const ACTS: Record<(typeof ACT_KINDS)[number], string> = {
  classes: "Classes spawned",
  inputs: "Inputs fired",
  seats: "Seats sat in",
  tools: "Tools held",
  missions: "Missions started",
  gamemodes: "Gamemodes started",
};

function recordingLine(name: string, pathOf: RecordingPath): Markup {
  const path = pathOf(name);
  const command = html`<code>modyard replay ${name}</code>`;
  if (path)
    return html`<a href="${path}">Download the recording</a>, and watch it in the game or with ${command}.`;
  return html`Only moderators may have the recording. <code>modyard audit</code> makes the same one.`;
}

function finding(one: Finding, pathOf: RecordingPath): Markup {
  const { severity, code, message, file, line, tick, recording, isWallClock } = one;
  return html`<li class="notice ${severity}">
    <p class="byline">
      ${badge(severity, severity)} <code>${code}</code>
      ${file && quoted(line ? `${file}:${line}` : file)}
      ${tick !== undefined && html`<span>tick ${withCommas(tick)}</span>`}
      ${isWallClock && html`<span>timed by a clock, so another machine may not find it</span>`}
    </p>
    <pre>${quoted(message)}</pre>
    ${recording && html`<p>${recordingLine(recording, pathOf)}</p>`}
  </li>`;
}

function playSection({ base, mods, ticks, acts, systems, fuel, memory }: Play): Content {
  const beside = mods.map(({ id, version }) => `${id} ${version}`).join(", ");
  const actRows = ACT_KINDS.filter((kind) => acts[kind].found > 0).map((kind) => [
    ACTS[kind],
    `${withCommas(acts[kind].done)} of ${withCommas(acts[kind].found)}`,
  ]);
  const systemRows = systems.map(({ id, calls, fuelPeak }) => [
    html`<code>${id.slice(id.indexOf("/") + 1)}</code>`,
    calls > 0 ? withCommas(calls) : "never ran",
    withCommas(fuelPeak),
  ]);
  return [
    html`<p>It was played for ${withCommas(ticks)} ticks on <code>${base}</code>${beside && `, beside ${beside}`}.
      ${memory && `Its memory reached ${size(memory.peakBytes)} of ${size(memory.limitBytes)}.`}</p>`,
    fuel && [html`<h3>Fuel</h3>`, fuelChart(fuel, ticks)],
    table(["System", "Calls", "Peak fuel"], systemRows),
    table(["What was tried", "How many"], actRows),
  ];
}

function originsSection(origins: VendorOrigins[]): Content {
  const items = origins.flatMap(({ vendor, items }) =>
    items.map(({ id, licence, redistributable, placeholder }) => {
      const notes = [
        vendor,
        licence,
        !redistributable && "not redistributable",
        placeholder && "placeholder",
      ];
      return html`<code>${id}</code> ${quoted(notes.filter(Boolean).join(", "))}`;
    }),
  );
  const more = items.length - MAX_ORIGINS_SHOWN;
  const shown = [
    ...items.slice(0, MAX_ORIGINS_SHOWN),
    ...(more > 0 ? [`And ${withCommas(more)} more.`] : []),
  ];
  return items.length > 0 && [html`<h3>Borrowed or placeholder work</h3>`, bullets(shown)];
}

export function auditCard(report: AuditReport, pathOf: RecordingPath): Markup {
  const { verdict, findings, play, contents, notJudged, engine } = report;
  const count = findings.length === 1 ? "1 finding" : `${findings.length || "No"} findings`;
  return card(
    "Audit",
    html`<p class="byline">
      ${verdict === "pass" ? badge("approved", "Passed") : badge("failed", "Failed")}
      <span>${count}</span> <span>Modyard ${engine}</span>
    </p>`,
    html`<ul>${findings.map((one) => finding(one, pathOf))}</ul>`,
    play && playSection(play),
    originsSection(contents?.origins ?? []),
    html`<h3>What an audit cannot judge</h3>`,
    bullets(notJudged),
  );
}

function changeLine({ what, how, name, from, to }: Change): Markup {
  const isWider = what === "permission" && how === "added";
  const values = [from, to].filter((value) => value !== undefined).map(quoted);
  const detail = values.length === 2 ? [values[0], " → ", values[1]] : values;
  return html`${badge(isWider ? "level-2" : "", `${what} ${how}`)}
    ${what === "permission" ? permissionSentence(name) : html`<code>${quoted(name)}</code>`} ${detail}`;
}

export function changesCard({ since, list, omitted }: Changes): Markup {
  const lines: Content[] = list.map(changeLine);
  if (omitted > 0) lines.push(`And ${withCommas(omitted)} more.`);
  return card(
    `Changes since ${since.version}`,
    bullets(lines) || html`<p class="muted">Only the version.</p>`,
  );
}
