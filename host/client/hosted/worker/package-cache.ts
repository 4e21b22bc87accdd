// The packages that this browser has had from one server. Whoever reads one verifies it again.
import { createStore, delMany, entries, get, setMany } from "idb-keyval";
import type { Zips } from "../../../net/invited-world.ts";
import { stamped, unstamped } from "../../stamp.ts";

export const MAX_CACHE_BYTES = 256 * 1024 * 1024;

export interface PackageCache {
  read(hash: string): Promise<Uint8Array | undefined>;
  /** Also marks them as the latest to be used. */
  keep(zips: Zips): Promise<void>;
}

interface Cached {
  file: Blob;
  usedAtMs: number;
}

/** The hashes to do without, so that the most recently used fit. */
export function surplusOf(held: Map<string, Cached>): string[] {
  const latestFirst = [...held].sort(([, a], [, b]) => b.usedAtMs - a.usedAtMs);
  let totalBytes = 0;
  return latestFirst.flatMap(([hash, { file }]) => {
    const fits = totalBytes + file.size <= MAX_CACHE_BYTES;
    if (fits) totalBytes += file.size;
    return fits ? [] : hash;
  });
}

/** Storage that is full or forbidden costs a download, and nothing else. */
async function ifStorable<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

/** In IndexedDB, because a plain-HTTP address has no Cache API. */
export function browserCache(): PackageCache {
  const store = createStore("modyard-packages", "packages");
  return {
    read: (hash) =>
      ifStorable(async () => {
        const cached = unstamped<Cached>("cached-package", await get(hash, store));
        return cached && new Uint8Array(await cached.file.arrayBuffer());
      }),
    keep: (zips) =>
      ifStorable(async () => {
        const usedAtMs = Date.now();
        const used = [...zips].map(([hash, zip]): [string, Cached] => [
          hash,
          { file: new Blob([zip as Uint8Array<ArrayBuffer>]), usedAtMs },
        ]);
        const held = new Map<string, Cached>();
        const unreadable: string[] = [];
        for (const [hash, stored] of await entries<string>(store)) {
          const cached = unstamped<Cached>("cached-package", stored);
          if (cached) held.set(hash, cached);
          else unreadable.push(hash);
        }
        const surplus = surplusOf(new Map([...held, ...used]));
        const fitting = used.filter(([hash]) => !surplus.includes(hash));
        await delMany([...unreadable, ...surplus], store);
        await setMany(
          fitting.map(([hash, cached]) => [hash, stamped("cached-package", cached)]),
          store,
        );
      }),
  };
}
