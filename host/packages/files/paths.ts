// Which paths a package may hold: those that stay inside it and mean one file on every system.
import { type Diagnostic, fileError } from "../../../kernel/formats/diagnostic.ts";
import { MAX_PATH_LENGTH } from "./limits.ts";
import { fileLabel } from "./mod-files.ts";

// Left by file managers, archivers, editors and version control.
const LITTER =
  /(?:^|\/)(?:\.[^/]*|__MACOSX|Thumbs\.db|desktop\.ini|META-INF|Icon\r|[^/]*~)(?:\/|$)/i;
const WINDOWS_CHARACTER = /[\p{Cc}<>:"|?*\\]/u;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

export function isLitter(path: string): boolean {
  return LITTER.test(path);
}

export function leavesPackage(path: string): boolean {
  return /^(?:[\\/]|[a-z]:)/i.test(path) || path.split(/[\\/]/).includes("..");
}

/** The form in which Windows and macOS compare names. */
export function foldCase(path: string): string {
  return path.normalize("NFC").toLowerCase();
}

/** Why a path cannot be in a package, if it cannot. */
export function pathProblem(path: string): string | undefined {
  if (leavesPackage(path)) return "this path leads outside the mod. Keep every file inside it.";
  if (path.includes("\ufffd")) {
    return (
      "this name is not in UTF-8, so its spelling is unknown. " +
      "Rename it in plain ASCII, or make the zip with `modyard pack`."
    );
  }
  if (path.length > MAX_PATH_LENGTH) {
    return `a path may have at most ${MAX_PATH_LENGTH} characters. Shorten it.`;
  }
  const character = WINDOWS_CHARACTER.exec(path)?.[0];
  if (character) {
    return (
      `Windows does not allow ${JSON.stringify(character)} in a name. ` +
      'Rename it, and separate folders with "/".'
    );
  }
  const name = path
    .split("/")
    .find((part) => /(?:^|[. ])$/.test(part) || WINDOWS_DEVICE.test(part));
  return name === undefined ? undefined : `Windows cannot store the name "${name}". Rename it.`;
}

/** Finds bad paths, and pairs that some file system would take for one. */
export function checkPaths(location: string, paths: Iterable<string>): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  // Folders are entered too, with a slash at the end of their spelling.
  const spellings = new Map<string, string>();

  function findClash(path: string): string | undefined {
    let prefix = "";
    for (const part of path.split(/(?<=\/)/)) {
      prefix += part;
      const key = foldCase(prefix.replace(/\/$/, ""));
      const earlier = spellings.get(key) ?? prefix;
      if (earlier !== prefix) return `"${earlier}" and "${prefix}"`;
      spellings.set(key, prefix);
    }
    return undefined;
  }

  for (const path of paths) {
    const file = fileLabel(location, path);
    const problem = pathProblem(path);
    const clash = problem ? undefined : findClash(path);
    if (problem) diagnostics.push(fileError(file, "bad-path", problem));
    if (clash) {
      const message = `${clash} are the same name on Windows and macOS. Rename one.`;
      diagnostics.push(fileError(file, "path-clash", message));
    }
  }
  return diagnostics;
}

export function duplicatePath(location: string, path: string): Diagnostic {
  const message = "two files have this path, so it is unclear which is meant. Remove one.";
  return fileError(fileLabel(location, path), "duplicate-path", message);
}

export function linkRefused(location: string, path: string): Diagnostic {
  const message = "this is a link, and a mod may hold only real files. Copy the file into the mod.";
  return fileError(fileLabel(location, path), "link", message);
}

export function isJson(path: string): boolean {
  return /\.json$/i.test(path);
}
