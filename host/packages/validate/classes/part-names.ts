import type { ClassDocument } from "../../../../kernel/formats/documents.ts";
import { childPointer } from "../../documents/pointer.ts";
import { quote } from "../../documents/quote.ts";
import type { ResolvedClass } from "./class-table.ts";
import type { Finding } from "./finding.ts";

/** Every place where a class names one of its parts. */
function* partNamesIn(resolved: ClassDocument): Iterable<[pointer: string, name?: string]> {
  const { joints = [], variants = {}, systems, components } = resolved;
  for (const [index, joint] of joints.entries()) {
    for (const end of ["a", "b"] as const) {
      if (joint[end] !== "@world") yield [`/joints/${index}/${end}`, joint[end]];
    }
  }
  for (const [variant, { surf = {} }] of Object.entries(variants)) {
    for (const name of Object.keys(surf)) {
      yield [childPointer(`/variants/${variant}/surf`, name), name];
    }
  }
  yield ["/systems/sail/attach", systems?.sail?.attach];
  yield ["/components/light/part", components?.light?.part];
  for (const [index, { part }] of (components?.seat ?? []).entries()) {
    yield [`/components/seat/${index}/part`, part];
  }
  yield ["/components/vehicle/chassis", components?.vehicle?.chassis];
  for (const [index, { part }] of (components?.vehicle?.wheels ?? []).entries()) {
    yield [`/components/vehicle/wheels/${index}/part`, part];
  }
}

export function* findUnknownParts(resolved: ResolvedClass): Iterable<Finding> {
  const known = resolved.partNames();
  // An abstract class may leave its parts to those that extend it.
  if (!known || (resolved.value.abstract && known.length === 0)) return;
  for (const [pointer, name] of partNamesIn(resolved.value)) {
    if (name === undefined || known.includes(name)) continue;
    yield {
      pointer,
      code: "unknown-part",
      message: `no part ${quote(name)}.`,
      misspelt: [name, known],
    };
  }
}
