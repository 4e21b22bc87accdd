// Whose fault each fault is.

import { withCommas } from "../../../kernel/formats/figures.ts";
import type { Fault, ModReport } from "../../runtime/mod-report.ts";
import type { Setting } from "../loading/setting.ts";
import type { FirstRun } from "../playing/first-run.ts";
import type { Finding } from "../report.ts";

const ABOUT_PROPS =
  "is the audit's own mod, whose classes carry this one's components with their default values";

function findingOn({ subject, props }: Setting, mod: string, fault: Fault): Finding {
  const { kind, tick, count, blamed } = fault;
  const message =
    count > 1 ? `${fault.message}\nIt happened ${withCommas(count)} times.` : fault.message;
  const found = { message, tick, ...(kind === "time" && { isWallClock: true as const }) };
  if (mod === subject && blamed === props) {
    const explained = `${message}\n${props} ${ABOUT_PROPS}. Any mod may do the same.`;
    return { severity: "warning", code: "upset-by-stranger", ...found, message: explained };
  }
  if (mod === subject) return { severity: "error", code: `fault-${kind}`, ...found };
  if (blamed === subject) return { severity: "error", code: "upsets-other-mod", ...found };
  return { severity: "warning", code: "other-mod-fault", ...found };
}

export function faultFindings(setting: Setting, mods: readonly ModReport[]): Finding[] {
  const findings = mods.flatMap(({ id, faults }) =>
    faults.map((one) => findingOn(setting, id, one)),
  );
  return findings.sort((a, b) => Number(a.tick) - Number(b.tick));
}

/** Only those that fail the audited mod. */
export function faultErrors(setting: Setting, mods: readonly ModReport[]): Finding[] {
  return faultFindings(setting, mods).filter(({ severity }) => severity === "error");
}

function slowBodies(subject: string, mod: string, tick: number): Finding {
  const cause = `${mod}'s bodies made the physics too slow, tick after tick`;
  const effect = `were taken out of it at tick ${withCommas(tick)}`;
  const message = `${cause}, and ${effect}. Use fewer bodies, or simpler colliders.`;
  const severity = mod === subject ? "error" : "warning";
  return { severity, code: "slow-bodies", message, tick, isWallClock: true };
}

/** Limits that held a mod back without a fault. */
export function limitFindings({ subject }: Setting, { mods, inputs }: FirstRun): Finding[] {
  const barred = [...inputs].flatMap(([tick, list]) =>
    list.flatMap((one) =>
      one.kind === "bar-slow-bodies" ? slowBodies(subject, one.mod, tick) : [],
    ),
  );
  const sentences = mods.find(({ id }) => id === subject)?.limited ?? [];
  return [
    ...barred,
    ...sentences.map((message): Finding => ({ severity: "warning", code: "held-back", message })),
  ];
}
