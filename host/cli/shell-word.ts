/** A path in a command that the user is invited to paste. */
export function shellWord(text: string): string {
  // A Windows path has backslashes, and cannot have a double quote.
  if (process.platform === "win32") return /^[\w.:\\/-]+$/.test(text) ? text : `"${text}"`;
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
