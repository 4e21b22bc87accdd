import { withCommas } from "../../kernel/formats/figures.ts";
import { ENGINE_ID } from "../runtime/saves/engine.ts";
import type { AuditReport, Finding } from "./report.ts";

const MAX_FINDINGS = 100;
const MAX_MESSAGE_LENGTH = 4000;

const NOT_JUDGED = [
  "Art and sound: nothing is drawn or played.",
  "Text: titles, dialogue and panels are not read, so the rating is the author's word.",
  "Licences: the licence and the origins are the author's word.",
  "A mod can tell that it is being tested, and behave only then. In a real world it is the sandbox that holds it.",
];

/** What is known so far. */
export type Draft = Pick<AuditReport, "package" | "findings" | "contents" | "play" | "changes">;

function bounded(findings: Finding[]): Finding[] {
  const shown = findings.length > MAX_FINDINGS ? findings.slice(0, MAX_FINDINGS - 1) : findings;
  const kept = shown.map((one) => ({ ...one, message: one.message.slice(0, MAX_MESSAGE_LENGTH) }));
  if (shown === findings) return kept;
  const more = withCommas(findings.length - shown.length);
  const message = `there are ${more} more findings. \`modyard check\` lists all that are in its files.`;
  return [...kept, { severity: findings[shown.length].severity, code: "more-findings", message }];
}

export function conclude(draft: Draft): AuditReport {
  const { findings, contents, play, changes } = draft;
  const errors = findings.filter(({ severity }) => severity === "error");
  const warnings = findings.filter(({ severity }) => severity !== "error");
  return {
    kind: "audit",
    format: 1,
    verdict: errors.length > 0 ? "fail" : "pass",
    package: draft.package,
    findings: bounded([...errors, ...warnings]),
    engine: ENGINE_ID,
    ...(contents && { contents }),
    ...(play && { play }),
    ...(changes && { changes }),
    notJudged: NOT_JUDGED,
  };
}
