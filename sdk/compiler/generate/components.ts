import { camelIdentifier, docComment, indented, KEYWORDS, NameScope } from "./identifiers.ts";
import type { RecordPlan, ValuePlan } from "./plan.ts";
import { bindingsOf, enumsOf, handleOf, loadCode, storeCode, typeOf } from "./values.ts";

function accessorsOf(record: RecordPlan, value: ValuePlan, name: string): string[] {
  const column = `changetype<Entity>(this), ${handleOf(record, value)}`;
  return [
    "",
    ...docComment(value.spec.description),
    `get ${name}(): ${typeOf(value)} {`,
    `  const at = $.getValue(${column}, ${value.bytes});`,
    `  return ${loadCode(value)};`,
    "}",
    `set ${name}(value: ${typeOf(value)}) {`,
    `  const at = $.Scratch.allocate(${value.bytes});`,
    ...indented(storeCode(value, "at", "value")),
    `  $.setValue(${column}, at, ${value.bytes});`,
    "}",
  ];
}

/** The class for one entity's component, as in `Gull.of(entity).energy`. */
export function componentCode(record: RecordPlan): string[] {
  const { className: self, values } = record;
  const names = new NameScope(KEYWORDS);
  const global = [
    "/** The world entity's. */",
    `@inline static get world(): ${self} { return ${self}.of(Entity.WORLD); }`,
  ];
  const members = [
    "/** An entity that lacks the component, or has gone, reads as the defaults. */",
    `@inline static of(entity: Entity): ${self} { return changetype<${self}>(entity); }`,
    ...(record.isGlobal ? global : []),
    `static isOn(entity: Entity): bool { return $.entitiesHas(entity.id, ${self}$); }`,
    "/** Adds it with its defaults, unless the entity has it. */",
    `static addTo(entity: Entity): ${self} {`,
    `  $.entitiesAdd(entity.id, ${self}$);`,
    `  return ${self}.of(entity);`,
    "}",
    `static removeFrom(entity: Entity): void { $.entitiesRemove(entity.id, ${self}$); }`,
    ...values.flatMap((value) => {
      const name = names.claim(value.name, camelIdentifier(`${self} ${value.name}`));
      return accessorsOf(record, value, name);
    }),
  ];
  return [
    ...enumsOf(record),
    ...bindingsOf(record, "Component"),
    ...docComment(record.description),
    `@unmanaged export class ${self} {`,
    ...indented(members),
    "}",
  ];
}
