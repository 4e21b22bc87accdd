import type { Difference } from "../../../kernel/state/opening/findings.ts";
import type { Manifest, SavedMod } from "./manifest.ts";

const ASPECTS = {
  code: "code",
  content: "content",
  settings: "settings",
  permissions: "permissions or limits",
} as const;

function listed(words: string[]): string {
  return [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(" and ");
}

function compareMod(saved: SavedMod, now: SavedMod | undefined): Difference[] {
  const { id: mod, version } = saved;
  if (!now) return [{ mod, kind: "mod-missing", text: `Version ${version} is missing.` }];
  if (now.version !== version) {
    return [
      { mod, kind: "mod-updated", text: `It was version ${version}, and is now ${now.version}.` },
    ];
  }
  const aspects = Object.keys(ASPECTS) as (keyof typeof ASPECTS)[];
  const changed = aspects.filter((one) => saved[one] !== now[one]).map((one) => ASPECTS[one]);
  if (changed.length === 0) return [];
  return [{ mod, kind: "mod-changed", text: `It has different ${listed(changed)}.` }];
}

function compareWorld(saved: Manifest, now: Manifest): Difference[] {
  const differences: Difference[] = [];
  const note = (kind: string, text: string): number => differences.push({ kind, text });
  const sharedOrder = ({ mods }: Manifest, other: Manifest): string =>
    mods.flatMap(({ id }) => (other.mods.some((mod) => mod.id === id) ? id : [])).join();
  if (saved.engine !== now.engine) {
    note("engine-changed", `It was saved by Modyard ${saved.engine}, and this is ${now.engine}.`);
  }
  if (saved.base !== now.base) {
    note("base-changed", `It was saved on ${saved.base}, and this world is on ${now.base}.`);
  }
  if (saved.rules !== now.rules) note("rules-changed", "The world's rules have changed.");
  if (sharedOrder(saved, now) !== sharedOrder(now, saved)) {
    note("order-changed", "The mods load in another order.");
  }
  return differences;
}

/** Empty if and only if the save can go on exactly. */
export function compareManifests(saved: Manifest, now: Manifest): Difference[] {
  const current = new Map(now.mods.map((mod) => [mod.id, mod]));
  const before = new Set(saved.mods.map(({ id }) => id));
  const added = now.mods.filter(({ id }) => !before.has(id));
  return [
    ...compareWorld(saved, now),
    ...saved.mods.flatMap((mod) => compareMod(mod, current.get(mod.id))),
    ...added.map(({ id, version }) => {
      return { mod: id, kind: "mod-added", text: `Version ${version} has been added.` };
    }),
  ];
}
