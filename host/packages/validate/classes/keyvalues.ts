import type { KeyvalueSpec } from "../../../../kernel/formats/documents.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";
import { checkValue } from "../param-values.ts";
import { reversedBounds, type SpecProblem } from "../vocabulary.ts";

/** The first thing wrong with a keyvalue's declaration, apart from its default. */
export function problemOfKeyvalue(spec: KeyvalueSpec): SpecProblem | undefined {
  const { type, array, min, max, minItems = 0, maxItems = minItems } = spec;
  if (type === "void") {
    return [
      "/type",
      "invalid-value",
      'a keyvalue cannot be "void". Give it a type that holds something.',
    ];
  }
  const bound = (["min", "max"] as const).find((key) => spec[key] !== undefined);
  if (bound && type !== "int" && type !== "float") {
    return [
      `/${bound}`,
      "inapplicable-key",
      `"${bound}" applies only to "int" and "float". Remove it.`,
    ];
  }
  const count = (["minItems", "maxItems"] as const).find((key) => spec[key] !== undefined);
  if (count && !array) {
    return [
      `/${count}`,
      "inapplicable-key",
      `"${count}" applies only to a list. Add "array": true.`,
    ];
  }
  if (minItems > maxItems) {
    return ["/minItems", "invalid-value", '"minItems" is above "maxItems". Swap them.'];
  }
  return min !== undefined && max !== undefined && min > max
    ? ["/min", ...reversedBounds(min, max)]
    : undefined;
}

export function checkKeyvalues(definition: Definition<"class">, definitions: Definitions): void {
  const site = { view: definition, mod: definition.mod, definitions };
  for (const [name, spec, pointer] of definition.entries("keyvalues")) {
    const problem = problemOfKeyvalue(spec);
    if (name === "build") {
      definition.error(
        pointer,
        "invalid-key",
        '"build" is reserved for a placed vehicle\'s upgrades. Choose another name.',
      );
    } else if (problem) definition.error(pointer + problem[0], problem[1], problem[2]);
    else if (spec.default !== undefined) checkValue(site, `${pointer}/default`, spec, spec.default);
  }
}
