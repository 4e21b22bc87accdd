// The scene is drawn in linear light off screen, then shaded, graded and copied to the canvas.
import {
  Box3,
  DepthTexture,
  HalfFloatType,
  Matrix4,
  NearestFilter,
  type PerspectiveCamera,
  type Scene,
  ShaderMaterial,
  Vector2,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import type { Scenery } from "../land/scenery.ts";
import type { Quality } from "../quality.ts";
import { MIRROR_FRAGMENT } from "./mirror-shader.ts";
import { OCCLUSION_FRAGMENT, READ_DEPTH, SCREEN_VERTEX } from "./occlusion-shader.ts";
import { Survey } from "./survey.ts";
import { AIR_GLSL, type Air } from "./uniforms.ts";

const SKYLINE_TEXELS = 2048;
/** Scenery outside this is left out of the skyline, so that a texel is never wider than a metre. */
const SKYLINE_AREA = new Box3(new Vector3(-1024, -500, -1024), new Vector3(1024, 1500, 1024));

const FINISH_FRAGMENT = /* glsl */ `
  #include <common>
  ${READ_DEPTH}
  ${AIR_GLSL}
  uniform sampler2D scene;
  uniform sampler2D mirrored;
  uniform sampler2D occlusion;
  varying vec2 at;

  float skySeen() {
    vec2 texel = 1.0 / vec2(textureSize(occlusion, 0));
    float away = distanceAt(at);
    vec2 sum = vec2(0.001);
    for (int index = 0; index < 16; index++) {
      vec2 other = textureLod(occlusion, at + (vec2(index & 3, index >> 2) - 1.5) * texel, 0.0).rg;
      float weight = max(0.0, 1.0 - abs(other.g - away) / (0.06 * away));
      sum += weight * vec2(other.r, 1.0);
    }
    return sum.x / sum.y;
  }

  // A wet road smears what it reflects towards the viewer.
  vec3 reflection() {
    vec4 sum = vec4(1e-4);
    float jitter = rand(gl_FragCoord.xy);
    for (int index = -4; index < 4; index++) {
      float along = (float(index) + jitter) / 4.0;
      sum += textureLod(mirrored, at + vec2(0.0, 0.024 * along * abs(along)), 0.0);
    }
    return sum.rgb / sum.a;
  }

  void main() {
    vec4 drawn = texture2D(scene, at);
    vec3 colour = clamp(drawn.rgb, 0.0, 16.0);
    #ifdef OCCLUDED
      // What is this bright is a lamp, and is not shaded by its surroundings.
      float isLamp = smoothstep(1.0, 2.5, luminance(colour) * (1.0 + 3.0 * darkness));
      colour *= mix(1.0, skySeen(), (1.0 - isLamp) * clearnessAt(1.5 * distanceAt(at)));
      if (drawn.a < 0.99) colour = mix(colour, reflection(), 1.0 - max(drawn.a, 0.0));
    #endif
    vec2 fromCentre = at - 0.5;
    colour *= 1.0 - 0.42 * dot(fromCentre, fromCentre);
    gl_FragColor = vec4(colour, 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    // Breaks up bands in the sky.
    gl_FragColor.rgb += (rand(gl_FragCoord.xy) - 0.5) / 255.0;
  }
`;

export class Film {
  readonly #renderer: WebGLRenderer;
  readonly #scene = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    depthTexture: new DepthTexture(1, 1),
  });
  readonly #occlusion = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    depthBuffer: false,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  readonly #mirrored = new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });
  /** It tells how much sky a street sees, which is on too large a scale for the screen's own depth. */
  readonly #skyline: Survey;
  readonly #uniforms = {
    mirrored: { value: this.#mirrored.texture },
    scene: { value: this.#scene.texture },
    depth: { value: this.#scene.depthTexture },
    occlusion: { value: this.#occlusion.texture },
    skyline: { value: null as DepthTexture | null },
    toSkyline: { value: new Matrix4() },
    toWorld: { value: new Matrix4() },
    clipM: { value: new Vector2() },
    halfView: { value: new Vector2() },
  };
  readonly #occlude = this.#pass(OCCLUSION_FRAGMENT);
  readonly #mirror = this.#pass(MIRROR_FRAGMENT);
  readonly #finishOccluded = this.#pass(`#define OCCLUDED\n${FINISH_FRAGMENT}`);
  readonly #finish = this.#pass(FINISH_FRAGMENT);

  constructor(renderer: WebGLRenderer, air: Air) {
    Object.assign(this.#uniforms, air);
    this.#skyline = new Survey(renderer, SKYLINE_TEXELS, () => true);
    this.#renderer = renderer;
    renderer.domElement.addEventListener("webglcontextrestored", () => {
      this.#uniforms.skyline.value = null;
    });
  }

  /** Call it before a draw with occlusion. Only the first call does anything. */
  survey(scenery: Scenery): void {
    if (this.#uniforms.skyline.value) return;
    const bounds = scenery.bounds.intersect(SKYLINE_AREA).expandByPoint(new Vector3());
    this.#skyline.take(scenery, bounds.expandByScalar(2));
    const { depth, fromWorld } = this.#skyline;
    this.#uniforms.skyline.value = depth;
    this.#uniforms.toSkyline.value = fromWorld;
  }

  draw(scene: Scene, camera: PerspectiveCamera, { samples, hasOcclusion }: Quality): void {
    const renderer = this.#renderer;
    const { width, height } = renderer.domElement;
    if (this.#scene.samples !== samples) {
      this.#scene.samples = samples;
      this.#scene.dispose();
    }
    this.#scene.setSize(width, height);
    renderer.setRenderTarget(this.#scene);
    renderer.render(scene, camera);

    if (hasOcclusion) {
      const { elements } = camera.projectionMatrix;
      this.#uniforms.toWorld.value.copy(camera.matrixWorld);
      this.#uniforms.clipM.value.set(camera.near, camera.far);
      this.#uniforms.halfView.value.set(1 / elements[0], 1 / elements[5]);
      this.#occlusion.setSize(Math.ceil(width / 2), Math.ceil(height / 2));
      renderer.setRenderTarget(this.#occlusion);
      this.#occlude.render(renderer);
      this.#mirrored.setSize(this.#occlusion.width, this.#occlusion.height);
      renderer.setRenderTarget(this.#mirrored);
      this.#mirror.render(renderer);
    }
    renderer.setRenderTarget(null);
    (hasOcclusion ? this.#finishOccluded : this.#finish).render(renderer);
  }

  #pass(fragmentShader: string): FullScreenQuad {
    const uniforms = this.#uniforms;
    return new FullScreenQuad(
      new ShaderMaterial({
        uniforms,
        vertexShader: SCREEN_VERTEX,
        fragmentShader,
        depthTest: false,
      }),
    );
  }
}
