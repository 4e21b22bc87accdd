// An overcast sky: two layers of drifting cloud, thinnest towards the sun.
import { BackSide, BoxGeometry, Color, Mesh, ShaderMaterial, type Vector3 } from "three";
import { noiseTexture } from "../noise.ts";

/** The sky at the horizon, and so the colour that distance fades to. */
export const HAZE = new Color(0.58, 0.64, 0.72);

const VERTEX = /* glsl */ `
  varying vec3 ray;
  void main() {
    ray = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D noise;
  uniform vec3 sun;
  uniform vec3 haze;
  uniform vec3 below;
  uniform float timeS;
  varying vec3 ray;

  const vec3 THICK = vec3(0.21, 0.27, 0.37);
  const vec3 THIN = vec3(0.84, 0.87, 0.92);
  const vec3 SUNLIT = vec3(1.0, 0.88, 0.70);

  float thickness(vec2 at) {
    vec2 drift = vec2(0.0016, 0.0005) * timeS;
    float billows = texture2D(noise, at * 0.11 + drift).r;
    float tatters = texture2D(noise, at * 0.37 + billows * 0.09 + drift * 4.0).r;
    return billows * 0.78 + tatters * 0.22;
  }

  void main() {
    vec3 direction = normalize(ray);
    vec2 overhead = direction.xz / (abs(direction.y) + 0.16);
    float here = thickness(overhead);
    // Where the cloud thins towards the sun, its edge is lit.
    float relief = here - thickness(overhead + sun.xz * 0.16);
    float nearSun = pow(dot(direction, sun) * 0.5 + 0.5, 7.0);
    float cover = smoothstep(0.30, 0.70, here);
    vec3 cloud = mix(THIN, THICK, cover) * (1.0 + 1.5 * relief);
    cloud += SUNLIT * nearSun * mix(0.85, 0.2, cover);
    vec3 colour = mix(haze, cloud, smoothstep(0.0, 0.22, direction.y));
    gl_FragColor = vec4(mix(colour, below, smoothstep(0.0, 0.15, -direction.y)), 1.0);
  }
`;

export type Sky = Mesh<BoxGeometry, ShaderMaterial>;

/** `below` is its colour under the horizon. */
export function buildSky(towardsSun: Vector3, below: Color): Sky {
  const material = new ShaderMaterial({
    uniforms: {
      noise: { value: noiseTexture() },
      sun: { value: towardsSun },
      haze: { value: HAZE },
      below: { value: below },
      timeS: { value: 0 },
    },
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    side: BackSide,
    depthWrite: false,
  });
  const sky = new Mesh(new BoxGeometry(2, 2, 2), material);
  sky.frustumCulled = false;
  // Last of what is opaque, so that only the pixels left over are shaded.
  sky.renderOrder = 2;
  return sky;
}
