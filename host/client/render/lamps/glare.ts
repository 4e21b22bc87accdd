// The halo round each lamp after dark, which grows in rain and fog.
import {
  CustomBlending,
  type InstancedBufferGeometry,
  type Mesh,
  OneFactor,
  ShaderMaterial,
} from "three";
import { AIR_GLSL, type Air } from "../air/uniforms.ts";
import { quads } from "../quads.ts";
import { LAMPS_GLSL } from "./lamp-grid.ts";

/** More, from close by, could cover the view many times over. */
const MAX_HALOS = 192;

const VERTEX = /* glsl */ `
  ${AIR_GLSL}
  ${LAMPS_GLSL}
  uniform float rainShare;
  varying vec2 corner;
  varying vec3 colour;
  varying float mist;

  void main() {
    Lamp lamp = lampNumbered(gl_InstanceID);
    vec3 toEye = cameraPosition - lamp.position;
    float away = length(toEye) + 1e-3;
    float candelas = max(lamp.candelas.r, max(lamp.candelas.g, lamp.candelas.b)) + 1e-3;
    float facing = smoothstep(lamp.rim - 0.75, lamp.rim, dot(toEye / away, lamp.heading));
    float strength = min(sqrt(candelas * facing) / 30.0, 1.3);
    mist = max(smoothstep(0.003, 0.014, hazePerM), 0.4 * rainShare);
    float radiusM = min(strength * (1.3 + 0.016 * away) * (1.0 + 1.6 * mist), 0.3 * away);
    colour = lamp.candelas / candelas * strength * darkness * clearnessAt(0.6 * away);
    // A light with no cone may be a fire's or a flash's, which has no bulb to see.
    if (lamp.rim < -1.0) colour *= 0.12;
    corner = 2.0 * position.xy;
    // It is brought forward, so that the lamp's own housing does not cut it.
    vec4 point = viewMatrix * vec4(lamp.position + toEye / away * min(0.6, 0.3 * away), 1.0);
    gl_Position = projectionMatrix * vec4(point.xy + corner * radiusM, point.zw);
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec2 corner;
  varying vec3 colour;
  varying float mist;
  void main() {
    float square = dot(corner, corner);
    float edge = max(1.0 - sqrt(square), 0.0);
    float bulb = 5.0 / (1.0 + square * (420.0 + 1500.0 * mist));
    gl_FragColor = vec4(colour * (bulb + (0.1 + 0.3 * mist) * edge) * edge, 0.0);
  }
`;

export class Glare {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  readonly #air: Air;

  constructor(air: Air) {
    this.#air = air;
    const material = new ShaderMaterial({
      uniforms: { ...air },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthWrite: false,
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneFactor,
    });
    this.mesh = quads(material);
  }

  update(): void {
    const { lampCount, darkness } = this.#air;
    this.mesh.geometry.instanceCount = Math.min(lampCount.value, MAX_HALOS);
    this.mesh.visible = lampCount.value > 0 && darkness.value > 0;
  }
}
