// Writes what a guest's own kernel shows over a frame from the mirror.
import { eyeOf, type Player } from "../../../kernel/players/player.ts";
import type { Held, Panel, Widget } from "../../../kernel/present/effects.ts";
import { add, type Vec3 } from "../../../kernel/space/pose.ts";
import type { MirroredSelf } from "../mirror/players.ts";

const GAUGES: Widget["kind"][] = ["dial", "bar"];

/** `feet` is where they are drawn. A driver's place comes from their seat, which the mirror puts them in. */
export function viewOf(player: Player, feet: Vec3): Partial<MirroredSelf> {
  const { gait, yawRad, pitchRad, seat } = player;
  const steering = { yawRad, pitchRad, velocity: gait.velocity };
  if (seat) return steering;
  return {
    ...steering,
    position: feet,
    eye: eyeOf({ ...player, position: feet }),
    grounded: gait.airTicks === 0,
    floorYawRad: gait.platform && gait.turnedRad,
    seat: undefined,
    isDriving: false,
  };
}

/** Those that are on the entity, moved by as much as it is drawn from where it is. */
export function heldOn(held: readonly Held[], entity: number, shift: Vec3): Held[] {
  return held.flatMap((effect): Held | [] => {
    if ("entity" in effect) return effect.entity === entity ? effect : [];
    if (!("anchor" in effect) || effect.anchor !== entity) return [];
    if (effect.kind !== "line") return { ...effect, position: add(effect.position, shift) };
    return { ...effect, from: add(effect.from, shift), to: add(effect.to, shift) };
  });
}

/**
 * Each of a mod's dials and bars gives way to the guest's own, if it has as many of them. Its other
 * widgets stay the server's, since they may tell of more than one vehicle.
 */
export function withOwnGauges({ mod, widgets }: Panel, ownPanels: readonly Panel[]): Panel {
  const isGauge = ({ kind }: Widget): boolean => GAUGES.includes(kind);
  const own = ownPanels.find((panel) => panel.mod === mod)?.widgets.filter(isGauge) ?? [];
  if (own.length !== widgets.filter(isGauge).length) return { mod, widgets };
  return { mod, widgets: widgets.map((one) => (isGauge(one) ? (own.shift() as Widget) : one)) };
}
