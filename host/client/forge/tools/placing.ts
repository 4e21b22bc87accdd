// A ghost that rests on surfaces and can be turned, until it is put down.
import { Box3, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { compose, type Pose } from "../../../../kernel/space/pose.ts";
import { poseMatrix } from "../../render/looks/primitives.ts";
import { button, el } from "../../ui/dom.ts";
import type { Drag, Editor, Ghost, Pointer, Spot, Surface } from "../editor.ts";
import { runShortcut } from "../input/shortcuts.ts";
import { icon } from "../ui/icon.ts";
import { keys } from "../ui/keys.ts";
import { cornersOf } from "../view/strokes.ts";
import { TINTS } from "../view/tints.ts";
import { onGrid, tidy } from "./grid.ts";

export interface Load {
  /** Their poses are in the frame of what is put down. */
  ghosts: Omit<Ghost, "tint">[];
  /** It is red while there is a reason that it cannot be put down. */
  isRefused(): boolean;
  putDown(pose: Pose): unknown;
}

const UP = new Vector3(0, 1, 0);
const TURN_RAD = Math.PI / 4;
const FREE_TURN_RAD = Math.PI / 36;
/** A surface whose normal is at least this upright is stood on. */
const FLOOR = 0.6;
/** Before it has been pointed anywhere, it is this far down the picture. */
const FIRST_PLACE = 0.66;
const GRAB_PX = 44;
const TURN_ARROW = "M20 12a8 8 0 1 1-2.6-5.9M20 3v5h-5";

/** Where a box, turned about the vertical, touches a surface and does not go into it. */
export function restingPose(
  bounds: Box3,
  yawRad: number,
  { point, normal }: Surface,
  isSnapping: boolean,
): Pose {
  const position = point.clone();
  if (normal.y >= FLOOR) {
    if (isSnapping) position.set(onGrid(point.x), point.y, onGrid(point.z));
    // It keeps to a slope as it goes to the grid.
    position.y -= position.clone().sub(point).dot(normal) / normal.y + bounds.min.y;
  } else {
    const corners = cornersOf(bounds, new Matrix4().makeRotationY(yawRad));
    position.addScaledVector(normal, -Math.min(...corners.map((corner) => corner.dot(normal))));
  }
  const rotation = new Quaternion().setFromAxisAngle(UP, yawRad);
  return tidy({ position: position.toArray(), rotation: rotation.toArray() });
}

export class Placing {
  readonly #here = button("primary touch", () => this.#putDown(), "Place here");
  readonly element = el(
    "div",
    "option-group",
    button("", () => this.#turn(-1), icon(TURN_ARROW), "Turn", keys("R")),
    this.#here,
  );
  readonly #editor: Editor;
  readonly #key: string;
  #load: Load | undefined;
  #bounds = new Box3();
  #yawRad = 0;
  #surface: Surface | undefined;

  constructor(editor: Editor, key: string) {
    this.#editor = editor;
    this.#key = key;
    this.element.hidden = true;
  }

  get isCarrying(): boolean {
    return this.#load !== undefined;
  }

  carry(load: Load, yawRad = this.#yawRad): void {
    this.#load = load;
    this.#yawRad = yawRad;
    this.#bounds = new Box3();
    for (const ghost of load.ghosts) {
      const matrix = poseMatrix(ghost.pose.position, ghost.pose.rotation);
      this.#bounds.union(this.#editor.figures.figureOf(ghost).bounds.clone().applyMatrix4(matrix));
    }
    this.element.hidden = false;
    this.#putAhead();
  }

  /** The step of a turn at which a prop, whose front is its +z, most nearly faces the camera. */
  get facingRad(): number {
    return TURN_RAD * Math.round(this.#editor.camera.rotation.y / TURN_RAD);
  }

  /** True if it was carrying anything. */
  drop(): boolean {
    const wasCarrying = this.isCarrying;
    this.#load = undefined;
    this.element.hidden = true;
    this.#show();
    return wasCarrying;
  }

  /** It stays where it was when the mouse goes off to a button. */
  pointAt(pointer: Pointer | undefined): void {
    if (pointer) this.#surface = pointer.surface;
    this.#show();
  }

  tap(pointer: Pointer): void {
    this.pointAt(pointer);
    this.#putDown();
  }

  /** A finger has no hover, so it drags the ghost instead. */
  drag(start: Pointer): Drag | undefined {
    if (!start.isTouch || !this.#isOnGhost(start)) return undefined;
    const from = this.#surface && this.#editor.toScreen(this.#surface.point);
    if (!from) return undefined;
    const move = ({ x, y, ...rest }: Spot): void => {
      const at = { ...rest, x: from.x + x - start.x, y: from.y + y - start.y };
      this.#surface = this.#editor.pick(at).surface ?? this.#surface;
      this.#show();
    };
    return { move, end() {}, cancel() {} };
  }

  onKey(event: KeyboardEvent): boolean {
    const turns = { r: () => this.#turn(-1), "Shift+r": () => this.#turn(1) };
    return this.isCarrying && runShortcut(event, turns);
  }

  #putAhead(): void {
    const ahead = { x: innerWidth / 2, y: innerHeight * FIRST_PLACE, isTouch: false, adds: false };
    this.pointAt(this.#editor.pick(ahead));
  }

  #pose(): Pose | undefined {
    const surface = this.#load && this.#surface;
    return surface && restingPose(this.#bounds, this.#yawRad, surface, this.#editor.isSnapping);
  }

  #isOnGhost({ ray, x, y }: Pointer): boolean {
    const pose = this.#pose();
    if (!pose) return false;
    const box = this.#bounds.clone().applyMatrix4(poseMatrix(pose.position, pose.rotation));
    const middle = this.#editor.toScreen(box.getCenter(new Vector3()));
    return ray.intersectsBox(box) || (!!middle && Math.hypot(middle.x - x, middle.y - y) < GRAB_PX);
  }

  #turn(steps: number): void {
    const stepRad = this.#editor.isSnapping ? TURN_RAD : FREE_TURN_RAD;
    const turnedRad = stepRad * (Math.round(this.#yawRad / stepRad) + steps);
    this.#yawRad = MathUtils.euclideanModulo(turnedRad, 2 * Math.PI);
    if (this.#surface) this.#show();
    else this.#putAhead();
  }

  #putDown(): void {
    const pose = this.#pose();
    if (!pose) {
      this.#editor.say("There is nothing there to put it on. Try the ground.", "warning");
      return;
    }
    this.#load?.putDown(pose);
    // Under a finger it would stay, and hide what has been placed.
    this.#surface = undefined;
    this.#show();
  }

  #show(): void {
    const pose = this.#pose();
    const tint = this.#load?.isRefused() ? TINTS.removed : TINTS.added;
    const ghosts = this.#load?.ghosts.flatMap((ghost) =>
      pose ? { ...ghost, pose: compose(pose, ghost.pose), tint } : [],
    );
    this.#editor.showGhosts(this.#key, ghosts ?? []);
    this.#here.disabled = !pose;
  }
}
