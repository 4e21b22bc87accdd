// A chip for each of an item's tints, which opens the palette.
import { Color } from "three";
import { TINT_NAMES, tintColour } from "../../looks/palette.ts";
import type { Wear } from "../../looks/wardrobe.ts";
import type { Garments } from "../render/people/garments.ts";
import { button, el, fill } from "../ui/dom.ts";

function nearestTint(colour: Color): number {
  const gaps = TINT_NAMES.map((_, index) => {
    const { r, g, b } = new Color(tintColour(index));
    return Math.hypot(r - colour.r, g - colour.g, b - colour.b);
  });
  return gaps.indexOf(Math.min(...gaps));
}

function paint(chip: HTMLElement, tint: number): void {
  chip.style.background = new Color(tintColour(tint)).getStyle();
}

function chipOf(label: string, tint: number, onClick: () => void): HTMLButtonElement {
  const chip = Object.assign(button("tint", onClick), { ariaLabel: label, title: label });
  paint(chip, tint);
  return chip;
}

export function tintFields(
  label: string,
  wear: Wear,
  garments: Garments,
  chosen: number[],
  onChange: (tints: number[]) => void,
): HTMLElement[] {
  const dyes = garments.swatchesOf(wear, 0).map(({ dye }) => dye);
  // A list of tints has no gaps, so those that have not been chosen start as near to the model's as they can.
  const tints = Array.from({ length: wear.tints ?? 0 }, (_, channel) => {
    const own = dyes.find(({ takes }) => takes === channel)?.colour ?? new Color();
    return chosen[channel] ?? nearestTint(own);
  });
  const palette = el("div", "palette");
  const chips = tints.map((tint, channel) => {
    const pick = (picked: number): void => {
      tints[channel] = picked;
      paint(chip, picked);
      onChange([...tints]);
    };
    const chip = chipOf(`${label} colour ${channel + 1}`, tint, () => {
      const isOpening = chip.ariaExpanded !== "true";
      for (const other of chips) other.ariaExpanded = String(isOpening && other === chip);
      const offered = isOpening ? TINT_NAMES : [];
      fill(palette, ...offered.map((name, index) => chipOf(name, index, () => pick(index))));
    });
    return chip;
  });
  return [...chips, palette];
}
