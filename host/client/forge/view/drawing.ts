// What edit mode adds to the picture: markers, volumes, ghosts, highlights, welds and parents.
import { BoxGeometry, DoubleSide, Group, Matrix4, OctahedronGeometry, Scene, Vector3 } from "three";
import type { JoinView } from "../../../forge/protocol.ts";
import { poseMatrix } from "../../render/looks/primitives.ts";
import type { Ghost } from "../editor.ts";
import type { Figure, Figures, Standing } from "./figures.ts";
import type { FreeCamera } from "./free-camera.ts";
import { Strokes } from "./strokes.ts";
import { Tinted } from "./tinted.ts";
import { TINTS } from "./tints.ts";

export const WORLD = "@world";

const DIAMOND = new OctahedronGeometry();
const CUBE = new BoxGeometry();
const MARKER_PX = 15;
const KNOT_PX = 9;
const JOIN_SIGHT_M = 60;

export class Drawing {
  readonly scene = new Group();
  readonly overlay = new Scene();
  readonly strokes = new Strokes(2);
  readonly ghosts = new Map<string, readonly Ghost[]>();
  readonly #figures: Figures;
  readonly #camera: FreeCamera;
  readonly #edges = new Strokes(1.5);
  readonly #spectres = new Tinted({ opacity: 0.7 });
  readonly #washes = new Tinted({ opacity: 0.22, depthWrite: false });
  readonly #volumes = new Tinted({ opacity: 0.14, depthWrite: false, side: DoubleSide });
  readonly #markers = new Tinted({});

  constructor(figures: Figures, camera: FreeCamera) {
    this.#figures = figures;
    this.#camera = camera;
    this.scene.add(this.#spectres.group, this.#washes.group, this.#volumes.group, this.#edges.mesh);
    this.overlay.add(this.strokes.mesh, this.#markers.group);
  }

  /** Something that the world's own picture leaves out. */
  reveal(standing: Standing): void {
    const tint = standing.thing.entity === 0 ? TINTS.readOnly : TINTS.logic;
    this.#figure(standing, this.#figures.matrixOf(standing), tint);
  }

  highlight(standing: Standing, tint: number): void {
    this.strokes.box(standing.bounds, this.#figures.matrixOf(standing), tint);
    for (const [part, shapes] of standing.look?.levels[0].shapes.entries() ?? []) {
      const matrix = this.#figures.partMatrixOf(standing, part);
      for (const { geometry } of shapes) this.#washes.add(geometry, matrix, tint);
    }
  }

  /** A line with a block at each end. To the world, it goes down to the thing's foot. */
  weld({ a, b }: JoinView): void {
    const [first, second] = [this.#figures.get(a), this.#figures.get(b)];
    const from = first && this.#nearMiddleOf(first);
    if (!first || !from || (!second && b !== WORLD)) return;
    const footM = first.bounds.getSize(new Vector3()).y / 2;
    const to = second ? this.#figures.middleOf(second) : from.clone().setY(from.y - footM);
    this.strokes.line(from, to, TINTS.weld);
    for (const end of [from, to]) this.#markers.add(CUBE, this.#dot(end, KNOT_PX), TINTS.weld);
  }

  /** Dashes, with a diamond at the parent's end. */
  parentage(child: Standing): void {
    const parent = this.#figures.get(child.thing.parent);
    const from = this.#nearMiddleOf(child);
    if (!parent || !from) return;
    const to = this.#figures.middleOf(parent);
    this.strokes.dashes(from, to, TINTS.parent);
    this.#markers.add(DIAMOND, this.#dot(to, KNOT_PX), TINTS.parent);
  }

  /** Adds the ghosts, and sends all that has been drawn since the last call. */
  finish(): void {
    for (const ghosts of this.ghosts.values()) {
      for (const ghost of ghosts) {
        const matrix = poseMatrix(ghost.pose.position, ghost.pose.rotation);
        this.#figure(this.#figures.figureOf(ghost), matrix, ghost.tint);
      }
    }
    const parts = [this.#spectres, this.#washes, this.#volumes, this.#markers];
    for (const part of [...parts, this.#edges, this.strokes]) part.upload();
  }

  #nearMiddleOf(standing: Standing): Vector3 | undefined {
    const middle = this.#figures.middleOf(standing);
    return middle.distanceTo(this.#camera.lens.position) < JOIN_SIGHT_M ? middle : undefined;
  }

  #figure({ look, size, bounds }: Figure, matrix: Matrix4, tint: number): void {
    for (const { geometry } of look?.levels[0].shapes.flat() ?? [])
      this.#spectres.add(geometry, matrix, tint);
    if (look) return;
    const origin = new Vector3().setFromMatrixPosition(matrix);
    this.#markers.add(DIAMOND, this.#dot(origin, MARKER_PX), tint);
    if (!size) return;
    const filled = new Matrix4()
      .setPosition(bounds.getCenter(new Vector3()))
      .scale(bounds.getSize(new Vector3()));
    this.#volumes.add(CUBE, filled.premultiply(matrix), tint);
    this.#edges.box(bounds, matrix, tint);
  }

  /** For a shape that is as large in the picture wherever it is. */
  #dot(at: Vector3, sizePx: number): Matrix4 {
    const sizeM = sizePx * this.#camera.metresPerPixel(at.distanceTo(this.#camera.lens.position));
    return new Matrix4().makeScale(sizeM, sizeM, sizeM).setPosition(at);
  }
}
