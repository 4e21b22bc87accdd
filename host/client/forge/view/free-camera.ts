import { Box3, MathUtils, PerspectiveCamera, Ray, Sphere, Vector3 } from "three";
import { FIELD_OF_VIEW_DEG } from "../../render/camera/camera-rig.ts";

interface Pixel {
  x: number;
  y: number;
}

const MAX_PITCH_RAD = 1.5;
/** An orbit does not swing down to less than this above what it turns about. */
const HEADROOM_M = 0.3;
const FRAMING = { leastM: 4, margin: 1.4, pitchRad: -0.5 };

/** Flies anywhere, through walls too. It is right at once, whether or not a picture is drawn. */
export class FreeCamera {
  readonly lens = new PerspectiveCamera(FIELD_OF_VIEW_DEG, 1, 0.15, 1400);
  #size = { width: 1, height: 1 };

  constructor() {
    this.lens.rotation.order = "YXZ";
  }

  /** In CSS pixels. */
  resize(width: number, height: number): void {
    this.#size = { width, height };
    this.lens.aspect = width / height;
    this.lens.updateProjectionMatrix();
  }

  startFrom({ position, quaternion }: PerspectiveCamera): void {
    this.lens.position.copy(position);
    this.lens.quaternion.copy(quaternion);
    this.lens.updateMatrixWorld();
  }

  look(rightRad: number, upRad: number): void {
    const { rotation } = this.lens;
    const pitchRad = MathUtils.clamp(rotation.x + upRad, -MAX_PITCH_RAD, MAX_PITCH_RAD);
    rotation.set(pitchRad, rotation.y - rightRad, 0);
    this.lens.updateMatrixWorld();
  }

  /** Turns as `look` does, and moves so that the pivot keeps its place in the picture. */
  orbit(pivot: Vector3, rightRad: number, upRad: number): void {
    const { position, quaternion } = this.lens;
    const floorM = Math.min(position.y, pivot.y + HEADROOM_M);
    const arm = position.clone().sub(pivot).applyQuaternion(quaternion.clone().invert());
    this.look(rightRad, upRad);
    position.copy(pivot).add(arm.applyQuaternion(quaternion));
    position.y = Math.max(position.y, floorM);
    this.lens.updateMatrixWorld();
  }

  /** Forward is the way that it looks, and up is the world's. */
  fly(rightM: number, upM: number, forwardM: number): void {
    const step = new Vector3(rightM, 0, -forwardM).applyQuaternion(this.lens.quaternion);
    this.#move(step.setY(step.y + upM));
  }

  /** What is `depthM` away follows the pointer. */
  pan(rightPx: number, downPx: number, depthM: number): void {
    const perPixel = this.metresPerPixel(depthM);
    const step = new Vector3(-rightPx, downPx, 0).multiplyScalar(perPixel);
    this.#move(step.applyQuaternion(this.lens.quaternion));
  }

  advance(towards: Pixel, lengthM: number): void {
    this.#move(this.rayThrough(towards).direction.multiplyScalar(lengthM));
  }

  frame(points: Vector3[]): void {
    if (points.length === 0) return;
    const { center, radius } = new Box3().setFromPoints(points).getBoundingSphere(new Sphere());
    const halfViewRad = MathUtils.degToRad(this.lens.fov / 2) * Math.min(1, this.lens.aspect);
    const backM = Math.max(FRAMING.leastM, (FRAMING.margin * radius) / Math.sin(halfViewRad));
    this.look(0, Math.min(0, FRAMING.pitchRad - this.lens.rotation.x));
    this.lens.position.copy(center);
    this.fly(0, 0, -backM);
  }

  metresPerPixel(depthM: number): number {
    return (2 * depthM * Math.tan(MathUtils.degToRad(this.lens.fov / 2))) / this.#size.height;
  }

  rayThrough({ x, y }: Pixel): Ray {
    const { width, height } = this.#size;
    const { position } = this.lens;
    const through = new Vector3((2 * x) / width - 1, 1 - (2 * y) / height, 0.5);
    return new Ray(position.clone(), through.unproject(this.lens).sub(position).normalize());
  }

  toScreen(point: Vector3): Pixel | undefined {
    const seen = point.clone().applyMatrix4(this.lens.matrixWorldInverse);
    if (seen.z > -this.lens.near) return undefined;
    const { x, y } = seen.applyMatrix4(this.lens.projectionMatrix);
    return { x: ((1 + x) * this.#size.width) / 2, y: ((1 - y) * this.#size.height) / 2 };
  }

  #move(step: Vector3): void {
    this.lens.position.add(step);
    this.lens.updateMatrixWorld();
  }
}
