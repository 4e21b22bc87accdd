// Small records that the browser keeps, each under its kind.

const FORMAT = 1;

type Shelf = "localStorage" | "sessionStorage";

/** Nothing, if the browser blocks storage or another version wrote it. */
export function recall<Stored>(shelf: Shelf, kind: string): Stored | undefined {
  try {
    const stored = JSON.parse(window[shelf].getItem(kind) ?? "{}");
    return stored.kind === kind && stored.format === FORMAT ? stored : undefined;
  } catch {
    return undefined;
  }
}

/** False if the browser blocks storage. It then lasts until the page is closed. */
export function remember(shelf: Shelf, kind: string, record: object): boolean {
  try {
    window[shelf].setItem(kind, JSON.stringify({ ...record, kind, format: FORMAT }));
    return true;
  } catch {
    return false;
  }
}
