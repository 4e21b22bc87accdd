// Arguments for any host function, chosen by its parameters' names and types. A name that is not
// known here still gets values of its type, so a new function is covered as soon as it is declared.
import { typeNameOf } from "../../../host/api/interfaces/vocabulary.ts";
import { labelOf } from "../../../kernel/vocabulary/types.ts";
import type { Dice } from "../dice.ts";
import { mutateBytes } from "../mutate/bytes.ts";
import { EDGE_NUMBERS, EDGE_TEXTS } from "../mutate/data.ts";
import { entityOf, openFair } from "./fair.ts";
import { fairId } from "./fair-mods.ts";
import { type Hand, HOST_FUNCTIONS, MEMORY_BYTES, type Slips } from "./puppet.ts";

const world = openFair();
const { vocabulary, documents, entities, players, sessions } = world.state;
const OWN = ["crate", "chest", "trunk", "cart", "raft", "wand", "hung", "flag", "dash-prize"].map(
  (slug) => entityOf(world, slug),
);
const PLAYERS = players.all.map(({ entity }) => entity);
const SESSIONS = sessions.running.map(({ entity }) => entity);
const WAND = entityOf(world, "wand");
const NEXT_ENTITY = entities.nextId;
world.release();

const NAMES = {
  settings: ["pvp", "weapons", "isLoud", "laps", "motto"],
  instances: ["sign", "stops", "interval", "crate", "c*", "*"],
  sessions: ["laps", "spot", "sign", "gate", "loot", fairId("crate")],
  io: ["Ring", "Aim", "OnRung", "OnUser1", "FireUser1", "Kill", "AddOutput", "SetParent", "Use"],
  hosting: ["dash", "heist", "spare"].map((name) => `fair:mission/${name}`),
  migration: ["fair:mixed.count", "fair:mixed.label", "shop:stock.count"],
};
const VALUES = ["", "1", "0.5", "1 2 3", "true", "cart", "OnUser1 cart:Kill::0.05:1", "a\tb\nc\td"];
const POINTERS = ["", "/id", "/parts", "/parts/0/collider/dims", "/components", "/spawns/0", "/~1"];
const ADDRESSES = [1, 2, 8, 12, MEMORY_BYTES - 4, MEMORY_BYTES, 2 ** 31, 2 ** 32 - 4, 2 ** 30, -1];

/** One call's arguments, each of which may depend on those before. */
class Choice {
  readonly dice: Dice;
  readonly mod: string;
  readonly hand: Hand;
  readonly group: string;
  readonly name: string;
  /** By parameter. */
  readonly chosen: Record<string, unknown> = {};
  /** The length that its lists agree on, in rows. */
  readonly rows: number;
  #columns = [];

  constructor(label: string, dice: Dice, mod: string, hand: Hand) {
    [this.group, this.name] = label.split(".");
    this.dice = dice;
    this.mod = mod;
    this.hand = hand;
    this.rows = dice.pick([1, 1, 2, 5]);
  }

  /** Most often the mod's own. One past the last is an entity that the case has spawned. */
  entity(): number {
    const { dice } = this;
    if (dice.oneIn(6)) return NEXT_ENTITY + dice.below(3);
    return dice.oneIn(4) ? dice.below(NEXT_ENTITY) : dice.pick(OWN);
  }

  /** Most often one that the mod's systems declare. */
  itemOf({ items }, nameOf = (item) => item.name ?? item.id) {
    const isDeclared = (name: string) =>
      name.startsWith(this.mod) || /^(transform|health|shop:smell)/.test(name);
    const declared = items.filter((item) => isDeclared(nameOf(item)));
    return this.dice.pick(this.dice.oneIn(6) ? items : declared);
  }

  column() {
    const isEvent = this.group === "events" || this.name === "event-column";
    const column = this.itemOf(isEvent ? vocabulary.eventColumns : vocabulary.columns, labelOf);
    this.#columns.push(column);
    return column;
  }

