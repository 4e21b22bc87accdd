import { _, Ajv2020, type KeywordCxt, Name, stringify } from "ajv/dist/2020.js";
import { strConcat } from "ajv/dist/compile/codegen/index.js";
import standalone from "ajv/dist/standalone/index.js";
import { SCHEMAS } from "../../../kernel/formats/schemas/index.ts";
import { jsonText } from "../../packages/files/text.ts";
import { writeGenerated } from "../write-file.ts";

type Schema = Record<string, unknown>;

/** The keywords that say, in a message, what a value must be. */
const TELLING = [
  "description",
  "expected",
  "type",
  "const",
  "enum",
  "minimum",
  "exclusiveMinimum",
  "maximum",
];

/** Rebuilds a schema from its leaves up. `change` is told the keyword that holds each subschema. */
function rewrite(
  schema: Schema,
  change: (one: Schema, under: string) => Schema,
  under = "",
): Schema {
  const copy = { ...schema };
  for (const keyword of ["items", "additionalProperties", "propertyNames", "then", "else"]) {
    const child = copy[keyword];
    if (typeof child === "object") copy[keyword] = rewrite(child as Schema, change, keyword);
  }
  if (Array.isArray(copy.allOf)) {
    copy.allOf = copy.allOf.map((one) => rewrite(one, change, "allOf"));
  }
  if (copy.properties) {
    const properties = Object.entries(copy.properties as Record<string, Schema>);
    copy.properties = Object.fromEntries(
      properties.map(([key, one]) => [key, rewrite(one, change, "properties")]),
    );
  }
  return change(copy, under);
}

function published(kind: string, schema: Schema): Schema {
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: `Modyard ${kind}`,
    ...rewrite(schema, ({ expected, retired, mark, ...standard }) => standard),
  };
}

/**
 * Notes beside `required` what each of those keys takes and means, for the message that one is
 * missing. By then the keys' own schemas are out of reach, behind references.
 */
function withWanted(schema: Schema): Schema {
  const { required = [], properties = {} } = schema as {
    required?: string[];
    properties?: Record<string, Schema>;
  };
  const wanted = required
    .filter((key) => key in properties)
    .map((key) => [key, Object.fromEntries(TELLING.map((name) => [name, properties[key][name]]))]);
  return wanted.length > 0 ? { ...schema, wanted: Object.fromEntries(wanted) } : schema;
}

/** All kinds in one schema, in which equal subschemas share a definition and so a function. */
function combined(schemas: Record<string, Schema>): Schema {
  const names = new Map<string, string>();
  const $defs: Schema = {};
  const share = ({ description, ...schema }: Schema, under: string): Schema => {
    // ajv must see these in place: to tell repeated strings apart, and to name a faulty key.
    const staysInPlace =
      under === "propertyNames" || (under === "items" && schema.type === "string");
    if (under === "" || staysInPlace || Object.keys(schema).length < 2) return schema;
    const json = JSON.stringify(schema);
    const name = names.get(json) ?? `shared${names.size}`;
    names.set(json, name);
    $defs[name] = schema;
    return { $ref: `#/$defs/${name}` };
  };
  for (const [kind, schema] of Object.entries(schemas)) {
    $defs[kind] = rewrite(rewrite(schema, withWanted), share);
  }
  return { $id: "kinds", $defs };
}

function reportMarked({ gen, data, schema, it }: KeywordCxt): void {
  const pointer = strConcat(new Name("instancePath"), it.errorPath);
  gen.code(_`this.marked(${pointer}, ${data}, ${stringify(schema)})`);
}

function validatorSource(schemas: Record<string, Schema>): string {
  const ajv = new Ajv2020({
    code: { source: true, esm: true, lines: true },
    allErrors: true,
    verbose: true,
    messages: false,
    passContext: true,
    inlineRefs: false,
    strictTypes: false,
    // Lengths count UTF-16 units, which spares the validators an import from ajv.
    unicode: false,
    logger: false,
    keywords: ["expected", "retired", "wanted", { keyword: "mark", code: reportMarked }],
    schemas: [combined(schemas)],
  });
  const kinds = Object.keys(schemas);
  const exported = Object.fromEntries(kinds.map((kind, n) => [`kind${n}`, `kinds#/$defs/${kind}`]));
  const code = standalone
    .default(ajv, exported)
    // ajv has no option to stop after some errors, and a large file can hold millions.
    .replaceAll(/errors\+\+;|errors = vErrors\.length;/g, "$&this.failed(vErrors);")
    .replaceAll("export const", "const");
  const table = kinds.map((kind, n) => `"${kind}": kind${n}`).join(", ");
  return [
    "// @ts-nocheck",
    'import type { Validators } from "../validator.ts";',
    code,
    `export const validators: Validators = { ${table} };`,
  ].join("\n");
}

export default function generateSchemas(): void {
  const schemas: Record<string, Schema> = JSON.parse(JSON.stringify(SCHEMAS));
  for (const [kind, schema] of Object.entries(schemas)) {
    writeGenerated(`sdk/generated/schemas/${kind}.json`, jsonText(published(kind, schema)));
  }
  writeGenerated("host/packages/documents/generated/validators.ts", validatorSource(schemas));
}
