import type { Textures } from "../mesh/write-glb.ts";
import { foliageTexture } from "./foliage.ts";
import { glazingTexture } from "./glazing.ts";
import { SURFACE_TEXTURES } from "./surfaces.ts";

/** What the town and imported maps both use. */
export const SHARED_TEXTURES: Textures = {
  ...SURFACE_TEXTURES,
  glazing: glazingTexture,
  foliage: foliageTexture,
};
