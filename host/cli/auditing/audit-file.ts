import { join } from "node:path";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { auditPackage } from "../../audit/audit-package.ts";
import { conclude } from "../../audit/conclude.ts";
import type { Audit } from "../../audit/request.ts";
import { type Place, placeAt } from "../../disk/file-access.ts";
import { checkPlaceFor } from "../../disk/stored-on-disk.ts";
import { writeFiles } from "../../disk/write-files.ts";
import { Problems } from "../../packages/problems.ts";
import { RECORDING } from "../../runtime/recording/recording-file.ts";
import type { OutputOptions } from "../outcome.ts";
import { shellWord } from "../shell-word.ts";
import type { Terminal } from "../terminal.ts";
import { gatherRequest } from "./gather-request.ts";
import { reportLines } from "./report-lines.ts";

export interface AuditFileOptions extends OutputOptions {
  previous?: string;
  recordings?: string;
}

/** Hidden, so that a recording made in a mod's own folder is not packed with it. */
const RECORDINGS_FOLDER = join(".modyard", "audit");

async function auditAt(place: Place, previous: Place | undefined): Promise<Audit> {
  try {
    return await auditPackage(await gatherRequest(place, previous));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const report = conclude({ package: null, findings: [...error.diagnostics] });
    return { report, recordings: new Map() };
  }
}

/** The verdict stands even if they cannot be written. */
function writeRecordings({ report, recordings }: Audit, folder: string, terminal: Terminal): void {
  const problems = new Problems();
  for (const [name, bytes] of recordings) {
    const place = placeAt(terminal.surroundings.cwd, join(folder, name));
    const { tick } = report.findings.find(({ recording }) => recording === name) ?? {};
    problems.attempt(() => {
      checkPlaceFor(RECORDING, place);
      writeFiles([[place, bytes]]);
      terminal.note(
        `To see it happen: modyard replay ${shellWord(place.label)}`,
        `Or drop that file on the game's page, and go to tick ${tick}.`,
      );
    });
  }
  terminal.diagnostics(problems.diagnostics);
}

export async function auditFile(
  name: string,
  options: AuditFileOptions,
  terminal: Terminal,
): Promise<void> {
  const { cwd } = terminal.surroundings;
  const previous = options.previous === undefined ? undefined : placeAt(cwd, options.previous);
  const audit = await auditAt(placeAt(cwd, name), previous);
  const { report } = audit;
  if (options.json) terminal.json(report);
  else for (const line of reportLines(report)) terminal.print(line);
  const folder = options.recordings ?? join(RECORDINGS_FOLDER, report.package?.id ?? "");
  writeRecordings(audit, folder, terminal);
  if (report.verdict === "fail") terminal.exitCode = 1;
}
