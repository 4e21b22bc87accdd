// The type of every document kind. Code that runs a world imports types from here only.

/** One field of a component or event. Keys are camelCase. */
export interface ValueSpec {
  type: "bool" | "int" | "float" | "double" | "vec3" | "quat" | "entity" | "enum" | "string";
  /** Without it: false, the value in bounds nearest zero, identity, none, the first value or "". */
  default?: boolean | number | string | number[];
  /** For int (32 bits), float (32 bits), double and each lane of a vec3. */
  min?: number;
  max?: number;
  /** An enum's 1 to 256 values, camelCase or snake_case; stored as a position, so only append. */
  values?: string[];
  /** A string's size in UTF-8, 1 to 256; required for a string. */
  maxBytes?: number;
  description?: string;
}

export interface ComponentDocument {
  format: 1;
  kind: "component";
  /** `mod:component/snake_case` */
  id: string;
  description?: string;
  /** At most 64, and MAX_RECORD_BYTES in all. */
  fields?: Record<string, ValueSpec>;
  /** What a class that carries it lets the provider do to its entities. */
  allows?: ("force" | "kinematic" | "joint" | "damage" | "io" | "present")[];
  /** The world entity carries it: a mod's durable globals. */
  world?: boolean;
  /** Outside the state hash. Only `post` systems write it, they write nothing else, none reads it. */
  cosmetic?: boolean;
  /** Added to the provider's budget for each other mod's entity whose class carries it; to 1M. */
  fuelPerCarrier?: number;
  /** `core` only: the kernel's own, which no mod may claim in `provides`. */
  reserved?: boolean;
}

export interface FieldDocument {
  format: 1;
  kind: "field";
  /** `mod:field/snake_case` */
  id: string;
  description?: string;
  /** The side of a cell, 0.25 to 1024. */
  cellM: number;
  default?: number;
  min: number;
  max: number;
  /** Without it, only the provider writes. `max` is per mod, cell and tick; `rangeM` to 64. */
  contributions?: { max: number; rangeM: number };
}

export interface EventDocument {
  format: 1;
  kind: "event";
  /** `mod:event/kebab-case`, whose name is `mod:KebabCase`. */
  id: string;
  description?: string;
  fields?: Record<string, ValueSpec>;
  /** Any mod may raise it, not only its provider. */
  open?: boolean;
  /** `core` only: raised by the kernel alone. */
  reserved?: boolean;
}

export interface QuerySpec {
  /** Components that a row must carry; each is in the system's `reads` or `writes`. Not empty. */
  with: string[];
  /** Each is in the system's `reads` or `writes`. */
  without?: string[];
  /** Only the mod's own entities. */
  own?: boolean;
}

export interface SystemDocument {
  format: 1;
  kind: "system";
  id: string;
  description?: string;
  phase: "input" | "environment" | "systems" | "physics" | "post";
  mode: "deterministic" | "authoritative" | "cosmetic";
  after?: string[];
  before?: string[];
  /** 1 to 3600. */
  every?: number;
  reads?: string[];
  /** Writing a component includes reading it; the same holds for a field. */
  writes?: string[];
  fieldsRead?: string[];
  fieldsWritten?: string[];
  eventsIn?: string[];
  eventsOut?: string[];
  /** At most 16, keyed by the PascalCase name of the class that the SDK generates. */
  queries?: Record<string, QuerySpec>;
}

export interface Rules {
  violence: "none" | "slapstick" | "stylised" | "realistic";
  blood: "off" | "stylised" | "realistic";
  gore: boolean;
  weapons: string[];
  pvp: "off" | "opt_in" | "on";
  pedHarm: "none" | "down" | "lethal";
  language: "none" | "mild" | "strong";
}

export type SettingValue = boolean | number | string;

/** An entry of a manifest's `settings`, keyed by a camelCase name. */
export interface SettingSpec {
  type: "bool" | "int" | "float" | "string";
  default: SettingValue;
  min?: number;
  max?: number;
  /** The strings allowed. */
  values?: string[];
  description?: string;
}
