import { CubicBezierCurve3, Vector3 } from "three";
import type { Pulse } from "../../../forge/protocol.ts";
import type { Rewiring, Wire, WireGraph } from "../../../forge/wire-graph.ts";
import { arch, stub } from "./cable-curve.ts";
import { type CableLook, CableMesh } from "./cable-mesh.ts";
import { FanShare, type PlannedCable, planCables } from "./cable-plan.ts";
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
  isSelected: boolean;
  /** How many ends are in it. */
  plugs: number;
}

export interface Cable extends Omit<PlannedCable, "to"> {
  /** Its place in the mesh, and in `all`. */
  row: number;
  curve: CubicBezierCurve3;
  /** False until its first frame. */
  isBent: boolean;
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

function touchesSelection({ from, end }: Cable): boolean {
  return from.isSelected || end?.isSelected === true;
}

/** Every wire's cables, which follow their things and pulse as they fire. */
export class Cables {
  readonly drawn = new CableMesh();
  readonly all: Cable[] = [];
  /** Counts the times that any have been laid or taken up. */
  revision = 0;
  /** Counted in frames' time, so that a pulse is seen however late its frame comes. */
  nowS = PULSE_S;
  readonly #world: CableWorld;
  readonly #sockets = new Map<string, Socket>();
  readonly #bySource = new Map<string, Cable[]>();
  #fans = new FanShare();

  constructor(world: CableWorld) {
    this.#world = world;
  }

  clear(): void {
    this.all.length = 0;
    this.#sockets.clear();
    this.#bySource.clear();
    this.#fans = new FanShare();
    this.drawn.resize(0);
    this.revision++;
  }

  /** Follows an update of the graph. The cables of every other source stay as they are. */
  lay(graph: WireGraph, { rerouted, relooped }: Rewiring): void {
    const share = this.#fans.share;
    for (const iid of rerouted) this.#fans.count(iid, graph.from(iid));
    const refanned = this.#fans.share === share ? [] : this.#fans.sources;
    for (const iid of new Set([...rerouted, ...refanned])) {
      for (const cable of this.#bySource.get(iid) ?? []) this.#remove(cable);
      const cables = planCables(graph.from(iid), this.#fans.share).map((one) => this.#add(one));
      if (cables.length > 0) this.#bySource.set(iid, cables);
      else this.#bySource.delete(iid);
    }
    for (const iid of relooped) {
      for (const cable of this.#bySource.get(iid) ?? []) this.#paint(cable);
    }
    this.revision++;
  }

  /** After a change in who may change what. */
  recolour(): void {
    for (const cable of this.all) this.#paint(cable);
  }

  /** After the selection has changed. */
  reselect(): void {
    for (const socket of this.#sockets.values()) {
      socket.isSelected = this.#world.isSelected(socket.iid);
    }
    for (const cable of this.all) {
      if (cable.isSelected !== touchesSelection(cable)) this.#paint(cable);
    }
  }

  pulse({ source, output, input, target }: Pulse): void {
    for (const cable of this.#bySource.get(source) ?? []) {
      const { conn, flaw } = cable.wire;
      if (conn.output !== output || conn.input !== input) continue;
      const isReached = cable.end ? cable.end.iid === target : flaw === undefined;
      // A pulse runs to its end, or a wire that fires every tick would show none.
      if (!isReached || this.isPulsing(cable)) continue;
      cable.firedS = this.nowS;
      this.drawn.setFired(cable.row, this.nowS);
    }
  }

  isPulsing({ firedS }: Cable): boolean {
    return this.nowS - firedS < PULSE_S;
  }

  /** Bends only those that are new, or whose things have moved. */
  follow(elapsedS: number): void {
    this.nowS += elapsedS;
    for (const socket of this.#sockets.values()) {
      const middle = this.#world.middleOf(socket.iid) ?? socket.position;
      socket.hasMoved = !middle.equals(socket.position);
      socket.position.copy(middle);
    }
    for (const cable of this.all) {
      const { from, end, curve, lane, row } = cable;
      if (cable.isBent && !from.hasMoved && !end?.hasMoved) continue;
      cable.isBent = true;
      curve.v0.copy(from.position);
      if (end) curve.v3.copy(end.position);
      (end ? arch : stub)(curve, lane);
      this.drawn.setCurve(row, curve);
    }
  }

  #add({ wire, to, lane, isFirst }: PlannedCable): Cable {
    const cable: Cable = {
      wire,
      lane,
      isFirst,
      row: this.all.length,
      curve: new CubicBezierCurve3(),
      isBent: false,
      from: this.#plug(wire.source.iid),
      end: to === undefined ? undefined : this.#plug(to),
      kind: "own",
      isSelected: false,
      firedS: 0,
    };
    this.drawn.resize(this.all.push(cable));
    this.drawn.setFired(cable.row, cable.firedS);
    this.#paint(cable);
    return cable;
  }

  /** The last cable takes its row. */
  #remove({ row, from, end }: Cable): void {
    const last = this.all[this.all.length - 1];
    this.drawn.copyRow(last.row, row);
    last.row = row;
    this.all[row] = last;
    this.all.pop();
    this.drawn.resize(this.all.length);
    for (const socket of end ? [from, end] : [from]) {
      if (--socket.plugs === 0) this.#sockets.delete(socket.iid);
    }
  }

  #plug(iid: string): Socket {
    const socket = this.#sockets.get(iid) ?? {
      iid,
      position: new Vector3(),
      hasMoved: false,
      isSelected: this.#world.isSelected(iid),
      plugs: 0,
    };
    socket.plugs++;
    this.#sockets.set(iid, socket);
    return socket;
  }

  #paint(cable: Cable): void {
    cable.kind = this.#world.kindOf(cable.wire);
    cable.isSelected = touchesSelection(cable);
    this.drawn.setLook(cable.row, lookOf(cable));
  }
}
