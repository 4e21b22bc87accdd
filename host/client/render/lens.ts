import type { Object3D, PerspectiveCamera, Scene } from "three";

/** Looks at the world from somewhere other than the player's eyes, and adds to the picture. */
export interface Lens {
  /** Its place, its direction and its field of view are used. */
  readonly camera: PerspectiveCamera;
  /** Drawn among the world's things. */
  readonly scene: Object3D;
  /** Drawn over the finished picture, with no depth, haze or grading. */
  readonly overlay: Scene;
  /** Before the world is made ready for a picture. */
  aim(elapsedS: number): void;
  /** After that, when every thing is where it will be drawn. */
  dress(elapsedS: number): void;
}
