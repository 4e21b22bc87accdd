import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { chaseOf, type Mount } from "./chase.ts";
import type { Obstacles } from "./obstacles.ts";

export interface View {
  /** The entity whose eyes these are. With none, the camera stands at the base's first spawn. */
  player: number | undefined;
  yawRad: number;
  pitchRad: number;
  thirdPerson: boolean;
  /** The picture is taken from here, and the player stays where they are. */
  from?: PerspectiveCamera;
}

export interface Subject {
  eye: Vector3;
  speedMs: number;
  /** What they ride, which the camera backs off to fit in. */
  mount?: Mount;
  /** They hold a tool, so the middle of the picture must be where they look. */
  isAiming?: boolean;
}

export const FIELD_OF_VIEW_DEG = 62;
const WIDENING_DEG = 10;
const WIDEST_AT_MS = 25;
const BOOM_M = 3.4;
/** A chase looks down by this much more than the player does. */
const CHASE_DIP_RAD = 0.17;
const STRAIGHT_BACK = new Vector3(0, 0, 1);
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
  /** From 0 over the shoulder to 1 in a chase. */
  #chasing = 0;
  /** From the eye to the latest chase's pivot. */
  readonly #toPivot = new Vector3();

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
  }

  /** Also true in third person, with the player's back to a wall. */
  get isInHead(): boolean {
    return this.#isInHead;
  }

  follow({ eye, speedMs, mount, isAiming }: Subject, view: View, elapsedS: number): void {
    const { camera } = this;
    const chase = mount && chaseOf(mount, eye, speedMs);
    if (chase) this.#toPivot.subVectors(chase.pivot, eye);
    const easedChasing = MathUtils.damp(
      this.#chasing,
      chase && !isAiming ? 1 : 0,
      EASE_PER_S,
      elapsedS,
    );
    this.#chasing = view.thirdPerson ? easedChasing : 0;

    const pitchRad = Math.max(view.pitchRad - this.#chasing * CHASE_DIP_RAD, -Math.PI / 2);
    camera.rotation.set(pitchRad, view.yawRad, 0, "YXZ");
    const pivot = this.#pivot(eye);
    const back = SHOULDER.clone().lerp(STRAIGHT_BACK, this.#chasing);
    back.normalize().applyQuaternion(camera.quaternion);
    const easedM = MathUtils.damp(this.#boomM, chase?.boomM ?? BOOM_M, EASE_PER_S, elapsedS);
    // It eases out, but is pushed in at once.
    this.#boomM = view.thirdPerson ? Math.min(easedM, this.#roomM(pivot, back, easedM)) : 0;
    camera.position.copy(pivot).addScaledVector(back, this.#boomM + NUDGE_M);
    this.#isInHead = camera.position.distanceTo(eye) < MIN_BOOM_M;

    const widening = WIDENING_DEG * MathUtils.smoothstep(speedMs, 4, WIDEST_AT_MS);
    camera.fov = MathUtils.damp(camera.fov, FIELD_OF_VIEW_DEG + widening, EASE_PER_S, elapsedS);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  standAt({ position, quaternion, fov }: PerspectiveCamera, eye: Vector3): void {
    const { camera } = this;
    camera.position.copy(position);
    camera.quaternion.copy(quaternion);
    camera.fov = fov;
    this.#isInHead = position.distanceTo(eye) < MIN_BOOM_M;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** Stops short of a ceiling between the eye and where a chase would have it. */
  #pivot(eye: Vector3): Vector3 {
    const wantedM = this.#chasing * this.#toPivot.length();
    if (wantedM < NUDGE_M) return eye;
    const way = this.#toPivot.clone().normalize();
    return eye.clone().addScaledVector(way, Math.min(wantedM, this.#roomM(eye, way, wantedM)));
  }

  #roomM(eye: Vector3, back: Vector3, lengthM: number): number {
    const { quaternion } = this.camera;
    const origins = PROBES.map((probe) => probe.clone().applyQuaternion(quaternion).add(eye));
    return Math.max(0, this.#obstacles.clearM(origins, back, lengthM + CLEARANCE_M) - CLEARANCE_M);
  }
}
