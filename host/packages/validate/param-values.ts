// Values for keyvalues and I/O parameters.
import type { ContentKind, KeyvalueSpec } from "../../../kernel/formats/documents.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";
import { isParam, MAX_KEYVALUE_ITEMS, PARAM_DESCRIPTIONS } from "../../../kernel/formats/params.ts";
import { describeValue } from "../../../kernel/formats/values.ts";
import { quote } from "../documents/quote.ts";
import { labelOf } from "../documents/shape-messages.ts";
import type { Definitions } from "./documents/definitions.ts";
import type { ModScope } from "./mod-scope.ts";
import type { Place } from "./place.ts";

export interface ValueSite {
  view: Place;
  mod: ModScope;
  definitions: Definitions;
  /** The kind of document that an id must name. */
  kind?: ContentKind;
}

function checkScalar(site: ValueSite, pointer: string, spec: KeyvalueSpec, value: unknown): void {
  const { view, mod, definitions, kind } = site;
  const { type, min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = spec;
  const isOutside = typeof value === "number" && (value < min || value > max);
  if (isOutside || !isParam(type, value)) {
    const expected =
      type === "int" || type === "float"
        ? describeValue({ type, min: spec.min, max: spec.max })
        : PARAM_DESCRIPTIONS[type];
    view.error(
      pointer,
      "invalid-value",
      `${labelOf(pointer)} must be ${expected}, not ${quote(value)}.`,
    );
  } else if (type === "id") {
    definitions.follow(mod, view, pointer, value as string, kind);
  }
}

export function checkValue(
  site: ValueSite,
  pointer: string,
  spec: KeyvalueSpec,
  value: unknown,
): void {
  if (!spec.array) {
    checkScalar(site, pointer, spec, value);
    return;
  }
  const { minItems = 0, maxItems = MAX_KEYVALUE_ITEMS } = spec;
  if (Array.isArray(value) && value.length >= minItems && value.length <= maxItems) {
    for (const [index, item] of value.entries()) {
      checkScalar(site, `${pointer}/${index}`, spec, item);
    }
    return;
  }
  const count = minItems === maxItems ? minItems : `${minItems} to ${withCommas(maxItems)}`;
  const expected = Array.isArray(value) ? `a list of ${count} items` : "a list in [ ]";
  site.view.error(
    pointer,
    "invalid-value",
    `${labelOf(pointer)} must be ${expected}, not ${quote(value)}.`,
  );
}
