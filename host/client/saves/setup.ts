// What the player did on the mods screen, kept from one visit to the next.
import type { Choice, ModChoice } from "../protocol.ts";
import type { Library } from "../worker/library.ts";

export interface Setup {
  /** Only where they differ from the world's own, so that later changes to the world still count. */
  choices: Choice;
  zips: { name: string; bytes: Uint8Array }[];
}

function textOf(choice: ModChoice | undefined): string {
  return JSON.stringify([
    choice?.isOn ?? false,
    choice?.grants ?? [],
    [...(choice?.settings ?? [])],
  ]);
}

export function setupOf(library: Library, choice: Choice): Setup {
  const first = library.firstChoice();
  const isOwn = ([id, one]: [string, ModChoice]): boolean =>
    library.addedZips.has(id) || textOf(one) !== textOf(first.get(id));
  return { choices: new Map([...choice].filter(isOwn)), zips: [...library.addedZips.values()] };
}

/** Gives the choice that it comes to. If that cannot be loaded it throws, and adds no zip. */
export function restoreSetup(library: Library, { choices, zips }: Setup): Choice {
  try {
    for (const { name, bytes } of zips) library.add(name, bytes);
    const choice = library.firstChoice();
    for (const [id, one] of choices) if (choice.has(id)) choice.set(id, one);
    if (choices.size > 0) library.load(choice);
    return choice;
  } catch (error) {
    for (const id of [...library.addedZips.keys()]) library.remove(id);
    throw error;
  }
}