  /** Values for the columns that have been chosen. */
  columnBytes(): Uint8Array {
    const { dice, chosen, hand } = this;
    const defaults = this.#columns.flatMap(({ parent, offset, layout }) => [
      ...parent.defaults.subarray(offset, offset + layout.bytes),
    ]);
    const isQuery = this.group === "queries";
    const bytes = isQuery ? hand.call("queries.read", [chosen.query, chosen.column]) : defaults;
    const values = Uint8Array.from(bytes);
    if (values.length === 0 || dice.oneIn(4)) return values;
    const lane = Float32Array.of(dice.oneIn(2) ? this.float("x") : dice.pick(EDGE_NUMBERS));
    if (values.length < 4 || dice.oneIn(2)) return mutateBytes(values, dice);
    values.set(new Uint8Array(lane.buffer), 4 * dice.below(values.length >> 2));
    return values;
  }

  document(kind: string): number {
    const ofKind = documents.items.filter((document) => document.kind === kind);
    return this.dice.pick(ofKind.length > 0 ? ofKind : documents.items).handle;
  }

  whole(param: string): number {
    const { dice } = this;
    const choosers = {
      entity: () => this.entity(),
      source: () => this.entity(),
      activator: () => dice.pick([0, this.entity()]),
      player: () => dice.pick(PLAYERS),
      instigator: () => dice.pick([0, ...PLAYERS]),
      tool: () => dice.pick([WAND, WAND, 0, this.entity()]),
      session: () => dice.pick([...SESSIONS, this.entity()]),
      column: () => this.column().handle,
      component: () => this.itemOf(vocabulary.components).handle,
      event: () => this.itemOf(vocabulary.events).handle,
      field: () => this.itemOf(vocabulary.fields).handle,
      class: () => this.itemOf(vocabulary.classes).handle,
      document: () => this.itemOf(documents).handle,
      index: () => 0,
      signal: () => 0,
      livery: () => this.document("decal"),
    };
    const isDocument = this.group === "present" && !Object.hasOwn(choosers, param);
    if (isDocument) return this.document(param);
    return choosers[param]?.() ?? dice.pick([0, 0, 1, 1, 2]);
  }

  float(param: string): number {
    const { dice } = this;
    if (/^q[xyzw]$/.test(param)) return Number(param === "qw");
    if (/^(to-)?[xz]$/.test(param)) return dice.between(-10, 10);
    return param === "joules" ? dice.between(0, 900) : dice.between(0, dice.pick([1, 1, 4]));
  }

  text(param: string): string {
    const { dice, group, name } = this;
    if (group === "vocabulary") return this.#vocabularyName(param);
    if (param === "params") return "laps\n3\n";
    if (param === "pointer") return dice.pick(POINTERS);
    if (param === "part") return dice.pick(["root", "lid"]);
    if (param === "lines") return "Name\tLaps".concat("\nAda\t1".repeat(this.rows));
    if (group === "catalogue") return this.itemOf(documents)[name === "of-kind" ? "kind" : "id"];
    return dice.pick((param !== "value" && NAMES[group]) || VALUES);
  }

  wholes(param: string): number[] {
    const { dice } = this;
    const choosers = {
      columns: () => this.column().handle,
      party: () => dice.pick(PLAYERS),
      owners: () => dice.pick([0, ...PLAYERS]),
      targets: () => [this.entity(), dice.below(2)],
    };
    return dice.list(this.rows, choosers[param] ?? (() => this.entity())).flat();
  }

  floats(param: string): number[] {
    const widths = { points: 2, rays: 7, pushes: 6, cells: 256 / this.rows };
    const most = { impulses: 3000, pushes: 30, colours: 1 }[param] ?? 9;
    return this.dice.list(this.rows * (widths[param] ?? 3), () => this.dice.between(0, most));
  }

  sensible(param: string, type: string): unknown {
    if (type === "bool") return this.dice.below(2);
    if (type === "string") return this.text(param);
    if (type === "f32" || type === "f64") return this.float(param);
    if (type === "list<u32>") return this.wholes(param);
    if (type === "list<f32>") return this.floats(param);
    if (type !== "list<u8>") return this.whole(param);
    return this.group === "storage" ? this.dice.bytes(this.rows) : this.columnBytes();
  }

  #vocabularyName(param: string): string {
    const { name } = this;
    if (!name.endsWith("column")) {
      const registry =
        name === "document" ? documents : vocabulary[name === "class" ? "classes" : `${name}s`];
      const item = this.itemOf(registry);
      return item.name ?? item.id;
    }
    const column = this.#columns[0] ?? this.column();
    const parts = { field: column.name, "value-type": typeNameOf(column.layout.spec) };
    return parts[param] ?? column.parent.name;
  }
}

function edgeOf(value: unknown, dice: Dice): unknown {
  if (typeof value === "number") return dice.oneIn(4) ? dice.below(70) : dice.pick(EDGE_NUMBERS);
  if (typeof value === "string") {
    const edge = dice.pick([...EDGE_TEXTS, ...EDGE_NUMBERS.map(String)]);
    return dice.pick([
      edge,
      value + edge,
      value.replace(/[\d.]+/, edge),
      mutateBytes(Buffer.from(value), dice),
    ]);
  }
  const list = [...(value as number[])];
  if (list.length === 0 || dice.oneIn(5)) return dice.pick([[], [...list, 0], list.slice(1)]);
  const edge = dice.pick(EDGE_NUMBERS);
  return dice.oneIn(4) ? list.fill(edge) : list.with(dice.below(list.length), edge);
}

function slipsOf(dice: Dice): Slips {
  const address = dice.pick(ADDRESSES);
  const fraction = dice.between(0, 1);
  const edit = (core: number[]) => core.fill(address, Math.floor(fraction * core.length)).length;
  const editOne = (core: number[]) => core.splice(Math.floor(fraction * core.length), 1, address);
  return dice.pick([
    { edit },
    { edit: editOne },
    { edit: editOne },
    { arena: address },
    { growth: 1 },
  ]);
}

export interface HostCall {
  args: unknown[];
  slips?: Slips;
}

/** All sensible. */
export function sensibleCall(label: string, dice: Dice, mod: string, hand: Hand): HostCall {
  const choice = new Choice(label, dice, mod, hand);
  for (const [param, type] of HOST_FUNCTIONS.get(label).params) {
    choice.chosen[param] = choice.sensible(param, type);
  }
  return { args: Object.values(choice.chosen) };
}

/** Sensible, or with one or many values at an edge, or with a bad pointer or length. */
export function anyCall(label: string, dice: Dice, mod: string, hand: Hand): HostCall {
  const { args } = sensibleCall(label, dice, mod, hand);
  const odd = dice.below(args.length);
  const withEdges = (isOdd: (index: number) => boolean) => ({
    args: args.map((value, index) => (isOdd(index) ? edgeOf(value, dice) : value)),
  });
  if (dice.oneIn(2)) return { args };
  if (dice.oneIn(6)) return { args, slips: slipsOf(dice) };
  return dice.oneIn(4) ? withEdges(() => dice.oneIn(2)) : withEdges((index) => index === odd);
}
