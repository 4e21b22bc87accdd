// Players' bodies, the tools in their hands, and other figures.
import { Euler, Matrix4, type PerspectiveCamera, Vector3 } from "three";
import type { Look } from "../../../looks/look.ts";
import type { Frame } from "../../../runtime/frames/frame.ts";
import type { Batches, Copy } from "../batches.ts";
import type { CameraRig, Subject, View } from "../camera/camera-rig.ts";
import { addFinished } from "../looks/finish.ts";
import type { Placed, Things } from "../motion/things.ts";
import { Bystanders, isBystander } from "./bystanders.ts";
import { type Appearance, Crowd } from "./crowd.ts";
import type { Figure } from "./figure.ts";
import { Garments } from "./garments.ts";
import { type Gaze, Person } from "./person.ts";

/** Where the grip is in the camera's frame, in first person. */
const GRIP_IN_VIEW = new Vector3(0.3, -0.3, -0.62);
/** Smaller and nearer looks the same, and keeps the tool out of walls. */
const SHRINK_IN_VIEW = 0.5;
/** A larger tool is drawn at this size, so that none can blindfold its holder. */
const MAX_TOOL_RADIUS_M = 0.8;

export class People {
  /** Players, their tools and bystanders, which are not drawn as other things are. */
  readonly entities = new Set<number>();
  readonly crowd = new Crowd();
  garments = new Garments();
  /** By slot. A player is dressed again when theirs is another object. */
  looks = new Map<number, Look>();
  readonly #things: Things;
  readonly #batches: Batches;
  readonly #bystanders = new Bystanders();
  #standing: Placed[] = [];
  #people = new Map<number, Person>();
  #swayRad = 0;

  constructor(things: Things, batches: Batches) {
    this.#things = things;
    this.#batches = batches;
  }

  apply({ players, tick }: Frame, previousTick: number): void {
    const people = new Map<number, Person>();
    this.entities.clear();
    for (const view of players) {
      const person = this.#people.get(view.entity) ?? new Person(view);
      person.update(view, tick, previousTick);
      people.set(view.entity, person);
      this.entities.add(view.entity);
      if (view.holding !== undefined) this.entities.add(view.holding);
    }
    this.#people = people;
    this.#standing = [...this.#things.visible].filter(isBystander);
    for (const { id } of this.#standing) this.entities.add(id);
  }

  /** As last drawn. */
  get players(): Iterable<Person> {
    return this.#people.values();
  }

  /** Where a player is, or the holder of a tool. */
  positionOf(entity: number): Vector3 | undefined {
    if (!this.entities.has(entity)) return undefined;
    const isOrHolds = ({ view }: Person): boolean => [view.entity, view.holding].includes(entity);
    return [...this.#people.values()].find(isOrHolds)?.eye.position;
  }

  subject(entity: number | undefined, tick: number): Subject | undefined {
    const person = entity === undefined ? undefined : this.#people.get(entity);
    if (!person) return undefined;
    const { look, root } = this.#things.get(person.view.seat?.entity) ?? {};
    const isSeen = look && root?.hasPose && !look.bounds.isEmpty();
    const mount = isSeen ? { bounds: look.bounds, matrix: root.at(tick).matrix } : undefined;
    const isAiming = person.view.holding !== undefined;
    return { eye: person.eye.at(tick).position, speedMs: person.speedMs, mount, isAiming };
  }

  draw(tick: number, elapsedS: number, view: View, rig: CameraRig): void {
    const eye = rig.camera.position;
    const appear = (figure: Figure, isUnseen = false): Appearance => {
      const costume = figure.costume(this.garments, figure.crown.distanceTo(eye));
      return { figure, costume, isUnseen };
    };
    const bystanders = this.#bystanders.pose(this.#standing, tick, elapsedS, eye);
    const appearances = bystanders.map((figure) => appear(figure));
    // Last, since the local player may be only a shadow.
    const isLocal = (person: Person): boolean => person.view.entity === view.player;
    const localLast = [...this.#people.values()].sort((a, b) => +isLocal(a) - +isLocal(b));
    for (const person of localLast) {
      const gaze: Gaze = isLocal(person) ? view : person.view;
      const mount = this.#things.get(person.view.seat?.entity);
      person.eye.at(tick);
      person.dress(this.looks.get(person.view.slot));
      person.pose(tick, elapsedS, gaze, mount?.root.at(tick));
      const isUnseen = isLocal(person) && rig.isInHead;
      appearances.push(appear(person.figure, isUnseen));

      const tool = this.#things.get(person.view.holding);
      if (!tool) continue;
      const grip = isUnseen
        ? this.#inView(person, elapsedS, rig.camera)
        : this.#inHand(person, gaze);
      this.#drawTool(tool, grip, { castsShadow: !isUnseen });
    }
    this.crowd.show(appearances, this.garments.plain);
  }

  #inHand({ figure }: Person, { yawRad, pitchRad }: Gaze): Matrix4 {
    const aim = new Euler(pitchRad, yawRad, 0, "YXZ");
    return new Matrix4().makeRotationFromEuler(aim).setPosition(figure.rightHand);
  }

  #inView({ view, speedMs }: Person, elapsedS: number, camera: PerspectiveCamera): Matrix4 {
    const pace = view.seat ? 0 : Math.min(speedMs, 6);
    this.#swayRad += elapsedS * (1.2 + 1.6 * pace);
    const sway = new Vector3(Math.sin(this.#swayRad), Math.sin(2 * this.#swayRad) / 2, 0);
    const grip = sway.multiplyScalar(0.002 + 0.0025 * pace).add(GRIP_IN_VIEW);
    const shrunk = camera.matrixWorld.clone().scale(new Vector3().setScalar(SHRINK_IN_VIEW));
    return shrunk.multiply(new Matrix4().makeRotationY(0.06).setPosition(grip));
  }

  #drawTool(tool: Placed, grip: Matrix4, copy: Copy): void {
    const { look, posed } = tool;
    if (!look) return;
    grip.scale(new Vector3().setScalar(Math.min(1, MAX_TOOL_RADIUS_M / look.radiusM)));
    for (const [part, shapes] of look.levels[0]?.shapes.entries() ?? []) {
      const matrix = posed.get(part)?.clone().premultiply(grip) ?? grip;
      for (const shape of shapes) addFinished(this.#batches, shape, matrix, copy, tool);
    }
  }
}
