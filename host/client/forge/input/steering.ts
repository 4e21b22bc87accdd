// Moves the free camera by keys and by drags.
import { MathUtils, Vector3 } from "three";
import type { Drag, Editor, Spot } from "../editor.ts";
import type { FreeCamera } from "../view/free-camera.ts";

const FLY_MS = 7;
const HURRY = 4;
const RAD_PER_PIXEL = 0.005;
const ARROW_RAD_PER_S = 1.6;
/** Pans and zooms go by how far off the surface under the pointer is, within these. */
const DEPTH_M = { least: 2, most: 60, sky: 15 };
const MAX_ORBIT_M = 15;
const AXES = {
  right: ["KeyD", "KeyA"],
  up: ["Space", "KeyC"],
  forward: ["KeyW", "KeyS"],
  turn: ["ArrowRight", "ArrowLeft"],
  tilt: ["ArrowUp", "ArrowDown"],
};
const CODES = new Set([...Object.values(AXES).flat(), "ShiftLeft", "ShiftRight"]);

function byPixels(start: Spot, step: (rightPx: number, downPx: number) => void): Drag {
  let last = start;
  return {
    move(spot) {
      step(spot.x - last.x, spot.y - last.y);
      last = spot;
    },
    end() {},
    cancel() {},
  };
}

export class Steering {
  readonly #editor: Editor;
  readonly #camera: FreeCamera;
  readonly #down = new Set<string>();

  constructor(editor: Editor, camera: FreeCamera) {
    this.#editor = editor;
    this.#camera = camera;
    addEventListener("keyup", ({ code }) => this.#down.delete(code));
    addEventListener("blur", () => this.releaseAll());
  }

  /** True if the key is one that steers. */
  press(code: string): boolean {
    if (CODES.has(code)) this.#down.add(code);
    return CODES.has(code);
  }

  releaseAll(): void {
    this.#down.clear();
  }

  step(elapsedS: number): void {
    const along = ([positive, negative]: string[]): number =>
      elapsedS * (Number(this.#down.has(positive)) - Number(this.#down.has(negative)));
    const isHurrying = this.#down.has("ShiftLeft") || this.#down.has("ShiftRight");
    const speedMs = isHurrying ? FLY_MS * HURRY : FLY_MS;
    const [right, up, forward] = [AXES.right, AXES.up, AXES.forward].map(along);
    this.#camera.fly(right * speedMs, up * speedMs, forward * speedMs);
    this.#camera.look(along(AXES.turn) * ARROW_RAD_PER_S, along(AXES.tilt) * ARROW_RAD_PER_S);
  }

  look(start: Spot): Drag {
    const [right, up] = this.#editor.shell.menu.options.lookScale;
    return byPixels(start, (rightPx, downPx) =>
      this.#camera.look(rightPx * RAD_PER_PIXEL * right, -downPx * RAD_PER_PIXEL * up),
    );
  }

  orbit(start: Spot): Drag {
    const awayM = Math.min(this.#depthAt(start), MAX_ORBIT_M);
    const pivot = this.#camera.rayThrough(start).at(awayM, new Vector3());
    return byPixels(start, (rightPx, downPx) =>
      this.#camera.orbit(pivot, rightPx * RAD_PER_PIXEL, -downPx * RAD_PER_PIXEL),
    );
  }

  pan(start: Spot): Drag {
    const depthM = this.#depthAt(start);
    return byPixels(start, (rightPx, downPx) => this.#camera.pan(rightPx, downPx, depthM));
  }

  zoom(spot: Spot, factor: number): void {
    this.#camera.advance(spot, this.#depthAt(spot) * (1 - 1 / factor));
  }

  #depthAt(spot: Spot): number {
    const ray = this.#camera.rayThrough(spot);
    const depthM = this.#editor.surfaceAlong(ray)?.point.distanceTo(ray.origin) ?? DEPTH_M.sky;
    return MathUtils.clamp(depthM, DEPTH_M.least, DEPTH_M.most);
  }
}
