/**
 * When each of some things waits for another, following the first that each waits for must come
 * round. Each in the result waits for the next, and the last for the first.
 */
export function findRing(waiting: ReadonlyMap<string, { keys(): Iterable<string> }>): string[] {
  const walked = new Set<string>();
  let [id] = waiting.keys();
  while (!walked.has(id)) {
    walked.add(id);
    [id] = waiting.get(id)?.keys() ?? [];
  }
  const path = [...walked];
  return path.slice(path.indexOf(id));
}
