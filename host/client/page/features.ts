import { devFeature } from "../dev/dev-feature.ts";
import { forgeFeature } from "../forge/forge-feature.ts";
import { replayFeature } from "../replay/replay-feature.ts";
import { savesFeature } from "../saves/saves-feature.ts";
import { dayFeature } from "../ui/day-screen.ts";
import { gamemodesFeature } from "../ui/gamemodes-screen.ts";
import { subtitlesFeature } from "../ui/subtitles.ts";
import { soloWardrobeFeature } from "../wardrobe/wardrobe-door.ts";
import type { Feature, Shell } from "./shell.ts";

/** Each is called once, before the first world loads. Menu items appear in this order. */
export const FEATURES: ((shell: Shell) => Feature)[] = [
  forgeFeature,
  soloWardrobeFeature,
  gamemodesFeature,
  dayFeature,
  subtitlesFeature,
  savesFeature,
  replayFeature,
  devFeature,
];
