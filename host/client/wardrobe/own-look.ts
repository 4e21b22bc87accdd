// The player's look, which the browser keeps by string ids so that it outlasts any set of mods.
import { ADULT_HEIGHT_M, MAX_FACE_MORPHS } from "../../../kernel/formats/anatomy.ts";
import { BODY_MORPHS, type Look, type WornItem } from "../../looks/look.ts";
import { randomLook } from "../../looks/random-look.ts";
import { recall, remember } from "../page/stored.ts";

const KIND = "look";

function isWithin(value: unknown, least: number, most: number): boolean {
  return typeof value === "number" && value >= least && value <= most;
}

function isItem(item: WornItem | undefined): boolean {
  const tints = item?.tints ?? [];
  const isTint = (tint: number): boolean => Number.isInteger(tint) && isWithin(tint, 0, 254);
  return typeof item?.wear === "string" && Array.isArray(tints) && tints.every(isTint);
}

function isLook(stored: Partial<Look> | undefined): stored is Look {
  const { body, outfit } = stored ?? {};
  if (!body?.face || !Array.isArray(outfit?.items)) return false;
  const sliders = Object.values(body.face.morphs ?? {});
  const fractions = [...BODY_MORPHS.map((name) => body.morphs?.[name]), ...sliders];
  return (
    isWithin(body.heightM, ADULT_HEIGHT_M.least, ADULT_HEIGHT_M.most) &&
    isWithin(body.skin, 0, 255) &&
    sliders.length <= MAX_FACE_MORPHS &&
    fractions.every((value) => isWithin(value, 0, 1)) &&
    outfit.items.every(isItem)
  );
}

export function keepLook(look: Look): void {
  remember("localStorage", KIND, look);
}

/** Someone new is given one at random, which is then theirs. */
export function recallLook(): Look {
  const stored = recall<Partial<Look>>("localStorage", KIND);
  if (isLook(stored)) return { body: stored.body, outfit: stored.outfit };
  const look = randomLook(Math.random);
  keepLook(look);
  return look;
}
