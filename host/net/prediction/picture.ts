// What the page is shown: the mirror's frames, with what the guest simulates in place of the server's.
import { handOf } from "../../../kernel/players/hand.ts";
import { eyeOf } from "../../../kernel/players/player.ts";
import {
  add,
  lengthOf,
  NO_ROTATION,
  type Pose,
  subtract,
  type Vec3,
} from "../../../kernel/space/pose.ts";
import type { Mirror } from "../mirror/mirror.ts";
import { placeAt } from "../mirror/players.ts";
import { SEND_TICKS } from "../wire/state/packet.ts";
import { Echoes } from "./echoes.ts";
import { heldOn, viewOf, withOwnGauges } from "./overlay.ts";
import { carriedPath, simulatedPath, trafficPath } from "./paths.ts";
import { type Path, Redrawing } from "./redrawing.ts";
import type { Rig, Stint } from "./stint.ts";

export type View = ReturnType<Mirror["take"]>;

/** Knocks that are further off than this are among stand-ins, and the server's to tell of. */
const EARSHOT_M = 12;

function standingAt(position: Vec3): Pose {
  return { position, rotation: NO_ROTATION };
}

type Paths = Map<number, Path>;

function pathsOf({ state, mirror, standIns, player }: Rig, stint: Stint, last: Paths): Paths {
  const { mount, feetBefore } = stint;
  const paths = new Map<number, Path>();
  for (const eid of mount ? standIns.traffic : []) {
    const path = trafficPath(mirror, eid, player.position, state.tick);
    if (path) paths.set(eid, path);
  }
  for (const assembly of mount ? [mount.assembly, ...standIns.loans] : standIns.loans) {
    paths.set(assembly.entity, simulatedPath(state.physics, assembly));
  }
  if (mount) return paths;
  const gripped = player.grip?.entity;
  const carried = gripped && carriedPath(mirror, gripped, player.position, last.get(gripped));
  if (carried) paths.set(gripped, carried);
  const walk = { before: standingAt(feetBefore), now: standingAt(player.position) };
  return paths.set(player.entity, walk);
}

export class Picture {
  readonly #mirror: Mirror;
  readonly #redrawing: Redrawing;
  readonly #echoes = new Echoes();
  #paths: Paths = new Map();
  /** As of the last frame. */
  #tool: number | undefined;
  /** Where the guest's own walking last put them, and the tick by which the mirror shows what ended it. */
  #lastStride: { feet: Pose | undefined; untilTick: number } | undefined;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
    this.#redrawing = new Redrawing(mirror);
  }

  /** It is next drawn where it is, however far that is from where it was. */
  forget(eid: number): void {
    this.#redrawing.forget(eid);
  }

  /** After each step. */
  draw(rig: Rig | undefined, stint: Stint | undefined): void {
    if (!rig) return;
    const { state, player } = rig;
    this.#paths = stint ? pathsOf(rig, stint, this.#paths) : new Map();
    this.#redrawing.draw(this.#paths);
    if (stint && !stint.mount) {
      const feet = this.#redrawing.poses.get(player.entity)?.[0];
      this.#lastStride = { feet, untilTick: this.#mirror.tick + 2 * SEND_TICKS };
    }
    const oneShots = state.stage.takeOneShots();
    this.#echoes.play(
      oneShots.filter(({ position }) => lengthOf(subtract(position, player.position)) <= EARSHOT_M),
    );
  }

  take(rig: Rig | undefined, stint: Stint | undefined): View {
    const { frame, self } = rig && stint ? this.#takeWith(rig, stint) : this.#takeWithout();
    if (!stint || stint.mount) this.#linger({ frame, self });
    this.#tool = self?.holding;
    return { frame: { ...frame, oneShots: this.#echoes.merge(frame.oneShots) }, self };
  }

  /** The mirror still shows them some strides back, so they wait for it where they were. */
  #linger({ frame, self }: View): void {
    const stride = this.#lastStride;
    if (!stride || !self || self.seat || this.#mirror.shownTick >= stride.untilTick) return;
    const own = frame.players.filter(({ entity }) => entity === self.entity);
    for (const view of [self, ...own]) placeAt(view, stride.feet);
  }

  #takeWithout(): View {
    const view = this.#mirror.take({ poses: this.#redrawing.poses, shows: () => false });
    // The server's count of the floor's turning is not the guest's, and the change would turn the view.
    if (view.self) view.self.floorYawRad = undefined;
    return view;
  }

  #takeWith({ state, foresight, player }: Rig, { entity, mount }: Stint): View {
    const poses = new Map(this.#redrawing.poses);
    const truly = mount?.assembly.parts[0].pose.position ?? player.position;
    const shift = subtract(poses.get(entity)?.[0]?.position ?? truly, truly);
    if (this.#tool) poses.set(this.#tool, [handOf(player, add(eyeOf(player), shift))]);
    const shows = (eid: number, mod: string): boolean =>
      eid === entity && foresight.showing.has(state.mods.find(mod) ?? state.core);

    const { frame, self } = this.#mirror.take({ poses, shows });
    const view = viewOf(player, add(player.position, shift));
    const ownPanels = state.stage.panelsFor(player.entity);
    return {
      frame: {
        ...frame,
        players: frame.players.map((one) =>
          one.entity === player.entity ? { ...one, ...view } : one,
        ),
        held: [...frame.held, ...heldOn(state.stage.held(), entity, shift)],
        panels: frame.panels.map((panel) => withOwnGauges(panel, ownPanels)),
      },
      self: self && { ...self, ...view },
    };
  }
}
