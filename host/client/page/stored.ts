// Small records that the browser keeps, each under its kind.
import { type KeptKind, newerFormatOf, stamped, unstamped } from "../stamp.ts";

type Shelf = "localStorage" | "sessionStorage";

/** Other programs may be served at the same address on another day. */
function keyOf(kind: KeptKind): string {
  return `modyard-${kind}`;
}

function read(shelf: Shelf, kind: KeptKind): unknown {
  try {
    return JSON.parse(window[shelf].getItem(keyOf(kind)) ?? "null");
  } catch {
    return undefined;
  }
}

/** Nothing, if the browser blocks storage, or the record is damaged or a later version's. */
export function recall<Kept>(shelf: Shelf, kind: KeptKind): Kept | undefined {
  return unstamped(kind, read(shelf, kind));
}

/** False if the browser blocks storage, or a later version's record is in the way. */
export function remember(shelf: Shelf, kind: KeptKind, record: object): boolean {
  if (newerFormatOf(read(shelf, kind))) return false;
  try {
    window[shelf].setItem(keyOf(kind), JSON.stringify(stamped(kind, record)));
    return true;
  } catch {
    return false;
  }
}
