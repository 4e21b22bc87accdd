// Every stored kind has a format number, from 1, and a step from each format to the next.

/** `steps[0]` takes format 1 to format 2, and so on. */
export function migrate<Data>(
  data: Data,
  format: number,
  steps: readonly ((older: Data) => Data)[],
): Data {
  return steps.slice(format - 1).reduce((older, step) => step(older), data);
}

export function newerFormatText(kind: string, found: number, known: number): string {
  const reads = known === 1 ? "only format 1" : `formats 1 to ${known}`;
  return `this ${kind} has format ${found}, but this version of Modyard reads ${reads}. Update Modyard.`;
}
