// What the play did not reach, and what the mod asks for without need.
import { quoteList } from "../../packages/documents/quote.ts";
import type { Setting } from "../loading/setting.ts";
import { type FirstRun, MAX_TICKS } from "../playing/first-run.ts";
import type { ActKind } from "../playing/tally.ts";
import { ACT_KINDS, type Finding, type Permission } from "../report.ts";

const COULD_NOT: Record<ActKind, string> = {
  classes: "spawn",
  inputs: "fire",
  seats: "sit in",
  tools: "pick up",
  missions: "open",
  gamemodes: "start",
};

function untested(what: string): Finding {
  const message = `the audit ${what}, so that part is untested.`;
  return { severity: "warning", code: "not-exercised", message };
}

export function coverageFindings(
  { loaded }: Setting,
  { tally, usage, checksums }: FirstRun,
): Finding[] {
  const missed = ACT_KINDS.filter((kind) => tally.missed(kind).length > 0).map(
    (kind) => `could not ${COULD_NOT[kind]} ${quoteList(tally.missed(kind), "or")}`,
  );
  const { catalogue } = loaded.modSet;
  const idle = (usage?.summary().systems ?? [])
    .filter(({ id, calls }) => calls === 0 && catalogue.get(id, "system")?.phase !== "migrate")
    .map(({ id }) => id);
  if (idle.length > 0) missed.push(`never ran ${quoteList(idle, "or")}`);
  if (checksums.length === MAX_TICKS) missed.push("ran out of ticks before the end of its script");
  return missed.map(untested);
}

export function permissionFindings(permissions: readonly Permission[]): Finding[] {
  const unused = permissions.filter(({ use }) => use === "unused").map(({ name }) => name);
  if (unused.length === 0) return [];
  const cause = `the mod asks for ${quoteList(unused, "and")}, which no host function that it imports needs`;
  const message = `${cause}. Players read these before loading it, so trim wasm.caps in mod.json.`;
  return [{ severity: "warning", code: "unused-capability", message }];
}
