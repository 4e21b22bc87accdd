// Adds the lamps, the haze and the weather to three.js's own lit materials.
import { DoubleSide, type Material, Mesh, MeshStandardMaterial, type Object3D } from "three";
import type { Air } from "../air/uniforms.ts";
import { nameOf } from "../assets/tame-material.ts";
import { PAINT } from "../looks/finish.ts";
import { withEdits } from "./edits.ts";
import { leafShadowMaterial } from "./leaves.ts";
import { FRAGMENT_EDITS, VERTEX_EDITS } from "./surface-shader.ts";
import { numberPanes } from "./windows.ts";

/** What scenery's materials of these names are drawn as. */
const ROLES = new Map([
  ["glazing", ["WINDOWS"]],
  ["foliage", ["LEAVES"]],
  ["water", ["WATER"]],
  ["river", ["WATER", "TIDAL"]],
]);

/** As far as `water_rise` can go. */
const MAX_RISE_M = 20;

function definesForThing(material: Material): string[] {
  if (material.side !== DoubleSide) return material.userData.isKeptDry ? [] : ["OUTDOORS"];
  // A skin that is seen from both sides may well be a cabin's lining or a seat.
  return nameOf(material) === PAINT ? ["THIN", "OUTDOORS"] : ["THIN"];
}

export class Weathering {
  readonly #air: Air;
  readonly #done = new WeakSet<Material>();
  readonly #leafShadows = new Map<Material, Material>();

  constructor(air: Air) {
    this.#air = air;
  }

  /** Once it has loaded. */
  addScenery(root: Object3D): void {
    root.traverse((mesh) => {
      if (!(mesh instanceof Mesh)) return;
      const roles = ROLES.get(nameOf(mesh.material)) ?? [];
      this.#edit(mesh.material, () => [
        "SCENERY",
        ...(roles.includes("WATER") ? [] : ["OUTDOORS"]),
        ...roles,
      ]);
      if (roles.includes("WINDOWS")) numberPanes(mesh.geometry);
      if (roles.includes("LEAVES")) mesh.customDepthMaterial = this.#leafShadowFor(mesh.material);
      if (roles.includes("TIDAL")) mesh.userData.bounds.expandByScalar(MAX_RISE_M);
    });
  }

  /** Before each draw, since things come with new materials. */
  addThings({ children }: Object3D): void {
    for (const mesh of children)
      if (mesh instanceof Mesh) this.#edit(mesh.material, definesForThing);
  }

  #leafShadowFor(material: Material): Material {
    const shadow = this.#leafShadows.get(material) ?? leafShadowMaterial(this.#air);
    this.#leafShadows.set(material, shadow);
    return shadow;
  }

  #edit(material: Material, definesFor: (material: Material) => string[]): void {
    if (!(material instanceof MeshStandardMaterial) || this.#done.has(material)) return;
    this.#done.add(material);
    const added = definesFor(material).map((name) => [`IS_${name}`, ""]);
    material.defines = { ...material.defines, ...Object.fromEntries(added) };
    const [earlier, key] = [material.onBeforeCompile, material.customProgramCacheKey()];
    material.customProgramCacheKey = () => key;
    material.onBeforeCompile = (shader, renderer) => {
      earlier(shader, renderer);
      Object.assign(shader.uniforms, this.#air);
      shader.vertexShader = withEdits(shader.vertexShader, VERTEX_EDITS);
      shader.fragmentShader = withEdits(shader.fragmentShader, FRAGMENT_EDITS);
    };
  }
}
