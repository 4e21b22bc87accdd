import Type from "typebox";
import { CAPABILITIES, type Capability } from "../capabilities.ts";
import {
  CONTENT_ID,
  INSTANCE_ID,
  MAX_INSTANCE_ID_LENGTH,
  PASCAL_CASE,
  REGISTRY_ID,
  SNAKE_CASE,
} from "../grammar.ts";
import { CONTENT_KINDS } from "../kinds.ts";
import { DESCRIPTORS, type Descriptor } from "../rules.ts";
import {
  annotate,
  choice,
  list,
  matching,
  object,
  optional,
  quantity,
  required,
  set,
  table,
  text,
  wholeNumber,
} from "./building-blocks.ts";
import { fileHeader, prose } from "./envelope.ts";
import { camelName, hash, modId } from "./identifiers.ts";

const NUMBER = "(?:0|[1-9][0-9]{0,14})";
const LABELS = "[0-9A-Za-z-]+(?:\\.[0-9A-Za-z-]+)*";

export const version = matching(
  `${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-${LABELS})?(?:\\+${LABELS})?`,
  'a version like "1.0.0"',
);

const versionRange = annotate(text(256), { expected: 'a version range like "^1.0.0" or "*"' });

export const capabilities = set(
  choice(Object.keys(CAPABILITIES) as Capability[], {
    retired: {
      "net.none": "Remove it: no mod can reach the network, so there is nothing to deny.",
      "io.fire": 'Use "io.fire:own" or "io.fire:leased".',
    },
  }),
);

const level = optional(wholeNumber(0, 3), "From 0 (none) to 3 (strong).");

export const descriptors = object(
  Object.fromEntries(DESCRIPTORS.map((name) => [name, level])) as Record<Descriptor, typeof level>,
);

export const settingValue = Type.Unsafe<boolean | number | string>({
  type: ["boolean", "number", "string"],
  maxLength: 1024,
  expected: "true, false, a number or text of at most 1,024 characters",
});

export const settingSpec = object({
  type: required(choice(["bool", "int", "float", "string"]), "What the setting holds."),
  default: required(settingValue, "Its value unless the world sets one."),
  min: optional(quantity, "For int and float."),
  max: optional(quantity, "For int and float."),
  values: optional(set(text(), { minItems: 1, maxItems: 256 }), "The strings allowed."),
  description: optional(prose, "Shown to players."),
});

const touched = matching(
  `${INSTANCE_ID}|(?:${CONTENT_ID}|gen)#\\*|${REGISTRY_ID}`,
  'a registry id, an instance id, "mod:overlay/name#*" or "terrain"',
  MAX_INSTANCE_ID_LENGTH,
);

const contentRow = object({
  path: required(text(1024), "Relative to the mod's folder, with forward slashes."),
  kind: required(
    choice([...CONTENT_KINDS, "asset", "script"]),
    "The document's kind, or a file's.",
  ),
  hash: required(hash, "Of the file's exact bytes."),
});

const wasm = object({
  module: optional(text(256), "A prebuilt module's path. Leave it out to build assembly/index.ts."),
  hash: optional(hash, "Of the module. Written by `modyard pack`."),
  caps: required(capabilities, "What the code may do. Players read this before loading it."),
  fuelPerTick: required(wholeNumber(1), "Fuel that all its systems share in a tick."),
  memMB: required(wholeNumber(1), "The most memory it may grow to."),
  spawnMax: optional(wholeNumber(0), "The most live entities that its code may have spawned."),
  storageKB: optional(wholeNumber(0), "The most storage it may keep in a save."),
});

const bareName = matching(`${SNAKE_CASE}|${PASCAL_CASE}`, 'a bare core name like "powered"');

export const mod = object({
  ...fileHeader("mod"),
  id: required(modId, "The namespace of every id that the mod defines."),
  version: required(version, "A semantic version."),
  title: required(text(), "Shown to players."),
  description: optional(prose, "Shown to players."),
  authors: required(list(text(), { minItems: 1, maxItems: 100 }), "Who made it."),
  license: required(text(), 'An SPDX expression, such as "MIT".'),
  engine: required(versionRange, "The engine versions that it works with."),
  depends: optional(table(modId, versionRange), "Mods that it needs, with version ranges."),
  optional: optional(table(modId, versionRange), "Mods that it uses if they are loaded."),
  conflicts: optional(table(modId, versionRange), "Mods that it cannot be loaded with."),
  loadAfter: optional(set(modId), "Mods that come first if they are loaded."),
  role: required(choice(["always", "gamemode"]), "A gamemode is active only while it is played."),
  instances: optional(
    choice(["fresh", "inherit"]),
    "With inherit, a private instance starts with a copy of its world components, fields and storage.",
  ),
  content: optional(list(contentRow), "Every file in the package. Written by `modyard pack`."),
  touches: optional(set(touched), "What its overlays change that it does not own."),
  descriptors: optional(descriptors, "What it adds to a world's rating."),
  provides: optional(
    set(bareName, { maxItems: 256 }),
    "Core components, fields and events that it gives behaviour.",
  ),
  settings: optional(
    table(camelName, settingSpec, { maxProperties: 256 }),
    "What a world may set.",
  ),
  wasm: optional(wasm, "Its code, and what that code asks for."),
});
