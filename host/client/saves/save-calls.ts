import { CORE_MOD } from "../../../kernel/formats/names.ts";
import { readSave } from "../../runtime/saves/read-save.ts";
import { SAVE, unpackSave } from "../../runtime/saves/save-file.ts";
import type { Refusal } from "../protocol.ts";
import { readChosenFile } from "../worker/chosen-file.ts";
import { orRefusal } from "../worker/workbench.ts";
import { MAX_NAME_LENGTH, type SaveCalls, type Slot } from "./protocol.ts";
import type { SaveKeeper } from "./save-keeper.ts";
import type { SaveShelf } from "./save-shelf.ts";

function slotNamed(name: string): Slot {
  const tidy = [...name.normalize().trim()].slice(0, MAX_NAME_LENGTH).join("");
  return { kind: "named", name: tidy || "Untitled" };
}

/** Nothing is stored unless all of it can be read. */
async function importSave(shelf: SaveShelf, chosen: File): Promise<{ slot: Slot }> {
  const bytes = await readChosenFile(chosen, SAVE.maxBytes);
  const { world, manifest } = readSave(unpackSave(bytes, chosen.name), chosen.name);
  const first = slotNamed(chosen.name.replace(/\.[^.]*$/, ""));
  let slot = first;
  for (let copy = 2; await shelf.get(slot); copy++) {
    slot = { ...first, name: `${first.name} (${copy})` };
  }
  await shelf.put(slot, {
    savedAtMs: Date.now(),
    tick: world.tick,
    mods: manifest.mods.map(({ id }) => id).filter((id) => id !== CORE_MOD),
    file: new Blob([bytes as Uint8Array<ArrayBuffer>]),
  });
  return { slot };
}

function refusalOf(work: () => unknown): Promise<Refusal | undefined> {
  return orRefusal(async () => {
    await work();
    return undefined;
  });
}

export function saveCalls(keeper: SaveKeeper): SaveCalls {
  return {
    skipAutosave() {
      keeper.skipsAutosave = true;
    },
    savesStatus: () => keeper.status(),
    autosave: () => refusalOf(() => keeper.autosave()),
    saveAs: (name) => refusalOf(() => keeper.write(slotNamed(name))),
    loadSave: (slot) => orRefusal(() => keeper.load(slot)),
    newGame: () => orRefusal(() => keeper.newGame()),
    deleteSave: (slot) => refusalOf(() => keeper.shelf.delete(slot)),
    exportSave: (slot) =>
      orRefusal(async () => ({ file: (await keeper.shelf.require(slot)).file })),
    importSave: (file) => orRefusal(() => importSave(keeper.shelf, file)),
    purgeDormant: (mod) => refusalOf(() => keeper.purge(mod)),
  };
}
