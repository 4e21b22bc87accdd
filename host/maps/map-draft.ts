// A base world as it is put together, by the town's generator or the importer.
import type { BaseDocument, RegistryEntry } from "../../kernel/formats/documents.ts";
import { type Frame, rotationOf, toMillimetres, toWorld, WORLD, within } from "./mesh/frame.ts";
import { Pen } from "./mesh/pen.ts";
import { GROUND, Scenery, SHELL, TRIM } from "./mesh/scenery.ts";
import { Site, type Solid } from "./site.ts";

type Contents = Required<Pick<BaseDocument, "colliders" | "registry" | "entries">>;

function turnOf(frame: Frame): { rot?: [number, number, number, number] } {
  return frame.yawRad === 0 ? {} : { rot: [...rotationOf(frame)] };
}

function colliderOf(solid: Solid): Contents["colliders"][number] {
  const { frame, physmat } = solid;
  if ("points" in solid) {
    const points = solid.points.map((point) => toMillimetres(toWorld(frame, point)));
    return { shape: "hull", points, physmat };
  }
  const [centre, dims] = [toMillimetres(frame.origin), toMillimetres(solid.dims)];
  return { shape: "box", centre, dims, ...turnOf(frame), physmat };
}

export class MapDraft {
  readonly scenery = new Scenery();
  readonly ground = new Pen(this.scenery.meshAt(GROUND, WORLD));
  readonly registry: RegistryEntry[] = [];
  readonly solids: Solid[] = [];
  readonly #entries: Contents["entries"] = [];
  readonly #placed = new Map<string, number>();
  #links = 0;

  /** For something that stands only here. */
  site(frame: Frame): Site {
    const [shell, trim] = [SHELL, TRIM].map((layer) => this.scenery.meshAt(layer, frame));
    return new Site(shell, trim, this.solids, frame);
  }

  /** Stands a copy of something that was built on a site of its own. */
  copy(model: Site, frame: Frame): void {
    this.scenery.copy(SHELL, model.shell.mesh, frame);
    this.scenery.copy(TRIM, model.trim.mesh, frame);
    for (const solid of model.solids) {
      this.solids.push({ ...solid, frame: within(frame, solid.frame.origin, solid.frame.yawRad) });
    }
  }

  /** Places one of `ncl`'s props, as `gen#ANCHOR.PROP.N`. */
  place(prop: string, anchor: string, frame: Frame): void {
    this.placeClass(`ncl:prop/${prop}`, anchor, frame);
  }

  /** Places any class, and names it for the last segment of the class's id. Gives that name. */
  placeClass(
    classId: string,
    anchor: string,
    frame: Frame,
    kv?: Record<string, unknown>,
    terms?: { leasable: boolean },
  ): string {
    const stem = `gen#${anchor}.${classId.split("/").at(-1)}`;
    const count = (this.#placed.get(stem) ?? 0) + 1;
    this.#placed.set(stem, count);
    const at = { world: toMillimetres(frame.origin), ...turnOf(frame) };
    const iid = `${stem}.${count}`;
    this.#entries.push({ op: "place", iid, class: classId, at, ...(kv && { kv }), ...terms });
    return iid;
  }

  /** Joins two placed things' power, as `gen#link.N`. */
  link(a: string, b: string): void {
    this.#entries.push({ op: "link", iid: `gen#link.${++this.#links}`, a, b });
  }

  get contents(): Contents {
    const colliders = this.solids.map(colliderOf);
    return { colliders, registry: this.registry, entries: this.#entries };
  }
}

/** JSON with a line for each key and for each item of a list, so that messages can name lines. */
export function documentText(document: object): string {
  const lines = Object.entries(document).map(([key, value]) => {
    const text = Array.isArray(value)
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`
      : JSON.stringify(value);
    return `  ${JSON.stringify(key)}: ${text}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}
