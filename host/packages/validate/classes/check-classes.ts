import { keysOf, valueAt } from "../../documents/pointer.ts";
import { quoteList } from "../../documents/quote.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";
import { checkIoNames } from "../vocabulary.ts";
import { checkAncestry } from "./ancestry.ts";
import { checkBody, checkLods, findMeshlessColliders } from "./bodies.ts";
import { findCharacterFaults } from "./characters.ts";
import type { ClassTable, ResolvedClass } from "./class-table.ts";
import { checkComponentValues } from "./component-values.ts";
import type { Finding } from "./finding.ts";
import { checkKeyvalues } from "./keyvalues.ts";
import { findUnknownParts } from "./part-names.ts";
import { findVehicleFaults } from "./vehicles.ts";

type Class = Definition<"class">;

function findingsIn(resolved: ResolvedClass | undefined, definitions: Definitions): Finding[] {
  if (!resolved) return [];
  return [
    ...findUnknownParts(resolved),
    ...findMeshlessColliders(resolved),
    ...findVehicleFaults(resolved, definitions),
    ...findCharacterFaults(resolved, definitions),
  ];
}

function reportFinding(
  definition: Class,
  { pointer, code, message, severity, misspelt }: Finding,
): void {
  const [word, known] = misspelt ?? [];
  const advice = known?.length ? `Use ${quoteList(known)}.` : "Add it.";
  const text = message + (word && known ? definition.suggest(word, known, advice) : "");
  const isOwn = valueAt(definition.value, pointer) !== undefined;
  const [at, said] = isOwn
    ? [pointer, text]
    : ["/extends", `in the inherited "${keysOf(pointer).join(".")}": ${text}`];
  if (severity === "warning") definition.warn(at, code, said);
  else definition.error(at, code, said);
}

/** Rules that span keys. What is already wrong in a parent is reported there alone. */
function checkResolved(definition: Class, definitions: Definitions, classes: ClassTable): void {
  const findings = findingsIn(classes.get(definition.id), definitions);
  if (findings.length === 0) return;
  const keyOf = ({ pointer, message }: Finding): string => `${pointer} ${message}`;
  const parents = (definition.value.extends ?? []).map((id) => classes.get(id));
  const inherited = new Set(
    parents.flatMap((parent) => findingsIn(parent, definitions)).map(keyOf),
  );
  for (const finding of findings) {
    if (!inherited.has(keyOf(finding))) reportFinding(definition, finding);
  }
}

function checkNotYetRun(definition: Class, resolved: ResolvedClass | undefined): void {
  const { components, destructible, joints } = definition.value;
  const warn = (pointer: string, what: string): void =>
    definition.warn(
      pointer,
      "not-yet-run",
      `${what} validated, but not yet run by this version of Modyard.`,
    );
  if (components?.weapon) warn("/components/weapon", "weapons are");
  if (destructible?.mode === "voxel" || destructible?.mode === "prefractured") {
    warn("/destructible/mode", `${destructible.mode} destruction is`);
  }
  const isJointed = joints?.some(({ a, b }) => a !== "@world" && b !== "@world");
  if (isJointed && resolved?.value.components?.body) warn("/joints", "ragdolls are");
}

function checkClass(definition: Class, definitions: Definitions, classes: ClassTable): void {
  const resolved = classes.get(definition.id);
  checkBody(definition, definitions);
  checkComponentValues(definition, definitions);
  checkKeyvalues(definition, definitions);
  checkResolved(definition, definitions, classes);
  checkNotYetRun(definition, resolved);
  const { io, destructible } = definition.value;
  if (io && resolved && classes.hasKnownIo(resolved)) {
    checkIoNames(definition, io, resolved.value.io ?? {});
  }
  if (destructible?.mode === "gibs" && !destructible.gibs?.length) {
    definition.warn(
      "/destructible/mode",
      "no-gibs",
      'there are no "gibs", so breaking leaves nothing. List some, or use the mode "none".',
    );
  } else if (destructible?.mode === "none" && destructible.gibs?.length) {
    definition.warn(
      "/destructible/gibs",
      "inapplicable-key",
      'the mode "none" scatters no gibs. Remove them, or use the mode "gibs".',
    );
  }
}

export function checkClasses(definitions: Definitions, classes: ClassTable): void {
  checkAncestry(definitions, classes);
  for (const definition of definitions.ofKind("class")) {
    checkClass(definition, definitions, classes);
  }
  definitions.ofKind("wear").forEach(checkLods);
}
