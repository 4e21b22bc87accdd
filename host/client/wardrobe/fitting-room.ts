// What the wardrobe's fields share.
import type { Look } from "../../looks/look.ts";
import type { Garments } from "../render/people/garments.ts";
import { dropdown } from "../ui/dom.ts";

export interface FittingRoom {
  readonly garments: Garments;
  /** As the browser keeps it, with whatever this world does not have. */
  look: Look;
  /** Shows it in the preview alone. */
  tryOn(look: Look): void;
  wear(look: Look): void;
}

/** `core:wear/flat-cap` is "Flat cap", and `acme:wear/fez` is "Fez (acme)". */
export function titleOf(id: string): string {
  const words = (id.split("/").at(-1) ?? id).replace(/(?<=\w{3})[-_]/g, " ");
  const mod = /^(?!core:)(.+):/.exec(id)?.[1];
  return words[0].toUpperCase() + words.slice(1) + (mod ? ` (${mod})` : "");
}

/** With `none`, it also offers nothing, under that name. */
export function chooser(
  label: string,
  ids: readonly string[],
  { chosen, none }: { chosen: string | undefined; none?: string | false },
  onChange: (id: string | undefined) => void,
): HTMLSelectElement {
  const options = ids.map((id) => [id, titleOf(id)] as const);
  if (none) options.unshift(["", none]);
  return dropdown(label, options, chosen, (id) => onChange(id || undefined));
}
