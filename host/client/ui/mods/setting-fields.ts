import type { SettingSpec, SettingValue } from "../../../../kernel/formats/documents.ts";
import { dropdown, el, field, quoted, toggle } from "../dom.ts";

const MAX_TEXT_LENGTH = 1024;

type Change = (value: SettingValue) => void;

/** `flockSize` as "Flock size". */
export function labelOf(name: string): string {
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words[0].toUpperCase() + words.slice(1);
}

export function boundsOf({ min, max }: Pick<SettingSpec, "min" | "max">): string {
  if (min !== undefined && max !== undefined) return `${min} to ${max}`;
  if (min !== undefined) return `${min} or more`;
  return max === undefined ? "" : `up to ${max}`;
}

function inputFor(
  label: string,
  spec: SettingSpec,
  value: SettingValue,
  change: Change,
): HTMLElement {
  if (spec.type === "bool") return toggle(label, value === true, change);
  if (spec.values) {
    const options = spec.values.map((one) => [one, one] as const);
    return dropdown(label, options, value, change);
  }
  const input = field(spec.type === "string" ? "text" : "number", label);
  input.value = String(value);
  input.maxLength = MAX_TEXT_LENGTH;
  input.step = spec.type === "int" ? "1" : "any";
  if (spec.min !== undefined) input.min = String(spec.min);
  if (spec.max !== undefined) input.max = String(spec.max);
  // The loader judges a value, so that the reason is the same here as on the command line.
  for (const event of ["input", "change"]) {
    input.addEventListener(event, () =>
      change(Number.isFinite(input.valueAsNumber) ? input.valueAsNumber : input.value),
    );
  }
  return input;
}

export function settingRow(
  name: string,
  spec: SettingSpec,
  value: SettingValue,
  change: Change,
): HTMLElement {
  const label = labelOf(name);
  const hint = el(
    "small",
    "muted",
    spec.description && quoted(spec.description),
    boundsOf(spec) && ` (${boundsOf(spec)})`,
  );
  return el("label", "setting", el("span", "", label, hint), inputFor(label, spec, value, change));
}
