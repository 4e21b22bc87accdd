import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { withCommas } from "../../../kernel/formats/figures.ts";

export const MAX_ACROSS_M = 20_000;
export const MAX_BUILDINGS = 10_000;
/** Of one polygon, its holes included, or of one line. The registry holds no more. */
export const MAX_CORNERS = 4096;
/** Windows, sleepers, dashes, trees and colliders, which grow with size and not with the file. */
export const MAX_DETAILS = 400_000;
export const MAX_HEIGHT_M = 1000;

export function tooLarge(file: string, cause: string): InputError {
  return new InputError([fileError(file, "map-too-large", `${cause} Export a smaller area.`)]);
}

export function overLimit(file: string, count: number, what: string, limit: number): InputError {
  const [found, most] = [Math.ceil(count), limit].map(withCommas);
  return tooLarge(file, `the map has ${found} ${what}, and the limit is ${most}.`);
}
