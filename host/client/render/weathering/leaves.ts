// Leaves turn and fall with `leaf_colour` and `leaf_cover`, and leave twigs behind.
import { MeshDepthMaterial } from "three";
import { AIR_GLSL, type Air } from "../air/uniforms.ts";
import { withEdits } from "./edits.ts";

export const LEAVES_GLSL = /* glsl */ `
  uniform vec2 leaves;

  // How much of a point on a card is leaf, and how much is twig.
  vec2 leafAndTwig(sampler2D picture, vec2 uv) {
    float drawn = texture2D(picture, uv).a;
    if (leaves.x > 0.99) return vec2(drawn, 0.0);
    float clinging = textureLod(airNoise, uv * 5.0, 1.0).r;
    float leaf = drawn * step(clinging, mix(0.3, 0.68, leaves.x)) * step(0.01, leaves.x);
    // The contours of the noise fork and wander much as twigs do.
    float offTwig = abs(textureLod(airNoise, uv * 0.9, 3.0).r - 0.5);
    float twig = step(offTwig, 0.011) * step(0.3, textureLod(picture, uv, 5.0).a);
    return vec2(leaf, twig);
  }

  vec4 inSeason(vec3 green, sampler2D picture, vec2 uv, vec3 point) {
    vec2 shares = leafAndTwig(picture, uv);
    if (shares.x < 0.1 && shares.y > 0.0) return vec4(0.05, 0.04, 0.03, 1.0);
    // Each tree turns in its own time, and so does each bough.
    float early = textureLod(airNoise, point.xz * 0.011 + point.y * 0.004, 0.0).r - 0.5;
    early = 2.4 * early + 1.2 * (textureLod(airNoise, uv * 3.0, 2.0).r - 0.5);
    float turned = leaves.y * (1.0 + early);
    vec3 autumn = mix(vec3(2.3, 1.35, 0.12), vec3(1.75, 0.42, 0.07), smoothstep(0.4, 0.95, turned));
    return vec4(mix(green, autumn * green.g, smoothstep(0.05, 0.45, turned)), shares.x);
  }
`;

/** So that a bare tree casts a bare tree's shadow. */
export function leafShadowMaterial(air: Air): MeshDepthMaterial {
  const material = new MeshDepthMaterial();
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, air);
    shader.vertexShader = withEdits(shader.vertexShader, {
      common: "$&\nattribute vec4 color;\nvarying float evergreen;",
      begin_vertex: "$&\nevergreen = color.a;",
    });
    shader.fragmentShader = withEdits(shader.fragmentShader, {
      common: `$&\nvarying float evergreen;\n${AIR_GLSL}\n${LEAVES_GLSL}`,
      map_fragment: /* glsl */ `$&
        #ifdef USE_MAP
          if (evergreen < 0.99) diffuseColor.a = dot(leafAndTwig(map, vMapUv), vec2(1.0));
        #endif
      `,
    });
  };
  return material;
}
