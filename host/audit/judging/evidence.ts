import type { Finding } from "../report.ts";

/** Findings, and the recordings that they name. */
export class Evidence {
  readonly findings: Finding[] = [];
  readonly recordings = new Map<string, Uint8Array>();

  get hasErrors(): boolean {
    return this.findings.some(isError);
  }

  add(findings: readonly Finding[]): void {
    for (const finding of findings) this.findings.push(finding);
  }

  /** The recording is made only if one of them is an error, and they are kept even if it never ends. */
  async addRecorded(
    findings: Finding[],
    name: string,
    record: () => Promise<Uint8Array>,
  ): Promise<void> {
    this.add(findings);
    if (!findings.some(isError)) return;
    this.recordings.set(name, await record());
    for (const finding of findings) if (finding.tick !== undefined) finding.recording = name;
  }
}

function isError({ severity }: Finding): boolean {
  return severity === "error";
}
