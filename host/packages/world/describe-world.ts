// What a player should know of a world before loading it.

import type { ModLimits } from "../../../kernel/formats/limits.ts";
import { presetOf, type Rating } from "../../../kernel/formats/rules.ts";
import type { Validation } from "../validate/validate-mods.ts";
import type { LoadedWorld } from "./activate.ts";
import { permissionSentence, permissionsOf } from "./grants.ts";
import { type HubVerdict, verdictOn } from "./verdicts.ts";

export interface ModDescription {
  id: string;
  version: string;
  title: string;
  official: boolean;
  /** The public key that signed it. */
  signer?: string;
  /** What the world's hub has said of it. */
  verdict?: HubVerdict;
  permissions: { name: string; sentence: string }[];
  /** Only for a mod with code. */
  limits?: ModLimits;
  touches: string[];
}

export interface WorldDescription extends Pick<Validation, "conflicts" | "origins" | "writers"> {
  rating: Rating;
  /** The preset that the rules equal, if one does. */
  preset?: string;
  /** In load order. */
  mods: ModDescription[];
}

export function describeWorld(loaded: LoadedWorld): WorldDescription {
  const { mods, modSet, validation, verdicts } = loaded;
  const { rating, conflicts, origins, writers } = validation;
  const described = modSet.mods.map((active, index): ModDescription => {
    const { manifest, signature } = mods[index];
    return {
      id: active.id,
      version: active.version,
      title: manifest.value.title,
      official: active.official,
      signer: signature?.signer,
      verdict: verdictOn(mods[index], verdicts),
      permissions: permissionsOf(active).map((name) => ({
        name,
        sentence: permissionSentence(name),
      })),
      limits: active.code && active.limits,
      touches: manifest.value.touches ?? [],
    };
  });
  return { rating, preset: presetOf(modSet.rules), mods: described, conflicts, origins, writers };
}
