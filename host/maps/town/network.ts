// The streets as a graph: the blocks' corners are its junctions.
import type { RegistryEntry } from "../../../kernel/formats/documents.ts";
import type { Point } from "../mesh/frame.ts";
import { rectangle } from "../mesh/shapes.ts";
import {
  AVENUE_HALF_M,
  avenueName,
  type Block,
  crossStreetName,
  gridId,
  halfWidthAt,
  QUAY_ROAD_Z,
  RIVER_Z,
} from "./plan.ts";

/** From one junction to the next, eastwards or southwards. */
export interface Street {
  id: string;
  name: string;
  from: Point;
  to: Point;
  isAvenue: boolean;
  halfWidthM: number;
}

function street(from: Point, to: Point): Street {
  const isAvenue = from[0] === to[0];
  return {
    id: gridId("R", (from[0] + to[0]) / 2, (from[1] + to[1]) / 2),
    name: isAvenue ? avenueName(from[0]) : crossStreetName(from[1]),
    from,
    to,
    isAvenue,
    halfWidthM: isAvenue ? AVENUE_HALF_M : halfWidthAt(from[1]),
  };
}

export const BRIDGE: Street = {
  ...street([0, QUAY_ROAD_Z], [0, RIVER_Z[1] + 9]),
  name: "Ouse Bridge",
};

export function streetsOf(blocks: readonly Block[]): Street[] {
  const corners = blocks.flatMap(({ x, z }) => rectangle(x, z));
  const streets = new Map<string, Street>();
  const addEdge = (along: 0 | 1, line: number, [low, high]: readonly number[]): void => {
    const onEdge = corners.filter(
      (at) => at[1 - along] === line && at[along] >= low && at[along] <= high,
    );
    const stops = [...new Set(onEdge.map((at) => at[along]))].sort((a, b) => a - b);
    const points = stops.map((stop): Point => (along === 0 ? [stop, line] : [line, stop]));
    for (let n = 1; n < points.length; n++) {
      const next = street(points[n - 1], points[n]);
      streets.set(next.id, next);
    }
  };
  for (const { x, z } of blocks) {
    for (const line of z) addEdge(0, line, x);
    for (const line of x) addEdge(1, line, z);
  }
  return [...streets.values()];
}

export function networkEntries(streets: readonly Street[]): RegistryEntry[] {
  const junctions = new Map<string, RegistryEntry>();
  const junction = ([x, z]: Point): string => {
    const id = gridId("J", x, z);
    const name = `${avenueName(x)} and ${crossStreetName(z)}`;
    junctions.set(id, { id, kind: "junction", name, position: [x, 0, z] });
    return id;
  };
  const roads = streets.map(
    ({ id, name, from, to, halfWidthM }): RegistryEntry => ({
      id,
      kind: "road",
      name,
      position: [(from[0] + to[0]) / 2, 0, (from[1] + to[1]) / 2],
      route: {
        from: junction(from),
        to: junction(to),
        path: [from, to].map(([x, z]) => [x, 0, z]),
        widthM: 2 * halfWidthM,
      },
    }),
  );
  return [...junctions.values(), ...roads];
}
