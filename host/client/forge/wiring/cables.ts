import { CubicBezierCurve3, Vector3 } from "three";
import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import type { Pulse } from "../../../forge/protocol.ts";
import type { Wire, WireGraph } from "../../../forge/wire-graph.ts";
import { arch, stub } from "./cable-curve.ts";
import { type CableLook, CableMesh } from "./cable-mesh.ts";
import { type PlannedCable, planCables } from "./cable-plan.ts";
import { PULSE_S } from "./cable-shader.ts";

/** Whose a wire is, or that it has a flaw. The labels' style sheet has the same colours. */
export type CableKind = "own" | "mods" | "others" | "flawed";

/** What cables need to know of the world. */
export interface CableWorld {
  middleOf(iid: string): Vector3 | undefined;
  kindOf(wire: Wire): CableKind;
  isSelected(iid: string): boolean;
}

/** A thing that cables are plugged into. */
interface Socket {
  iid: string;
  position: Vector3;
  hasMoved: boolean;
}

export interface Cable extends PlannedCable {
  row: number;
  curve: CubicBezierCurve3;
  from: Socket;
  end?: Socket;
  kind: CableKind;
  isSelected: boolean;
  firedS: number;
}

export const CABLE_TINTS: Record<CableKind, number> = {
  own: 0xffc533,
  mods: 0x62d0e8,
  others: 0xc3cad4,
  flawed: 0xff4a3d,
};

const SELECTED_WEIGHT = 1.4;
const DASHES = 9;

function lookOf({ wire: { conn }, kind, isSelected }: Cable): CableLook {
  // Who these reach is known only as they fire.
  const isUncertain = conn.target.startsWith("!") && conn.target !== "!self";
  return {
    tint: CABLE_TINTS[kind],
    weight: isSelected ? SELECTED_WEIGHT : 1,
    dashes: isUncertain ? DASHES : 0,
  };
}

function signalOf(source: string, output: string, input: string): string {
  return `${source} ${output} ${input}`;
}

/** Every wire's cables, which follow their things and pulse as they fire. */
export class Cables {
  readonly drawn = new CableMesh();
  all: Cable[] = [];
  /** Counted in frames' time, so that a pulse is seen however late its frame comes. */
  nowS = PULSE_S;
  readonly #world: CableWorld;
  #sockets: Socket[] = [];
  #bySignal = new Map<string, Cable[]>();
  #isNew = false;

  constructor(world: CableWorld) {
    this.#world = world;
  }

  lay({ wires }: WireGraph): void {
    const sockets = new Map<string, Socket>();
    const socketOf = (iid: string): Socket => {
      const socket = sockets.get(iid) ?? { iid, position: new Vector3(), hasMoved: true };
      sockets.set(iid, socket);
      return socket;
    };
    this.all = planCables(wires).map((planned, row) => ({
      ...planned,
      row,
      curve: new CubicBezierCurve3(),
      from: socketOf(planned.wire.source.iid),
      end: planned.to === undefined ? undefined : socketOf(planned.to),
      kind: "own",
      isSelected: false,
      firedS: 0,
    }));
    this.#sockets = [...sockets.values()];
    this.#bySignal = groupBy(this.all, ({ wire: { source, conn } }) =>
      signalOf(source.iid, conn.output, conn.input),
    );
    this.#isNew = true;
    this.drawn.resize(this.all.length);
    this.recolour();
  }

  /** After the selection has changed, or who may change what. */
  recolour(): void {
    for (const cable of this.all) {
      const { wire, from, end, row } = cable;
      cable.kind = this.#world.kindOf(wire);
      cable.isSelected =
        this.#world.isSelected(from.iid) || (!!end && this.#world.isSelected(end.iid));
      this.drawn.setLook(row, lookOf(cable));
      this.drawn.setFired(row, cable.firedS);
    }
  }

  pulse({ source, output, input, target }: Pulse): void {
    for (const cable of this.#bySignal.get(signalOf(source, output, input)) ?? []) {
      const isReached = cable.end ? cable.end.iid === target : cable.wire.flaw === undefined;
      // A pulse runs to its end, or a wire that fires every tick would show none.
      if (!isReached || this.isPulsing(cable)) continue;
      cable.firedS = this.nowS;
      this.drawn.setFired(cable.row, this.nowS);
    }
  }

  isPulsing({ firedS }: Cable): boolean {
    return this.nowS - firedS < PULSE_S;
  }

  /** Bends only those whose things have moved. */
  follow(elapsedS: number): void {
    this.nowS += elapsedS;
    for (const socket of this.#sockets) {
      const middle = this.#world.middleOf(socket.iid) ?? socket.position;
      socket.hasMoved = this.#isNew || !middle.equals(socket.position);
      socket.position.copy(middle);
    }
    this.#isNew = false;
    for (const { from, end, curve, lane, row } of this.all) {
      if (!from.hasMoved && !end?.hasMoved) continue;
      curve.v0.copy(from.position);
      if (end) curve.v3.copy(end.position);
      (end ? arch : stub)(curve, lane);
      this.drawn.setCurve(row, curve);
    }
  }
}
