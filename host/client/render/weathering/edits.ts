/** For some of three.js's shader chunks, by name, the code that takes its place. `$&` is the chunk. */
export type Edits = Record<string, string>;

export function withEdits(source: string, edits: Edits): string {
  return Object.entries(edits).reduce((edited, [chunk, code]) => {
    const line = `#include <${chunk}>`;
    if (!edited.includes(line)) throw new Error(`three.js's shader has no ${chunk}.`);
    return edited.replace(line, code);
  }, source);
}
