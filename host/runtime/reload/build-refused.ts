/** New code faulted as it started or in its first tick, so the old code runs on. */
export class BuildRefused extends Error {
  override readonly name = "BuildRefused";
  readonly lines: readonly string[];

  constructor({ lines }: { lines: readonly string[] }) {
    super(lines.join("\n"));
    this.lines = lines;
  }
}
