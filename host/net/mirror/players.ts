import type { PlayerReport } from "../../../kernel/players/views.ts";
import { wrapAngle } from "../../../kernel/space/angles.ts";
import { add, type Pose, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import type { PlayerView } from "../../runtime/frames/frame.ts";
import { BEARING, headingOf } from "../wire/state/forms.ts";
import { FRACTION, POINT } from "../wire/state/lane-codecs.ts";
import type { OutlineOf } from "../wire/state/outlines.ts";
import type { Moment } from "./timeline.ts";

export interface MirroredPlayer extends PlayerView {
  /** A position among the seats of the class that they sit in. */
  seatIndex?: number;
  /** What carries them on foot, and their feet in its frame. */
  platform?: { entity: number; feet: Vec3 };
}

export interface MirroredSelf extends MirroredPlayer, PlayerReport {
  /** The entity that their tool has hold of. */
  gripping?: number;
}

export type PoseFinder = (eid: number) => Pose | undefined;

/** Leaves out anyone whose mount has not come yet. */
export function playersIn(
  moments: Iterable<Moment<OutlineOf<"player">>>,
  poseOf: PoseFinder,
): MirroredPlayer[] {
  const players: MirroredPlayer[] = [];
  for (const { outline, cursor } of moments) {
    const { kind: _, mount, seatPose, ...identity } = outline;
    const anchor = mount === undefined ? undefined : poseOf(mount);
    if (mount !== undefined && !anchor) continue;
    const { eyeM, seatTurnRad, ...bearing } = BEARING.read({ ...cursor, anchor });
    const [x, y, z] = bearing.position;
    const player: MirroredPlayer = { ...identity, ...bearing, eye: [x, y + eyeM, z] };
    if (mount !== undefined && anchor && seatPose) {
      const yawRad = wrapAngle(headingOf(anchor) + seatTurnRad);
      player.seat = { entity: mount, pose: seatPose, yawRad };
    } else if (mount !== undefined) player.platform = { entity: mount, feet: POINT.read(cursor) };
    players.push(player);
  }
  return players.sort((a, b) => a.slot - b.slot);
}

export function placeAt(player: MirroredPlayer, feet: Pose | undefined): void {
  if (!feet) return;
  player.eye = add(feet.position, subtract(player.eye, player.position));
  player.position = feet.position;
}

export function selfAmong(
  players: readonly MirroredPlayer[],
  moments: Iterable<Moment<OutlineOf<"self">>>,
): MirroredSelf | undefined {
  for (const { outline, cursor } of moments) {
    const { kind: _, ...own } = outline;
    const player = players.find(({ entity }) => entity === own.entity);
    if (player) return { ...player, ...own, healthFraction: FRACTION.read(cursor) };
  }
  return undefined;
}
