// Which sounds are heard, how loudly and from which side. Nothing here needs a browser.
import { MathUtils, type Object3D, Vector3 } from "three";
import { groupBy } from "../../../kernel/collections/lists-by-key.ts";
import type { DocumentOf } from "../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { earshotM, MAX_EARSHOT_M } from "../../runtime/frames/earshot.ts";

export const VOICE_LIMITS = { inAll: 48, perMod: 12, modGain: 1.5, rangeM: MAX_EARSHOT_M };
/** Within this share of its range, a sound is at its full loudness. */
const FULL_WITHIN = 0.1;
const MAX_GAIN = 2;
const INAUDIBLE = 0.002;

type SoundDocument = DocumentOf<"sound">;

export interface Source {
  document: SoundDocument;
  position: Vector3;
  gain: number;
}

export interface Level {
  gain: number;
  /** From -1 on the left to 1 on the right. */
  pan: number;
}

export type Listener = Pick<Object3D, "position" | "quaternion">;

function levelOf({ document, position, gain }: Source, listener: Listener): Level {
  const { gainDb = 0 } = document;
  const rangeM = earshotM(document);
  const loudness = Math.min(gain * 10 ** (gainDb / 20), MAX_GAIN);
  if (rangeM === Number.POSITIVE_INFINITY) return { gain: loudness, pan: 0 };
  const offset = new Vector3().subVectors(position, listener.position);
  const share = offset.length() / rangeM;
  const falloff = Math.min(1, FULL_WITHIN / share) * (1 - MathUtils.smoothstep(share, 0.6, 1));
  const right = new Vector3(1, 0, 0).applyQuaternion(listener.quaternion);
  // The added metre keeps a sound at the listener's own feet in the middle.
  return { gain: loudness * falloff, pan: offset.dot(right) / (offset.length() + 1) };
}

/** The loudest of each mod's sounds, turned down together if they add up to too much. */
export function mix<S extends Source>(sources: Iterable<S>, listener: Listener): Map<S, Level> {
  const audible = [...sources]
    .map((source): [S, Level] => [source, levelOf(source, listener)])
    .filter(([, { gain }]) => gain > INAUDIBLE)
    .sort(([, a], [, b]) => b.gain - a.gain);
  const byMod = groupBy(audible, ([{ document }]) => namespaceOf(document.id));
  const share = Math.ceil(VOICE_LIMITS.inAll / byMod.size);
  const heard = [...byMod.values()].flatMap((all) => {
    const kept = all.slice(0, Math.min(VOICE_LIMITS.perMod, share));
    const total = kept.reduce((sum, [, { gain }]) => sum + gain, 0);
    for (const [, level] of kept) level.gain *= Math.min(1, VOICE_LIMITS.modGain / total);
    return kept;
  });
  return new Map(heard.slice(0, VOICE_LIMITS.inAll));
}
