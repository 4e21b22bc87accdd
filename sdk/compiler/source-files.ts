import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { accessing } from "../../host/disk/file-access.ts";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { NOT_UTF8 } from "../../host/packages/documents/syntax-messages.ts";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";

export const SDK_FOLDER: string = join(INSTALL_ROOT, "sdk", "assembly");

export function digestOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Line ends are made alike, so that a checkout on any system compiles to the same bytes. */
export function readSource(file: string, label: string): string | undefined {
  if (!existsSync(file)) return undefined;
  const bytes = accessing(label, "read", () => readFileSync(file));
  if (!isUtf8(bytes)) throw new InputError([fileError(label, "not-utf8", NOT_UTF8)]);
  return new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}

/** Reads a mod's sources by the paths that the compiler uses, and remembers what it found. */
export class SourceFiles {
  /** Every path asked for, and the digest of its text if there was any. */
  readonly consulted = new Map<string, string | null>();
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** A path is relative to the mod or, for the SDK and npm packages, starts with `~lib/`. */
  read(path: string): string | undefined {
    const file = this.#locate(path);
    const text = file === undefined ? undefined : readSource(file, path);
    this.consulted.set(path, text === undefined ? null : digestOf(text));
    return text;
  }

  #locate(path: string): string | undefined {
    const sdkPath = /^~lib\/modyard\/sdk\/(.+)/.exec(path)?.[1];
    if (sdkPath) return join(SDK_FOLDER, sdkPath);
    const packagePath = /^~lib\/(.+)/.exec(path)?.[1];
    if (!packagePath) return join(this.folder, path);
    const folders = createRequire(join(this.folder, "mod.json")).resolve.paths(packagePath) ?? [];
    return folders.map((folder) => join(folder, packagePath)).find((file) => existsSync(file));
  }
}
