// What loading a world produces, and all that the runtime needs to start it.

import type { Capability } from "../../kernel/formats/capabilities.ts";
import type { Rules, SettingValue } from "../../kernel/formats/documents.ts";
import type { ModLimits } from "../../kernel/formats/limits.ts";
import type { Rewards } from "../../kernel/formats/rules.ts";
import type { Catalogue } from "./catalogue/catalogue.ts";
import type { FileSet } from "./files/mod-files.ts";

export interface ModCode {
  /** The module's path, for diagnostics. */
  file: string;
  bytes: Uint8Array;
  /** The text of the file beside the module whose name adds `.map`. */
  sourceMap?: string;
}

export interface ActiveMod {
  id: string;
  version: string;
  official: boolean;
  /** The loaded mods that it lists in `depends` or `optional`. */
  dependencies: string[];
  /** Asked for and, where that is needed, granted. */
  capabilities: Capability[];
  /** The bare `core` names that it claims and was granted. */
  provides: string[];
  limits: ModLimits;
  /** Its manifest's `instances` is `inherit`. */
  inherits?: boolean;
  /** Its manifest's `role` is `gamemode`. */
  isGamemode?: boolean;
  /** The manifest's defaults, with the world's values over them. */
  settings: Map<string, SettingValue>;
  code?: ModCode;
  /** Its files by path. Colliders are read from them; its code never sees them. */
  content?: FileSet;
}

export interface ModSet {
  rules: Rules;
  /** As far as the world sets them. */
  rewards?: Partial<Rewards>;
  /** The id of the base world. */
  base: string;
  /** The one that a new world starts with. */
  gamemode?: string;
  /** In load order, starting with `core`. */
  mods: ActiveMod[];
  catalogue: Catalogue;
}
