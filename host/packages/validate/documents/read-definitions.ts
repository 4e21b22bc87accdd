// Checks each document's kind, shape and id, and gathers them all.
import {
  CONTENT_KINDS,
  type ContentKind,
  ID_TYPES,
  isContentKind,
} from "../../../../kernel/formats/kinds.ts";
import { byCodeUnit, namespaceOf } from "../../../../kernel/formats/names.ts";
import { inspectShape } from "../../documents/check-shape.ts";
import type { ParsedFile } from "../../documents/parse.ts";
import { valueAt } from "../../documents/pointer.ts";
import { quote } from "../../documents/quote.ts";
import { Flaws } from "../flaws.ts";
import type { ModScope } from "../mod-scope.ts";
import type { Report } from "../report.ts";
import { viewOf } from "../view.ts";
import { Definition } from "./definition.ts";
import { Definitions } from "./definitions.ts";

const KIND_OF_TYPE = new Map<string, string>(
  Object.entries(ID_TYPES).map(([kind, type]) => [type, kind]),
);

const DIALOGUE_KINDS = ["concept", "criterion", "rule", "response", "line", "release"];

function reportKind(source: ParsedFile, kind: unknown, report: Report): void {
  const view = viewOf(source, report);
  const advice = 'Name what the file is, such as "class", "overlay" or "system".';
  if (kind === undefined) {
    view.error("", "missing-key", `the document has no "kind". ${advice}`);
    return;
  }
  const word = typeof kind === "string" ? kind : "";
  const meant = KIND_OF_TYPE.get(word);
  const fix = meant ? ` Did you mean "${meant}"?` : view.suggest(word, CONTENT_KINDS, advice);
  view.error(
    "/kind",
    "unknown-kind",
    `a mod cannot hold a document of the kind ${quote(kind)}.${fix}`,
  );
}

function checkClassId(definition: Definition<"class">, id: string): void {
  const [type, ...rest] = id.slice(id.indexOf(":") + 1).split("/");
  const example = quote(`${definition.mod.id}:prop/${rest.join("/") || type}`);
  if (KIND_OF_TYPE.has(type)) {
    definition.error(
      "/id",
      "bad-id",
      `"${type}" is reserved for the ids of ${KIND_OF_TYPE.get(type)} documents. ` +
        `Choose another type, as in ${example}.`,
    );
  } else if (rest.length === 0 && !definition.value.abstract && definition.isSound("/abstract")) {
    definition.error(
      "/id",
      "bad-id",
      `only an abstract class may have an id with no type. Write it like ${example}.`,
    );
  }
}

function register(definition: Definition, definitions: Definitions): void {
  const { mod, file, pointer } = definition;
  const { id } = definition.value;
  definitions.add(definition);
  if (id !== undefined && namespaceOf(id) === mod.id) {
    definitions.name(definition, id);
    if (definition.kind === "class") checkClassId(definition as Definition<"class">, id);
    return;
  }
  suspect(mod, file.source, pointer, definitions);
  if (id === undefined) return;
  const ownId = quote(mod.id + id.slice(id.indexOf(":")));
  definition.error(
    "/id",
    "foreign-id",
    `a mod defines ids only in its own namespace. Write ${ownId}.`,
  );
}

function suspect(
  mod: ModScope,
  source: ParsedFile,
  pointer: string,
  { suspects }: Definitions,
): void {
  const [id, kind] = ["id", "kind"].map((key) => valueAt(source.value, `${pointer}/${key}`));
  if (typeof id === "string" && id.includes(":")) suspects.addNamedLike(mod.id, id);
  else if (isContentKind(kind)) suspects.addAnyOfKind(mod.id, kind);
  else suspects.addNamedLike(mod.id, source.file);
}

/** Makes a definition of each entry, and hands each the references that lie inside it. */
function unpack(pack: Definition<"dialogue-pack">, definitions: Definitions): void {
  const { mod, file } = pack;
  const entries = pack.items("entries");
  if (
    !pack.isSound("/entries") &&
    (entries.length === 0 || entries.some((entry) => !entry.isSound("/kind")))
  ) {
    for (const kind of DIALOGUE_KINDS) definitions.suspects.addAnyOfKind(mod.id, kind);
  }
  const members = entries.map(({ pointer, value: { kind } }) => {
    if (kind === undefined) return undefined;
    const member = new Definition<ContentKind>(
      mod,
      kind,
      file,
      pointer,
      valueAt(file.source.value, pointer),
    );
    register(member, definitions);
    return member;
  });
  for (const marked of pack.marked.splice(0)) {
    const member = members[Number(marked.pointer.split("/")[2])];
    member?.marked.push({ ...marked, pointer: marked.pointer.slice(member.pointer.length) });
  }
}

/** Checks a file's shape. It defines nothing until it is registered. */
export function readDefinition<K extends ContentKind>(
  mod: ModScope,
  source: ParsedFile,
  kind: K,
  report: Report,
): Definition<K> {
  const shape = inspectShape(source.value, kind);
  for (const { pointer, code, message } of shape.problems) {
    report.add("error", source, pointer, code, message);
  }
  const file = { source, flaws: new Flaws(shape), report };
  const definition = new Definition(mod, kind, file, "", source.value);
  for (const marked of shape.marked) definition.marked.push(marked);
  return definition;
}

function readFile(
  mod: ModScope,
  source: ParsedFile,
  definitions: Definitions,
  report: Report,
): void {
  const kind = valueAt(source.value, "/kind");
  if (!isContentKind(kind)) {
    reportKind(source, kind, report);
    suspect(mod, source, "", definitions);
    return;
  }
  const definition = readDefinition(mod, source, kind, report);
  register(definition, definitions);
  if (kind === "dialogue-pack") unpack(definition as Definition<"dialogue-pack">, definitions);
}

/** The definitions come in merge order: by mod, then by path. */
export function readDefinitions(mods: readonly ModScope[], report: Report): Definitions {
  const definitions = new Definitions();
  for (const mod of mods) {
    const { documents, unreadable = [] } = mod.content;
    for (const source of documents.toSorted((a, b) => byCodeUnit(a.file, b.file))) {
      readFile(mod, source, definitions, report);
    }
    for (const path of unreadable) definitions.suspects.addNamedLike(mod.id, path);
  }
  return definitions;
}
