import type { ModManifest } from "../../../kernel/formats/documents.ts";
import { CORE_MOD } from "../../../kernel/formats/names.ts";
import type { ParsedFile } from "../documents/parse.ts";
import { quote } from "../documents/quote.ts";
import type { Place } from "./place.ts";
import type { Report } from "./report.ts";
import { type View, viewOf } from "./view.ts";

export interface ModContent {
  manifest: ParsedFile<ModManifest>;
  /** Parsed, with their shapes not yet checked. */
  documents: ParsedFile[];
  /** Every other path in the package. */
  assets: ReadonlySet<string>;
  /** Undefined if there is no such file. */
  hashOf?(path: string): string | undefined;
  /** Files that have been reported as unreadable. References to what they may hold are not. */
  unreadable?: readonly string[];
  official: boolean;
  /** The core names that it claims and was granted. */
  provides: string[];
}

/** `absent` is an optional mod that is not loaded. `barred` has been reported, here or elsewhere. */
export type Reach = "loaded" | "absent" | "barred";

/** A mod under check, and the namespaces that it may refer to. */
export class ModScope {
  readonly id: string;
  readonly content: ModContent;
  readonly manifest: View<ModManifest>;
  readonly #loaded: ReadonlySet<string>;
  readonly #listed: Set<string>;
  readonly #touches: Set<string>;

  constructor(content: ModContent, loaded: ReadonlySet<string>, report: Report) {
    const { id, depends = {}, optional = {}, touches } = content.manifest.value;
    this.id = id;
    this.content = content;
    this.manifest = viewOf(content.manifest, report);
    this.#loaded = loaded;
    this.#listed = new Set([id, CORE_MOD, ...Object.keys(depends), ...Object.keys(optional)]);
    this.#touches = new Set(touches);
  }

  canSee(namespace: string): boolean {
    return this.#listed.has(namespace);
  }

  /** Reports a use of a namespace that the manifest does not list. */
  reach(view: Place, pointer: string, namespace: string): Reach {
    if (!this.canSee(namespace)) {
      const advice = 'Add it to "depends" or "optional" in mod.json.';
      const fix = view.suggest(namespace, this.#loaded.has(namespace) ? [] : this.#listed, advice);
      view.error(
        pointer,
        "undeclared-dependency",
        `this refers to the mod ${quote(namespace)}, which ${quote(this.id)} does not depend on.${fix}`,
      );
      return "barred";
    }
    if (this.#loaded.has(namespace)) return "loaded";
    return Object.hasOwn(this.manifest.value.optional ?? {}, namespace) ? "absent" : "barred";
  }

  /** A claim counts even if it was not granted, because that has a message of its own. */
  claims(coreName: string): boolean {
    return (
      this.content.provides.includes(coreName) ||
      this.manifest.value.provides?.includes(coreName) === true
    );
  }

  touches(key: string): boolean {
    return this.#touches.has(key) || this.#touches.has(wildcardOver(key));
  }
}

/** `mod:overlay/name#*` for an instance id, and the key itself for any other. */
export function wildcardOver(key: string): string {
  return key.replace(/#.*/, "#*");
}
