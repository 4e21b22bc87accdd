import { ACESFilmicToneMapping, MathUtils, type PerspectiveCamera, WebGLRenderer } from "three";
import type { Frame, WorldContent } from "../../runtime/frames/frame.ts";
import { WorldSound } from "../audio/world-sound.ts";
import { Atmosphere } from "./air/atmosphere.ts";
import { Film } from "./air/film.ts";
import { Library } from "./assets/library.ts";
import type { View } from "./camera/camera-rig.ts";
import type { Lens } from "./lens.ts";
import { reportOnce } from "./problems.ts";
import { drawingSize, QUALITIES, type Quality, QualityGovernor } from "./quality.ts";
import { type Sights, WorldScene } from "./world-scene.ts";

export type { View };

export interface Listeners {
  progress(fraction: number): void;
  /** Each is said once. The text is partly a mod's. */
  problem(text: string): void;
}

const EXPOSURE = 0.85;
const MAX_STEP_S = 0.25;
const BREATH_MS = 50;
const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|software|basic render/i;

async function runSteps(steps: (() => Promise<void>)[], on: Listeners): Promise<void> {
  let breathedMs = performance.now();
  for (const [index, step] of steps.entries()) {
    await step();
    on.progress((index + 1) / steps.length);
    if (performance.now() - breathedMs < BREATH_MS) continue;
    // Lets the page paint its progress.
    await new Promise((resume) => setTimeout(resume));
    breathedMs = performance.now();
  }
}

function drawsInSoftware(renderer: WebGLRenderer): boolean {
  const gl = renderer.getContext();
  const name = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  return SOFTWARE_RENDERERS.test(gl.getParameter(name ?? gl.RENDERER));
}

/** Draws and sounds a world, from its content and frames alone. */
export class WorldRenderer {
  /** Of the last `draw`, with its shadow and finishing passes. */
  readonly stats = { drawCalls: 0, triangles: 0 };
  /** Set, it holds the quality there however slow the frames are. */
  fixedQuality: Quality | undefined;
  /** Set, it takes the place of the view's camera. */
  lens: Lens | undefined;
  readonly sound: WorldSound;
  readonly #renderer: WebGLRenderer;
  readonly #library: Library;
  readonly #world: WorldScene;
  readonly #atmosphere: Atmosphere;
  readonly #film: Film;
  readonly #governor: QualityGovernor;
  /** The mods that have been read again since it was made, and what holds their files. */
  #redressed: { mods: string[]; library: Library } | undefined;
  #wasRich = true;
  #drawnMs: number | undefined;

  /** Rejects only if the browser has no WebGL 2. A bad asset is a `problem`. */
  static async create(
    canvas: HTMLCanvasElement,
    content: WorldContent,
    on: Listeners,
  ): Promise<WorldRenderer> {
    const renderer = new WebGLRenderer({
      canvas,
      depth: false,
      powerPreference: "high-performance",
    });
    const library = new Library(
      content,
      reportOnce((text) => on.problem(text)),
    );
    const made = new WorldRenderer(renderer, library, await WorldScene.create(library));
    await runSteps([...made.#world.steps(), ...made.sound.steps()], on);
    return made;
  }

  private constructor(renderer: WebGLRenderer, library: Library, world: WorldScene) {
    renderer.toneMapping = ACESFilmicToneMapping;
    renderer.toneMappingExposure = EXPOSURE;
    renderer.shadowMap.enabled = true;
    renderer.info.autoReset = false;
    this.#renderer = renderer;
    this.#library = library;
    this.#world = world;
    this.#atmosphere = new Atmosphere(renderer, world);
    this.#film = new Film(renderer, world.air);
    this.#governor = new QualityGovernor(drawsInSoftware(renderer) ? QUALITIES.length - 2 : 1);
    this.sound = new WorldSound(library.content, library.report);
  }

  /** As it was for the last `draw`. */
  get camera(): PerspectiveCamera {
    return this.#world.rig.camera;
  }

  get sights(): Sights {
    return this.#world;
  }

  get canvas(): HTMLCanvasElement {
    return this.#renderer.domElement;
  }

  /** Reads some mods' looks, effects and sounds again. None of them may hold the base world. */
  async redress(content: WorldContent, changed: string[]): Promise<void> {
    const earlier = this.#redressed;
    const mods = [...new Set([...changed, ...(earlier?.mods ?? [])])];
    const library = new Library(content, this.#library.report);
    this.#redressed = { mods, library };
    await Promise.all([this.#world.redress(library, mods), this.sound.redress(content)]);
    earlier?.library.images.dispose();
  }

  /** Every frame must be given, in order. */
  apply(frame: Frame, receivedMs: number): void {
    this.#world.apply(frame, receivedMs);
    this.#atmosphere.apply(frame);
    this.sound.apply(frame, receivedMs);
  }

  draw(nowMs: number, view: View): void {
    const intervalMs = nowMs - (this.#drawnMs ?? nowMs);
    this.#drawnMs = nowMs;
    this.#governor.frameTook(intervalMs);
    const quality = this.fixedQuality ?? this.#governor.quality;
    this.#fit(quality);
    if (quality.hasOcclusion) this.#film.survey(this.#world.scenery);

    const { scene, rig } = this.#world;
    const elapsedS = MathUtils.clamp(intervalMs / 1000, 0, MAX_STEP_S);
    const { lens } = this;
    lens?.aim(elapsedS);
    this.#world.update(nowMs, elapsedS, { ...view, from: lens?.camera }, quality);
    lens?.dress(elapsedS);
    this.#atmosphere.update(elapsedS, quality);
    this.sound.weather = this.#world.weather;
    this.sound.update(nowMs, rig.camera, (entity) => this.#world.positionOf(entity));

    const { info } = this.#renderer;
    info.reset();
    if (lens) scene.add(lens.scene);
    this.#film.draw(scene, rig.camera, quality);
    if (lens) {
      lens.scene.removeFromParent();
      this.#renderer.autoClear = false;
      this.#renderer.render(lens.overlay, rig.camera);
      this.#renderer.autoClear = true;
    }
    this.stats.drawCalls = info.render.calls;
    this.stats.triangles = info.render.triangles;
  }

  /** In place of `draw` while the world is out of sight, so that nothing drones on or piles up. */
  skipFrame(): void {
    this.sound.silence();
    this.#world.skipEffects();
  }

  /** The canvas cannot be drawn on again. */
  dispose(): void {
    this.sound.dispose();
    this.#renderer.dispose();
    // Frees all that is on the card at once.
    this.#renderer.forceContextLoss();
    this.#library.images.dispose();
    this.#redressed?.library.images.dispose();
  }

  #fit(quality: Quality): void {
    const canvas = this.#renderer.domElement;
    const across = Math.max(1, canvas.clientWidth * devicePixelRatio);
    const down = Math.max(1, canvas.clientHeight * devicePixelRatio);
    const [width, height] = drawingSize(across, down, quality);
    if (canvas.width !== width || canvas.height !== height) {
      this.#renderer.setSize(width, height, false);
    }
    this.#world.rig.camera.aspect = across / down;
    if (quality.isRich !== this.#wasRich) this.#library.images.setSharp(quality.isRich);
    this.#wasRich = quality.isRich;
    this.#world.rig.camera.far = this.#atmosphere.visibilityM;
  }
}
