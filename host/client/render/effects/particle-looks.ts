// How each look of particle is drawn. A copy's tint carries its opacity, its age and its luck.
import { Color, ShaderMaterial, type Texture } from "three";
import type { DocumentOf } from "../../../../kernel/formats/documents.ts";
import { AIR_GLSL, type Air } from "../air/uniforms.ts";
import { LAMPS_GLSL } from "../lamps/lamp-grid.ts";

export type ParticleLook = NonNullable<DocumentOf<"particle">["look"]>;

/** Each gives a colour that is already multiplied by its alpha, so that it can add light too. */
const SHAPES: Record<ParticleLook, string> = {
  smoke: /* glsl */ `
    float billow = noiseAt(corner * 0.13 + luck * vec2(7.0, 13.0) + age * 0.12);
    float body = smoothstep(0.0, 0.75, (1.0 - radius) * (3.4 * billow - 0.55));
    return vec4(light * (0.55 + 0.9 * billow), 1.0) * body;
  `,
  flame: /* glsl */ `
    vec2 rising = vec2(corner.x * 0.16, corner.y * 0.11 - airTimeS * 0.3) + luck * vec2(7.0, 13.0);
    float lick = noiseAt(rising) - 0.5;
    float up = 0.5 + 0.5 * corner.y;
    vec2 tongue = vec2((corner.x + 1.6 * lick * up) * (1.15 + 1.3 * up * up), corner.y);
    float heat = (1.0 - length(tongue)) * (1.25 + 3.0 * (noiseAt(rising * 1.9) - 0.5)) - 0.5 * age * age;
    heat = max(heat, 0.0) * (1.0 - smoothstep(0.85, 1.0, abs(corner.x)));
    float body = smoothstep(0.02, 0.22, heat);
    vec3 glow = vec3(0.85, 0.085, 0.005) + vec3(1.5, 0.62, 0.035) * heat * (1.15 - age) * (0.4 + heat);
    return vec4(glow, 0.72) * body;
  `,
  spray: /* glsl */ `
    float drops = smoothstep(0.5, 0.62, noiseAt(corner * 0.55 + luck * vec2(7.0, 13.0)));
    float body = smoothstep(0.0, 1.0, 1.0 - radius) * mix(1.0, 0.3 + 0.8 * drops, min(2.5 * age + 0.3, 1.0));
    return vec4(light * vec3(1.25, 1.35, 1.42), 1.0) * min(body, 1.0);
  `,
  spark: /* glsl */ `
    float body = smoothstep(0.0, 0.7, 1.0 - radius);
    return vec4(mix(vec3(7.0, 3.2, 0.8), vec3(2.5, 0.35, 0.03), age), 0.5) * body;
  `,
};

const VARYINGS = /* glsl */ `
  varying vec2 at;
  varying vec3 light;
  varying vec4 haze;
  varying vec3 state;
`;

const VERTEX = /* glsl */ `
  ${AIR_GLSL}
  ${LAMPS_GLSL}
  ${VARYINGS}
  void main() {
    vec3 point = (instanceMatrix * vec4(position, 1.0)).xyz;
    vec3 fromEye = point - cameraPosition;
    float away = length(fromEye);
    at = uv;
    state = instanceColor;
    haze = vec4(hazeTowards(fromEye / away), clearnessAt(away));
    // The top of a puff is the better lit.
    float above = (point.y - instanceMatrix[3].y) / length(instanceMatrix[0].xyz);
    light = airLight * (1.0 + 0.7 * above) + 0.25 * lamplightAt(point);
    // It stands for a ball, so it is drawn at the ball's front and cuts less into what it touches.
    point -= fromEye / away * min(0.4 * length(instanceMatrix[0].xyz), 0.5 * away);
    gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
  }
`;

function fragmentFor(shape: string): string {
  return /* glsl */ `
    ${AIR_GLSL}
    ${VARYINGS}
    uniform sampler2D image;
    uniform vec3 colour;

    vec4 shape(vec2 corner, float radius, float age, float luck) {
      ${shape}
    }

    void main() {
      vec2 corner = vec2(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y);
      vec4 drawn = shape(corner, length(corner), state.y, state.z) * state.x;
      gl_FragColor = vec4(mix(haze.rgb * drawn.a, drawn.rgb * colour, haze.a), drawn.a);
    }
  `;
}

export function givesLight(look: ParticleLook): boolean {
  return look === "flame" || look === "spark";
}

export function particleMaterial(
  { look = "smoke", colour = [1, 1, 1] }: DocumentOf<"particle">,
  image: Texture | null,
  air: Air,
): ShaderMaterial {
  const picture = /* glsl */ `
    vec4 texel = texture2D(image, at);
    return vec4(texel.rgb * ${givesLight(look) ? "2.0" : "light"}, 1.0) * texel.a;
  `;
  return new ShaderMaterial({
    uniforms: { ...air, image: { value: image }, colour: { value: new Color(...colour) } },
    vertexShader: VERTEX,
    fragmentShader: fragmentFor(image ? picture : SHAPES[look]),
    transparent: true,
    premultipliedAlpha: true,
    depthWrite: false,
  });
}
