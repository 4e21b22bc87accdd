import { appendItem, appendMember, removeValue, replaceValue } from "./json-edits.ts";
import { MOD_TABLES } from "./plan-world.ts";
import { parseRequest, readDocument, type WorldFile } from "./world-file.ts";

/** A world file being edited. All that an edit does not touch stays byte for byte as it was. */
export class WorldDraft {
  text: string;
  world: WorldFile;

  /** Throws InputError, as each edit does if it would make the world invalid. */
  constructor(file: string, bytes: Uint8Array) {
    this.world = readDocument(file, bytes, "world");
    this.text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  }

  lists(id: string): boolean {
    return this.#indexOf(id) >= 0;
  }

  /** `entry` is `id` or `id@range`. A mod that is listed keeps its range unless one is given. */
  list(entry: string): void {
    const { id } = parseRequest(entry);
    if (!this.lists(id)) this.#become(appendItem(this.text, ["mods"], entry));
    else if (entry !== id) {
      this.#become(replaceValue(this.text, ["mods", this.#indexOf(id)], entry));
    }
  }

  unlist(id: string): void {
    while (this.lists(id)) this.#become(removeValue(this.text, ["mods", this.#indexOf(id)]));
  }

  /** A world that has a hub keeps it. */
  nameHub(address: string): void {
    if (this.world.value.hub === undefined) this.#become(appendMember(this.text, "hub", address));
  }

  grant(id: string, grant: string): void {
    this.#become(appendItem(this.text, ["grants", id], grant));
  }

  /** Removes a mod's grants, limits, settings and start, and returns the names of the keys it had. */
  forget(id: string): string[] {
    const tables = MOD_TABLES.filter((table) => Object.hasOwn(this.world.value[table] ?? {}, id));
    for (const table of tables) {
      const isLast = Object.keys(this.world.value[table] ?? {}).length === 1;
      this.#become(removeValue(this.text, isLast ? [table] : [table, id]));
    }
    if (this.world.value.gamemode !== id) return tables;
    this.#become(removeValue(this.text, ["gamemode"]));
    return [...tables, "gamemode"];
  }

  #indexOf(id: string): number {
    return this.world.value.mods.findIndex((entry) => parseRequest(entry).id === id);
  }

  #become(text: string): void {
    this.world = readDocument(this.world.file, new TextEncoder().encode(text), "world");
    this.text = text;
  }
}
