// An imported map's registry. Ids come from OpenStreetMap's, so they outlast a fresh export.
import type { RegistryEntry } from "../../../kernel/formats/documents.ts";
import { type Point, rounded } from "../mesh/frame.ts";
import { centreOf, type Ring } from "../mesh/polygons.ts";
import type { Thing } from "./survey.ts";

const MAX_NAME_LENGTH = 200;

function position([x, z]: Point): [number, number, number] {
  return [rounded(x, 100), 0, rounded(z, 100)];
}

function nameOf({ tags }: Thing): { name?: string } {
  const address = ["addr:housenumber", "addr:street"].flatMap((key) => tags.get(key) ?? []);
  const name = tags.get("name") ?? address.join(" ");
  return name === "" ? {} : { name: name.slice(0, MAX_NAME_LENGTH) };
}

export class MapRegistry {
  readonly entries: RegistryEntry[] = [];
  readonly #uses = new Map<string, number>();

  /** The pieces of one feature, and features with no id, are told apart by -2, -3 and so on. */
  idFor(letter: string, { osmNumber = "0" }: Thing): string {
    const stem = letter + osmNumber;
    const uses = (this.#uses.get(stem) ?? 0) + 1;
    this.#uses.set(stem, uses);
    return uses === 1 ? stem : `${stem}-${uses}`;
  }

  addBuilding(building: Thing, heightM: number): string {
    const id = this.idFor("B", building);
    const [outline] = building.rings;
    this.entries.push({
      id,
      kind: "building",
      ...nameOf(building),
      position: position(centreOf(outline)),
      footprint: outline.map(([x, z]) => [rounded(x, 100), rounded(z, 100)]),
      heightM: rounded(heightM, 100),
    });
    return id;
  }

  addStation(station: Thing): void {
    const at = position(centreOf(station.rings[0]));
    this.entries.push({
      id: this.idFor("S", station),
      kind: "station",
      ...nameOf(station),
      position: at,
    });
  }

  /** Ways join where they share a point, and only there: lines that merely cross do not. */
  addNetwork(ways: readonly { way: Thing; widthM: number }[]): void {
    const visits = new Map<string, number>();
    for (const key of ways.flatMap(({ way }) => way.rings[0].map(String)))
      visits.set(key, (visits.get(key) ?? 0) + 1);
    const junctions = new Map<string, string>();
    const junctionAt = (point: Point, way: Thing): string => {
      const known = junctions.get(String(point));
      if (known) return known;
      const id = this.idFor("J", way);
      junctions.set(String(point), id);
      this.entries.push({ id, kind: "junction", position: position(point) });
      return id;
    };
    for (const { way, widthM } of ways) {
      const oneWay =
        way.tags.get("oneway") ?? (way.tags.get("junction") === "roundabout" ? "yes" : "no");
      const line = oneWay === "-1" ? way.rings[0].toReversed() : way.rings[0];
      for (const path of splitAt(line, (point) => visits.get(String(point)) !== 1)) {
        const [from, to] = [path[0], path[path.length - 1]].map((end) => junctionAt(end, way));
        const direction = ["yes", "true", "1", "-1"].includes(oneWay) ? { oneWay: true } : {};
        this.entries.push({
          id: this.idFor("R", way),
          kind: way.role.kind,
          ...nameOf(way),
          position: position(path[(path.length - 1) >> 1]),
          route: { from, to, path: path.map(position), widthM: rounded(widthM, 100), ...direction },
        });
      }
    }
  }
}

function splitAt(line: Ring, isJunction: (point: Point) => boolean): Ring[] {
  const ends = [...line.keys()].filter(
    (n) => n === 0 || n === line.length - 1 || isJunction(line[n]),
  );
  return ends.slice(1).map((end, n) => line.slice(ends[n], end + 1));
}
