// The values that a class gives its components, checked against the components' fields.
import { isStructured } from "../../../../kernel/formats/structured-components.ts";
import { describeValue, encodeValue, layoutOf } from "../../../../kernel/formats/values.ts";
import { childPointer, own } from "../../documents/pointer.ts";
import { quote, quoteList } from "../../documents/quote.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";
import { problemOfSpec } from "../vocabulary.ts";

function checkFields(
  carrier: Definition<"class">,
  at: string,
  values: object,
  component: Definition<"component">,
): void {
  const { fields = {} } = component.value;
  for (const [name, value] of Object.entries(values)) {
    const pointer = childPointer(at, name);
    const spec = own(fields, name);
    if (!spec) {
      const known = Object.keys(fields);
      const advice =
        known.length > 0 ? `Its fields are ${quoteList(known, "and")}.` : "It has none.";
      const fix = carrier.suggest(name, known, advice);
      carrier.error(pointer, "unknown-key", `this component has no field ${quote(name)}.${fix}`);
    } else if (spec.type === "entity") {
      carrier.error(
        pointer,
        "inapplicable-key",
        `${quote(name)} holds an entity, which only code can set. Remove it.`,
      );
    } else if (!problemOfSpec(spec) && !encodeValue(layoutOf(spec), value)) {
      const fix = typeof value === "string" ? carrier.suggest(value, spec.values ?? []) : "";
      carrier.error(
        pointer,
        "invalid-value",
        `${quote(name)} must be ${describeValue(spec)}, not ${quote(value)}.${fix}`,
      );
    }
  }
}

export function checkComponentValues(carrier: Definition<"class">, definitions: Definitions): void {
  for (const [name, values, pointer] of carrier.entries("components")) {
    if (isStructured(name)) continue;
    const component = definitions.followName(carrier.mod, carrier, pointer, name, "component");
    if (component?.isSound("/fields")) checkFields(carrier, pointer, values as object, component);
  }
}
