import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import type { Obstacles } from "./obstacles.ts";

export interface View {
  /** The entity whose eyes these are. With none, the camera stands at the base's first spawn. */
  player: number | undefined;
  yawRad: number;
  pitchRad: number;
  thirdPerson: boolean;
}

export interface Subject {
  eye: Vector3;
  speedMs: number;
  /** The size of what they ride, which the camera backs off to fit in. */
  mountRadiusM: number;
}

const FIELD_OF_VIEW_DEG = 62;
const WIDENING_DEG = 10;
const WIDEST_AT_MS = 25;
const BOOM_M = 3.4;
const MAX_BOOM_M = 16;
/** Right and up, for each metre back, so that the body does not hide what is aimed at. */
const SHOULDER = new Vector3(0.16, 0.07, 1);
/** More than the near plane's half diagonal. */
const CLEARANCE_M = 0.24;
/** Any nearer, and the camera would be inside the head. */
const MIN_BOOM_M = 0.55;
const EASE_PER_S = 4;
const PROBES = [
  [0, 0],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
].map(([x, y]) => new Vector3(x, y, 0).multiplyScalar(CLEARANCE_M * Math.SQRT1_2));

/**
 * Spawns and corners lie on round numbers, and a software rasteriser smears a triangle that has a
 * corner exactly in the camera's plane.
 */
const NUDGE_M = 0.0013;

export class CameraRig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG, 1, 0.15, 1400);
  readonly #obstacles: Obstacles;
  #boomM = BOOM_M;
  #isInHead = true;

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
  }

  /** Also true in third person, with the player's back to a wall. */
  get isInHead(): boolean {
    return this.#isInHead;
  }

  follow({ eye, speedMs, mountRadiusM }: Subject, view: View, elapsedS: number): void {
    const { camera } = this;
    camera.rotation.set(view.pitchRad, view.yawRad, 0, "YXZ");
    camera.position.copy(eye);
    const back = SHOULDER.clone().normalize().applyQuaternion(camera.quaternion);
    const wantedM = view.thirdPerson ? Math.min(BOOM_M + 1.2 * mountRadiusM, MAX_BOOM_M) : 0;
    const easedM = MathUtils.damp(this.#boomM, wantedM, EASE_PER_S, elapsedS);
    // It eases out, but is pushed in at once.
    this.#boomM = view.thirdPerson ? Math.min(easedM, this.#roomM(eye, back, easedM)) : 0;
    this.#isInHead = this.#boomM < MIN_BOOM_M;
    camera.position.addScaledVector(back, this.#boomM + NUDGE_M);

    const widening = WIDENING_DEG * MathUtils.smoothstep(speedMs, 4, WIDEST_AT_MS);
    camera.fov = MathUtils.damp(camera.fov, FIELD_OF_VIEW_DEG + widening, EASE_PER_S, elapsedS);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  #roomM(eye: Vector3, back: Vector3, lengthM: number): number {
    const { quaternion } = this.camera;
    const origins = PROBES.map((probe) => probe.clone().applyQuaternion(quaternion).add(eye));
    return Math.max(0, this.#obstacles.clearM(origins, back, lengthM + CLEARANCE_M) - CLEARANCE_M);
  }
}
