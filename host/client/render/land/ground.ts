// The endless plane, as a large square that keeps under the camera.
import { Color, Mesh, MeshStandardMaterial, PlaneGeometry, type Vector3 } from "three";
import type { WorldContent } from "../../../runtime/frames/frame.ts";
import { documentOf } from "../assets/content-lookup.ts";
import { finishOf } from "../looks/surfaces.ts";
import { noiseTexture } from "../noise.ts";

const SIDE_M = 4096;
/** The square moves by whole tiles, so its texture stays still. */
const TILE_M = 64;

/** Grain at three scales hides the repeats, and gives the eye something to judge speed by. */
const GRAIN = /* glsl */ `
  float grain = texture2D(map, vMapUv).r * 0.35 + texture2D(map, vMapUv * 11.0).r * 0.3;
  diffuseColor.rgb *= 0.5 + grain + texture2D(map, vMapUv * 97.0).r * 0.35;
  #ifdef SLABS
    vec2 slab = vMapUv * 16.0;
    vec2 blur = fwidth(slab);
    vec2 joint = (1.0 - smoothstep(vec2(0.0), 0.004 + blur, 0.5 - abs(fract(slab) - 0.5)));
    joint *= 0.006 / (0.006 + blur);
    diffuseColor.rgb *= 1.0 - 0.6 * max(joint.x, joint.y);
  #endif
`;

export function buildGround(content: WorldContent): Mesh | undefined {
  const ground = content.base?.ground;
  if (!ground) return undefined;
  const physmat = documentOf(content, ground.physmat ?? "core:phys/concrete", "physmat");
  const map = noiseTexture();
  map.repeat.setScalar(SIDE_M / TILE_M);
  const material = new MeshStandardMaterial({
    color: ground.colour ? new Color(...ground.colour) : finishOf(physmat, "").color,
    map,
    roughness: 0.95,
    // Scenery that lies on it wins.
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 4,
  });
  if (!ground.colour) material.defines = { ...material.defines, SLABS: "" };
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace("#include <map_fragment>", GRAIN);
  };
  const mesh = new Mesh(new PlaneGeometry(SIDE_M, SIDE_M, 32, 32).rotateX(-Math.PI / 2), material);
  mesh.receiveShadow = true;
  // After the scenery, which hides most of it.
  mesh.renderOrder = 1;
  return mesh;
}

export function keepUnder(ground: Mesh, { x, z }: Vector3): void {
  ground.position.set(Math.round(x / TILE_M) * TILE_M, 0, Math.round(z / TILE_M) * TILE_M);
}
