import type { SettingSpec } from "../../../kernel/formats/documents.ts";
import { vocabularyName } from "../../../kernel/formats/names.ts";
import { componentCode } from "./components.ts";
import { eventCode } from "./events.ts";
import {
  camelIdentifier,
  docComment,
  indented,
  KEYWORDS,
  localName,
  NameScope,
} from "./identifiers.ts";
import type { CodePlan } from "./plan.ts";
import { queryCode } from "./queries.ts";
import { lazy } from "./values.ts";

export const GENERATED_FILE = "assembly/generated.ts";

const HEADER = [
  "// Written by `modyard build` from this mod's documents. Do not edit.",
  "// @ts-nocheck",
  'import { Entity, EntityClass, Field, Quat, Vec3 } from "modyard/sdk";',
  'import * as sdk from "modyard/sdk";',
  'import * as $ from "modyard/sdk/internal";',
];

interface Constant {
  /** In order of preference. */
  names: string[];
  description?: string;
  type: string;
  value: string;
}

function constantsCode(className: string, description: string, constants: Constant[]): string[] {
  const names = new NameScope(KEYWORDS);
  const members = constants.flatMap((constant) => [
    ...docComment(constant.description),
    lazy(
      `static readonly ${names.claim(...constant.names)}: ${constant.type} = ${constant.value};`,
    ),
  ]);
  return [
    ...docComment(description),
    `export abstract class ${className} {`,
    ...indented(members),
    "}",
  ];
}

function idConstants(ids: string[], type: string, bind = "bindDocument"): Constant[] {
  return ids.map((id) => idConstant(id, type, bind));
}

function idConstant(id: string, type: string, bind: string): Constant {
  const path = localName(id);
  return {
    names: [path.slice(path.indexOf("/") + 1), path, id].map(camelIdentifier),
    description: id,
    type,
    value: `changetype<${type}>($.${bind}("${id}"))`,
  };
}

function fieldConstant(document: CodePlan["fields"][number]): Constant {
  const name = vocabularyName(document);
  return {
    names: [localName(name), name].map(camelIdentifier),
    description: document.description,
    type: "Field",
    value: `Field.bound($.bindField("${name}"), ${document.cellM})`,
  };
}

function settingConstant([name, { type, description }]: [string, SettingSpec]): Constant {
  const readers = {
    bool: { type: "bool", value: `$.flagSetting("${name}")` },
    int: { type: "i32", value: `$.numberSetting("${name}") as i32` },
    float: { type: "f32", value: `$.numberSetting("${name}") as f32` },
    string: { type: "string", value: `$.textSetting("${name}")` },
  };
  return { names: [name, `${name}Setting`], description, ...readers[type] };
}

/** The text of a mod's `assembly/generated.ts`. */
export function accessorsText(plan: CodePlan, modId: string): string {
  const settings = Object.entries(plan.settings).map(settingConstant);
  const sections = [
    HEADER,
    constantsCode("Settings", "As the world chose them.", settings),
    constantsCode(
      "Classes",
      "What this mod can spawn.",
      idConstants(plan.classIds, "EntityClass", "bindClass"),
    ),
    constantsCode("Sounds", "What it can play.", idConstants(plan.effectIds.sound, "sdk.Sound")),
    constantsCode("Particles", "Its bursts.", idConstants(plan.effectIds.particle, "sdk.Particle")),
    constantsCode("Decals", "Its marks.", idConstants(plan.effectIds.decal, "sdk.Decal")),
    constantsCode("Fields", "Its own, and those its systems use.", plan.fields.map(fieldConstant)),
    ...plan.components.map(componentCode),
    ...plan.events.map(eventCode),
    ...plan.queries.map((query) => queryCode(query, modId)),
  ];
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
