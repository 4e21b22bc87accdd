// Turns what a mission says into what one run of it does: its parameters are filled in, and the
// instances of its layer get ids that no other run has.
import type { Connection, EntryOf, Location, OverlayEntry } from "../formats/documents.ts";
import { MAX_INSTANCE_ID_LENGTH, testFor, WIRE_TARGET } from "../formats/grammar.ts";
import { WORLD_RADIUS_M } from "../formats/space.ts";
import { coerce } from "../io/values.ts";
import { compose, NO_ROTATION, normalise } from "../space/pose.ts";
import type { WorldState } from "../state/world-state.ts";
import { paramIn, pointIn, substitute } from "./params.ts";
import type { Ticket } from "./session.ts";

type Placement = NonNullable<EntryOf<"modify">["set"]>;

const isWireTarget = testFor(WIRE_TARGET);

export class Binding {
  /** The first thing that did not come out as a document could have written it. */
  problem: string | undefined;
  /** The id of the session's own entity. */
  readonly instanceId: string;
  readonly #state: WorldState;
  readonly #ticket: Ticket;
  readonly #renamed = new Map<string, string>();
  /** By instance id as written, the class that the entries bound so far have given it. */
  readonly #classes = new Map<string, string>();

  constructor(state: WorldState, ticket: Ticket, layer: readonly OverlayEntry[]) {
    this.#state = state;
    this.#ticket = ticket;
    this.instanceId = `${ticket.mission}#run${ticket.number}`;
    for (const entry of layer) {
      if (!("iid" in entry)) continue;
      const renamed = `${this.instanceId}.${entry.iid.slice(entry.iid.indexOf("#") + 1)}`;
      if (renamed.length > MAX_INSTANCE_ID_LENGTH) this.problem ??= `"${entry.iid}" is too long`;
      this.#renamed.set(entry.iid, renamed);
    }
  }

  /** A name, an id or any other text. */
  text(written: string): string {
    const filled = substitute(written, this.#ticket.params);
    return this.#renamed.get(filled) ?? filled;
  }

  connection(conn: Connection): Connection {
    const target = this.text(conn.target);
    if (target.length > MAX_INSTANCE_ID_LENGTH || !isWireTarget(target)) {
      this.problem ??= `the target "${conn.target}" became "${target}", which is no name or id`;
    }
    const param = typeof conn.param === "string" && this.#renamed.get(conn.param);
    return { ...conn, target, ...(param && { param }) };
  }

  /** Call it for the entries in their order. */
  entry(entry: OverlayEntry): OverlayEntry {
    switch (entry.op) {
      case "place":
        this.#classes.set(entry.iid, entry.class);
        return { ...this.#placement(entry, entry.class), iid: this.text(entry.iid) };
      case "modify": {
        const target = this.text(entry.target);
        if (entry.set?.class) this.#classes.set(entry.target, entry.set.class);
        const classId = this.#classOf(entry.target);
        return { ...entry, target, ...(entry.set && { set: this.#placement(entry.set, classId) }) };
      }
      case "remove":
        return { ...entry, target: this.text(entry.target) };
      case "weld":
      case "link":
        return {
          ...entry,
          iid: this.text(entry.iid),
          a: this.text(entry.a),
          b: this.text(entry.b),
        };
      default:
        return entry;
    }
  }

  #classOf(iid: string): string | undefined {
    const placed = this.#state.layers.instance(iid)?.entry;
    return this.#classes.get(iid) ?? (placed?.op === "place" ? placed.class : undefined);
  }

  #placement<Fields extends Placement>(fields: Fields, classId: string | undefined): Fields {
    const { at, kv, conns, parent } = fields;
    return {
      ...fields,
      ...(at && { at: this.#location(at) }),
      ...(kv && { kv: this.#keyvalues(kv, classId) }),
      ...(conns && { conns: conns.map((conn) => this.connection(conn)) }),
      ...(parent && { parent: this.text(parent) }),
    };
  }

  /** A point turns the offset and the rotation by its yaw. */
  #location(at: Location): Location {
    if ("world" in at) return at;
    const reg = this.text(at.reg);
    const point = pointIn(reg);
    if (!point) {
      const anchor = this.#state.layers.registry.resolve(reg);
      if (reg !== at.reg && "reason" in anchor) this.problem ??= anchor.reason;
      return { ...at, reg };
    }
    const pose = compose(point, { position: at.offset, rotation: at.rot ?? NO_ROTATION });
    if (pose.position.some((metres) => Math.abs(metres) > WORLD_RADIUS_M)) {
      this.problem ??= `an offset from "${at.reg}" is outside the world`;
    }
    // Through JSON, as a save would take it, which turns -0 into 0.
    return JSON.parse(JSON.stringify({ world: pose.position, rot: normalise(pose.rotation) }));
  }

  #keyvalues(kv: Record<string, unknown>, classId = ""): Record<string, unknown> {
    const { switchboard, vocabulary } = this.#state;
    const classType = vocabulary.classes.find(classId);
    const specs = classType ? switchboard.portsOf(classType).keyvalues : {};
    const bind = (name: string, value: unknown): unknown => {
      if (Array.isArray(value)) return value.map((item) => bind(name, item));
      if (typeof value !== "string") return value;
      const text = this.text(value);
      if (!paramIn(value) || !Object.hasOwn(specs, name)) return text;
      const { type } = specs[name];
      return coerce(type === "vec3" ? text.split(" ", 3).join(" ") : text, type) ?? text;
    };
    return Object.fromEntries(Object.entries(kv).map(([name, value]) => [name, bind(name, value)]));
  }
}
