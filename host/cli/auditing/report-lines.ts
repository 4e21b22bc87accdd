import { counted, withCommas } from "../../../kernel/formats/figures.ts";
import {
  ACT_KINDS,
  type AuditReport,
  type Change,
  type Changes,
  type Contents,
  type Finding,
  type Permission,
  type Play,
} from "../../audit/report.ts";
import { section } from "../section.ts";
import { tableLines } from "../table.ts";

const USES = { used: "used", imported: "not used in this play", unused: "never used" };

function permissionRow({ name, sentence, isGranted, use }: Permission): string[] {
  const notes = [isGranted ? "granted for the audit" : [], use ? USES[use] : []];
  return [name, notes.flat().join(", "), sentence];
}

function contentsLines({ permissions, touches, rating, origins }: Contents): string[] {
  const levels = Object.entries(rating).filter(([, level]) => level > 0);
  const vendors = origins.map(({ vendor, items }) => `${vendor}: ${counted(items.length, "item")}`);
  return [
    ...section(
      "Permissions",
      permissions.length > 0 ? tableLines(permissions.map(permissionRow)) : ["none"],
    ),
    ...section("Touches", touches),
    ...section("Rating", [levels.map((pair) => pair.join(" ")).join(", ") || "nothing declared"]),
    ...section("Origins", vendors),
  ];
}

function playLines({ base, mods, ticks, acts, systems, fuel, memory }: Play): string[] {
  const company = mods.map(({ id, version }) => `${id} ${version}`).join(", ");
  const tried = ACT_KINDS.filter((kind) => acts[kind].found > 0).map(
    (kind) => `${kind} ${acts[kind].done} of ${acts[kind].found}`,
  );
  const lines = [`${counted(ticks, "tick")} on ${base}${company && `, with ${company}`}`];
  if (tried.length > 0) lines.push(`Tried: ${tried.join(", ")}`);
  if (fuel && memory) {
    lines.push(
      `Peak fuel: ${withCommas(fuel.peak)} a tick, of its own ${withCommas(fuel.limit)}`,
      `Peak memory: ${withCommas(memory.peakBytes / 1024)} KB, of ${withCommas(memory.limitBytes / 1024)} KB`,
    );
  }
  const rows = systems.map(({ id, calls, rowsPeak, fuelPeak }) => [
    id,
    ...[calls, rowsPeak, fuelPeak].map((count) => (count === undefined ? "-" : withCommas(count))),
  ]);
  const table = tableLines([["System", "Calls", "Most rows", "Peak fuel"], ...rows], [1, 2, 3]);
  return section("Play", [...lines, ...(rows.length > 0 ? ["", ...table] : [])]);
}

function changeLine({ what, how, name, from, to }: Change): string {
  const values = [from ?? [], to ?? []].flat().join(" -> ");
  return `${how} ${what} ${name}${values && `: ${values}`}`;
}

function changesLines({ since, list, omitted }: Changes): string[] {
  const lines = [
    ...list.map(changeLine),
    ...(omitted > 0 ? [`and ${withCommas(omitted)} more`] : []),
  ];
  return section(`Since ${since.version}`, lines.length > 0 ? lines : ["nothing"]);
}

/** Later lines are indented, so that a line break in a mod's text cannot pass for a finding. */
function findingLines({ severity, code, file, line, column, message }: Finding): string[] {
  const place = file === undefined ? "" : `${file}:${line}:${column} `;
  const [first, ...rest] = message.split("\n");
  return [`${place}${severity} [${code}]: ${first}`, ...rest.map((text) => `  ${text}`)];
}

export function reportLines(report: AuditReport): string[] {
  const { verdict, findings, contents, play, changes, notJudged } = report;
  const { id, version, title, hash } = report.package ?? {};
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const counts = `${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`;
  return [
    id === undefined ? "The package could not be opened." : `${id} ${version} (${title}), ${hash}`,
    ...(contents ? contentsLines(contents) : []),
    ...(play ? playLines(play) : []),
    ...(changes ? changesLines(changes) : []),
    ...(play ? section("Not judged", notJudged) : []),
    ...section("Findings", findings.flatMap(findingLines)),
    "",
    `Verdict: ${verdict} (${counts}).`,
  ].map((line) => line.trimEnd());
}
