import { readdirSync } from "node:fs";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { accessing, type Place, statOf } from "../disk/file-access.ts";

/** What Git or a file manager leaves in a folder that its owner thinks of as empty. */
const HARMLESS = [".git", ".DS_Store", "Thumbs.db", "desktop.ini"];

/** For a command that fills a folder, which need not exist yet. Throws InputError. */
export function requireEmpty(folder: Place): void {
  const stats = statOf(folder);
  if (!stats) return;
  const list = (): string[] => accessing(folder.label, "read", () => readdirSync(folder.path));
  if (stats.isDirectory() && list().every((name) => HARMLESS.includes(name))) return;
  const message = "this already exists and is not an empty folder. Nothing was changed.";
  throw new InputError([fileError(folder.label, "not-empty", message)]);
}
