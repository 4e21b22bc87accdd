// Boxes to type a number, three numbers or text into, which know their bounds.
import type { KeyvalueSpec } from "../../../../kernel/formats/documents.ts";
import { MAX_PARAM_LENGTH } from "../../../../kernel/formats/params.ts";
import type { IoValue } from "../../../../kernel/io/values.ts";
import { el, field, quoted } from "../../ui/dom.ts";

export interface TypedField {
  element: HTMLElement;
  /** Undefined if it does not fit, and the browser then says why. Null if it may be empty, and is. */
  read(): IoValue | undefined;
}

type Spec = Pick<KeyvalueSpec, "type" | "min" | "max" | "unit">;

function box(
  label: string,
  { type, min, max }: Spec,
  value: unknown,
  mayBeEmpty: boolean,
): HTMLInputElement {
  const isNumber = type === "int" || type === "float" || type === "vec3";
  const input = field(isNumber ? "number" : "text", label);
  input.value = String(value ?? "");
  input.required = !mayBeEmpty && type !== "string";
  input.maxLength = MAX_PARAM_LENGTH;
  input.step = type === "int" ? "1" : "any";
  if (min !== undefined) input.min = String(min);
  if (max !== undefined) input.max = String(max);
  return input;
}

export function typedField(
  label: string,
  spec: Spec,
  value: unknown,
  mayBeEmpty = false,
): TypedField {
  const boxes =
    spec.type === "vec3"
      ? ["x", "y", "z"].map((axis, index) =>
          box(`${label} ${axis}`, spec, Array.isArray(value) ? value[index] : 0, false),
        )
      : [box(label, spec, value, mayBeEmpty)];
  return {
    element: el(
      "span",
      "typed-field",
      ...boxes,
      spec.unit && el("small", "muted", quoted(spec.unit)),
    ),
    read() {
      if (!boxes.every((one) => one.reportValidity())) return undefined;
      if (spec.type === "vec3") return boxes.map(({ valueAsNumber }) => valueAsNumber);
      const [{ value: text, type, valueAsNumber }] = boxes;
      if (text === "" && mayBeEmpty) return null;
      return type === "number" ? valueAsNumber : text;
    },
  };
}

/** Its element, which calls `change` each time that a value that fits is entered. */
export function committing(
  { element, read }: TypedField,
  change: (value: IoValue) => void,
): HTMLElement {
  element.addEventListener("change", () => {
    const value = read();
    if (value !== undefined) change(value);
  });
  return element;
}
