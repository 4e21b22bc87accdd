// How tall a building is and what roof it has, from its tags and its outline.
import { distance, type Point } from "../mesh/frame.ts";
import { edgesOf, extentOf, type Ring } from "../mesh/polygons.ts";
import { MAX_HEIGHT_M } from "./limits.ts";
import { countOf, metresOf } from "./measures.ts";
import { layerOf } from "./roles.ts";
import type { Source } from "./source.ts";
import { measured, type Thing } from "./survey.ts";

const STOREY_M = 3;
const WIDEST_PITCHED_M = 16;
const HEADROOM_M = 4;

const SHEDS = new Set(["garage", "garages", "shed", "hut", "kiosk", "service", "carport"]);
const STOREYS = new Map([
  ["bungalow", 1],
  ["apartments", 4],
  ["office", 4],
  ["church", 3],
]);

export interface Massing {
  /** Above 0 if it is open underneath. */
  footM: number;
  eavesM: number;
  /** The same as the eaves if the roof is flat. */
  ridgeM: number;
  storeys: number;
  /** From -1 at the eaves on one side, through 0 under the ridge, to 1 on the other. */
  across(point: Point): number;
}

/** The ridge runs along the longest wall. */
function spanOf(outline: Ring): { widthM: number; across: Massing["across"] } {
  const [[from, to]] = edgesOf(outline).sort((a, b) => distance(...b) - distance(...a));
  const aside = ([x, z]: Point): number =>
    (x * (to[1] - from[1]) - z * (to[0] - from[0])) / distance(from, to);
  const [low, high] = extentOf(outline, aside);
  return { widthM: high - low, across: (point) => (2 * aside(point) - low - high) / (high - low) };
}

export function massingOf(source: Source, building: Thing): Massing {
  const { tags, rings } = building;
  const type = tags.get("building") ?? "";
  const { widthM, across } = spanOf(rings[0]);
  const metres = (key: string, least: number) =>
    measured(source, building, key, metresOf, [least, MAX_HEIGHT_M]);
  const count = (key: string) => measured(source, building, key, countOf, [0, 250]);
  const [heightM, levels] = [metres("height", 0.5), count("building:levels")];

  const isCanopy = type === "roof" || type === "carport";
  const isSmall = SHEDS.has(type) || isCanopy;
  const shape = tags.get("roof:shape");
  const suitsPitch =
    !isSmall && rings.length === 1 && widthM <= WIDEST_PITCHED_M && (levels ?? 0) < 5;
  const isPitched =
    shape === undefined ? suitsPitch && (heightM ?? 0) < 16 : shape !== "flat" && !isCanopy;
  const fullRiseM = isPitched ? Math.min(widthM, WIDEST_PITCHED_M) * 0.3 : 0;
  const usualStoreys = isSmall ? 1 : (STOREYS.get(type) ?? 2);
  const wallsM = isCanopy ? HEADROOM_M + 0.5 : Math.max(1, levels ?? usualStoreys) * STOREY_M;
  // A tagged height is to the top of the roof.
  const ridgeM = heightM ?? wallsM + fullRiseM;
  const eavesM = ridgeM - Math.min(fullRiseM, ridgeM * 0.45);

  const isBridge = type === "bridge" && layerOf(tags) > 0;
  const usualFootM = isCanopy ? eavesM - 0.5 : isBridge ? HEADROOM_M : 0;
  const taggedFootM = metres("min_height", 0) ?? (count("building:min_level") ?? 0) * STOREY_M;
  const footM = Math.max(0, Math.min(taggedFootM || usualFootM, eavesM - 0.3));
  const storeys = Math.floor((eavesM - footM + 0.4) / STOREY_M);
  return { footM, eavesM, ridgeM, storeys, across };
}
