// How each thing shows in edit mode, and where.
import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import type { Pose, Vec3 } from "../../../../kernel/space/pose.ts";
import type { ClassListing, ThingView } from "../../../forge/protocol.ts";
import type { Look } from "../../render/looks/look.ts";
import { poseMatrix } from "../../render/looks/primitives.ts";
import type { Sights } from "../../render/world-scene.ts";
import type { Ghost } from "../editor.ts";

export interface Figure {
  /** Without one it is drawn as a marker, which play hides. */
  look?: Look;
  /** The extents of the box that it acts in, if it has no look. */
  size?: Vec3;
  /** In its own frame. */
  bounds: Box3;
  /** About its origin. */
  radiusM: number;
}

/** A thing as it stands in the picture. */
export interface Standing extends Figure {
  thing: ThingView;
  /** Where its entry puts it. */
  entered: Matrix4;
}

const MARKER_SIZE: Vec3 = [0.4, 0.4, 0.4];
/** Its origin is the middle of its surface. */
const WATER = "core:zone/water";

export function poseIn(matrix: Matrix4): Pose {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  matrix.decompose(position, rotation, new Vector3());
  return { position: position.toArray(), rotation: rotation.toArray() };
}

export class Figures {
  readonly #sights: () => Sights | undefined;
  readonly #classes: ReadonlyMap<string, ClassListing>;
  readonly #standing = new Map<string, Standing>();
  /** Those that the picture would not show by itself: with no look, or with no entity. */
  readonly unseen = new Set<Standing>();
  /** Those that have a parent. */
  readonly children = new Set<Standing>();

  constructor(sights: () => Sights | undefined, classes: ReadonlyMap<string, ClassListing>) {
    this.#sights = sights;
    this.#classes = classes;
  }

  get all(): Iterable<Standing> {
    return this.#standing.values();
  }

  get(iid: string | undefined): Standing | undefined {
    return iid === undefined ? undefined : this.#standing.get(iid);
  }

  startAfresh(things: Iterable<ThingView>): void {
    this.#standing.clear();
    this.unseen.clear();
    this.children.clear();
    this.change(things, []);
  }

  change(things: Iterable<ThingView>, gone: string[]): void {
    for (const iid of gone) this.#forget(iid);
    for (const thing of things) {
      this.#forget(thing.iid);
      // What play has destroyed is still there for its builder, but not if it was the town's.
      if (thing.entity === 0 && thing.builder === undefined) continue;
      const { look, size, bounds, radiusM } = this.figureOf({ ...thing, classId: thing.class });
      const entered = poseMatrix(thing.pose.position, thing.pose.rotation);
      const standing = { look, size, bounds, radiusM, thing, entered };
      this.#standing.set(thing.iid, standing);
      if (!look || thing.entity === 0) this.unseen.add(standing);
      if (thing.parent !== undefined) this.children.add(standing);
    }
  }

  figureOf({ classId, variant, kv }: Pick<Ghost, "classId" | "variant" | "kv">): Figure {
    const look = this.#sights()?.lookOf(classId, variant);
    if (look && !look.bounds.isEmpty()) return { look, bounds: look.bounds, radiusM: look.radiusM };
    const spec = this.#classes.get(classId)?.keyvalues.size;
    const isVolume = spec?.type === "vec3" && !spec.array;
    const size = isVolume ? ((kv?.size ?? spec.default) as Vec3 | undefined) : undefined;
    const extents = new Vector3(...(size ?? MARKER_SIZE).map(Math.abs));
    const centre = new Vector3(0, classId === WATER ? -extents.y / 2 : 0, 0);
    const bounds = new Box3().setFromCenterAndSize(centre, extents);
    return { size, bounds, radiusM: centre.length() + extents.length() / 2 };
  }

  /** From its own frame to the world's, as last drawn. It is not the caller's to change. */
  matrixOf({ thing, entered }: Standing): Matrix4 {
    const sights = this.#sights();
    const track = sights?.placed(thing.entity)?.root;
    return sights && track?.hasPose ? track.at(sights.shownTick).matrix : entered;
  }

  /** The same, for what moves with one of its parts. */
  partMatrixOf(standing: Standing, part: number): Matrix4 {
    const sights = this.#sights();
    const placed = sights?.placed(standing.thing.entity);
    if (!sights || !placed?.root.hasPose) return standing.entered;
    return placed.matrixOf(part, sights.shownTick, new Matrix4());
  }

  middleOf(standing: Standing): Vector3 {
    const middle = standing.look ? standing.bounds.getCenter(new Vector3()) : new Vector3();
    return middle.applyMatrix4(this.matrixOf(standing));
  }

  #forget(iid: string): void {
    const standing = this.#standing.get(iid);
    if (!standing) return;
    this.unseen.delete(standing);
    this.children.delete(standing);
    this.#standing.delete(iid);
  }
}
