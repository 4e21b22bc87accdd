export function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** A titled block after a blank line, or nothing if it would be empty. */
export function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ["", title, ...indented(lines)];
}
