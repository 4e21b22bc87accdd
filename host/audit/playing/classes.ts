// Puts one of each class in the world, and finds the things that concern the audited mod.
import { NO_ENTITY } from "../../../kernel/entities/entity-store.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { spawnOf } from "../../../kernel/players/joining.ts";
import { directionOf } from "../../../kernel/space/angles.ts";
import { add, scale, type Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { ClassType } from "../../../kernel/vocabulary/types.ts";
import { type Act, wait } from "./act.ts";
import type { Scene } from "./scene.ts";

const MAX_PLACED = 128;
/** Mods put their own things, and their missions' rings, nearer the spawn than this. */
const FIRST_RING_M = 24;
const LAST_RING_M = 120;
const SPACING_M = 12;
const SKY_M = 40;
/** Ground that is further above or below the spawn is a roof or a river's bed. */
const MAX_RISE_M = 2;
const DROP_M = 0.5;
const TICKS_TO_SETTLE = 40;

/** Stands for the entities of one class. */
export interface Thing {
  /** The newest, which is the one that the audit placed unless the mod has spawned another since. */
  entity: number;
  oldest: number;
  classType: ClassType;
}

/** Open ground in rings round the spawn and, when that runs out, the air above it. */
function* spotsIn(state: WorldState): Generator<Vec3, never> {
  const centre = spawnOf(state, 0).position;
  for (let radiusM = FIRST_RING_M; radiusM <= LAST_RING_M; radiusM += SPACING_M) {
    for (let alongM = SPACING_M / 2; alongM < 6 * radiusM; alongM += SPACING_M) {
      const above = add(add(centre, scale(directionOf(alongM / radiusM), radiusM)), [0, SKY_M, 0]);
      const hit = state.physics.queries.ray(above, [0, -1, 0], SKY_M + MAX_RISE_M);
      const isOpen = hit?.entity === NO_ENTITY && hit.distanceM > SKY_M - MAX_RISE_M;
      if (isOpen) yield add(hit.point, [0, DROP_M, 0]);
    }
  }
  for (let heightM = SPACING_M; ; heightM += SPACING_M) yield add(centre, [0, heightM, 0]);
}

function concerns({ subject, props }: Scene, { id, components }: ClassType): boolean {
  if ([subject, props].includes(namespaceOf(id))) return true;
  return [...components.keys()].some(({ provider }) => provider?.id === subject);
}

/** The mod's own come first, and then those that carry a component which it provides. */
export function* placeClasses(scene: Scene): Act {
  const { world, subject, tally } = scene;
  const { state } = world;
  const isOwn = ({ id }: ClassType): boolean => namespaceOf(id) === subject;
  const classes = state.vocabulary.classes.items.filter((one) => concerns(scene, one));
  const wanted = [...classes.filter(isOwn), ...classes.filter((one) => !isOwn(one))];
  for (const { id } of classes.filter(isOwn)) tally.found("classes", id);

  const spots = spotsIn(state);
  const placed = wanted.slice(0, MAX_PLACED);
  for (const [index, classType] of placed.entries()) {
    const author = namespaceOf(classType.id);
    const source = `${author}:overlay/placed-by-audit`;
    const at = { world: [...spots.next().value] as [number, number, number] };
    const entry = { op: "place", iid: `${source}#n${index}`, class: classType.id, at } as const;
    world.queueInput({ kind: "change-layer", change: { layer: "overlay", author, source, entry } });
    if (isOwn(classType)) tally.done("classes", classType.id);
  }
  yield* wait(TICKS_TO_SETTLE);
}

/** One for each class that the mod defines, owns or serves, with its own first. */
export function thingsIn(scene: Scene): Thing[] {
  const { entities, vocabulary } = scene.world.state;
  const things = new Map<ClassType, Thing>();
  for (const { owner, classType, members } of entities.groups) {
    const isPlaceable = vocabulary.classes.find(classType.id) !== undefined;
    const isConcerned = owner.id === scene.subject || concerns(scene, classType);
    if (members.count === 0 || !isPlaceable || !isConcerned) continue;
    const ids = members.list();
    const known = things.get(classType);
    const entity = Math.max(known?.entity ?? 0, ids[ids.length - 1]);
    things.set(classType, {
      entity,
      oldest: Math.min(known?.oldest ?? Infinity, ids[0]),
      classType,
    });
  }
  const rankOf = ({ classType }: Thing): number =>
    namespaceOf(classType.id) === scene.subject ? 0 : 1;
  return [...things.values()].sort((a, b) => rankOf(a) - rankOf(b) || a.entity - b.entity);
}
