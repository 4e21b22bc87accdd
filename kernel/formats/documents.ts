// The type of every document kind. Code that runs a world imports types from here only.
import type { Static } from "typebox";
import type { registryAlias, registryEntry } from "./schemas/base.ts";
import type { body, outfit } from "./schemas/characters.ts";
import type { joint, keyvalue, part } from "./schemas/class.ts";
import type { SCHEMAS } from "./schemas/index.ts";
import type { connection, io, paramType } from "./schemas/io.ts";
import type { settingSpec, settingValue } from "./schemas/mod.ts";
import type { location, overlayEntry, resetPolicy } from "./schemas/overlay.ts";
import type { querySpec } from "./schemas/system.ts";
import type { vehicle, vehicleBuild } from "./schemas/vehicle.ts";
import type { valueSpec } from "./schemas/vocabulary.ts";
import type { rules } from "./schemas/world.ts";

export type { ContentKind } from "./kinds.ts";

type Documents = { [K in keyof typeof SCHEMAS]: Static<(typeof SCHEMAS)[K]> };

export type Kind = keyof Documents;
export type DocumentOf<K extends Kind> = Documents[K];

export type WorldDocument = DocumentOf<"world">;
export type Rules = Static<typeof rules>;
export type Lockfile = DocumentOf<"lock">;

export type ModManifest = DocumentOf<"mod">;
export type SettingSpec = Static<typeof settingSpec>;
export type SettingValue = Static<typeof settingValue>;

export type ComponentDocument = DocumentOf<"component">;
export type FieldDocument = DocumentOf<"field">;
export type EventDocument = DocumentOf<"event">;
export type ValueSpec = Static<typeof valueSpec>;
export type SystemDocument = DocumentOf<"system">;
export type QuerySpec = Static<typeof querySpec>;

export type ClassDocument = DocumentOf<"class">;
export type Part = Static<typeof part>;
export type Joint = Static<typeof joint>;
export type KeyvalueSpec = Static<typeof keyvalue>;
export type IoDeclaration = Static<typeof io>;
export type ParamType = Static<typeof paramType>;

export type OverlayDocument = DocumentOf<"overlay">;
export type OverlayEntry = Static<typeof overlayEntry>;
export type EntryOf<Op extends OverlayEntry["op"]> = Extract<OverlayEntry, { op: Op }>;
export type Location = Static<typeof location>;
export type Connection = Static<typeof connection>;
export type ResetPolicy = Static<typeof resetPolicy>;

export type BaseDocument = DocumentOf<"base">;
export type RegistryEntry = Static<typeof registryEntry>;
export type RegistryAlias = Static<typeof registryAlias>;
export type QuarantineDocument = DocumentOf<"quarantine">;

export type PhysmatDocument = DocumentOf<"physmat">;
export type SurfmatDocument = DocumentOf<"surfmat">;
export type VehicleComponent = Static<typeof vehicle>;
export type VehicleBuild = Static<typeof vehicleBuild>;
export type BodyComponent = Static<typeof body>;
export type OutfitComponent = Static<typeof outfit>;
export type MissionDocument = DocumentOf<"mission">;
