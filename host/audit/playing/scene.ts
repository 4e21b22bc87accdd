import type { World } from "../../runtime/world.ts";
import type { Setting } from "../loading/setting.ts";
import type { Tally } from "./tally.ts";

/** What acts share. They may read the world, but change it by inputs alone, which a recording keeps. */
export interface Scene extends Setting {
  world: World;
  tally: Tally;
}
