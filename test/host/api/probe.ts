// Calls host functions from real WebAssembly, and reads what came back out of the mod's memory.
import { type WatMod, watWorld } from "../../fixtures/wat-world.ts";

export const [WORLD, MINE, THEIRS] = [1, 2, 3].map((entity) => `(i32.const ${entity})`);
export const COUNT = `(column "aa:count" "n" "int")`;
export const HEAT = `(field "aa:heat")`;
export const PING = `(event "aa:Ping")`;
const RESULTS = 16;

const PROBE: WatMod = {
  components: { count: { fields: { n: { type: "int" } } }, tag: {} },
  classes: { crate: { components: { "aa:count": { n: 5 } } } },
  events: { ping: { open: true, fields: { n: { type: "int" }, loud: { type: "bool" } } } },
  fields: {
    heat: { cellM: 1, min: 0, max: 99, default: 20, contributions: { max: 5, rangeM: 8 } },
  },
};

const MANIFEST = {
  writes: ["transform", "aa:count", "aa:tag"],
  fieldsWritten: ["aa:heat"],
  eventsIn: ["aa:Ping"],
  eventsOut: ["aa:Ping"],
  queries: { Counted: { with: ["aa:count"] }, Alone: { with: ["aa:count"], own: true } },
};

export interface ProbeOptions extends WatMod {
  system?: Record<string, unknown>;
  world?: Record<string, unknown>;
  setUp?(run: ReturnType<typeof watWorld>): void;
}

/** Keeps a value, for `numbers` to read back. */
export function keep(
  slot: number,
  expression: string,
  type: "u32" | "f32" | "f64" = "u32",
): string {
  const widen = { u32: "f64.convert_i32_u", f32: "f64.promote_f32", f64: "f64.add (f64.const 0)" };
  return `(f64.store (i32.const ${RESULTS + 8 * slot}) (${widen[type]} ${expression}))`;
}

/** Runs `code` for a tick as mod `aa`, beside a crate of its own (n = 5) and one of `bb`'s (n = 6). */
export function probe(code: string, { system, world, setUp, ...mod }: ProbeOptions = {}) {
  const systems = { main: { ...MANIFEST, ...system, run: code } };
  const run = watWorld({ aa: { ...PROBE, systems, ...mod }, bb: {} }, { world });
  run.place("aa:class/crate");
  run.place("aa:class/crate", { "aa:count": { n: 6 } }, "bb");
  setUp?.(run);
  run.step();
  const [fault] = run.report("aa").faults;
  const memory = (): ArrayBuffer => {
    if (fault) throw new Error(fault.message);
    return run.world.snapshot().programs.get("aa").instance.memory.buffer;
  };
  const list = (Lanes, at = 8) => {
    const buffer = memory();
    const [pointer, length] = new Uint32Array(buffer, at, 2);
    return [...new Lanes(buffer.slice(pointer, pointer + length * Lanes.BYTES_PER_ELEMENT))];
  };
  return {
    ...run,
    fault,
    editor: run.world.editor,
    numbers: (count: number) => [...new Float64Array(memory(), RESULTS, count)],
    /** The list at `(out)`, or at another address. */
    list,
    /** The bytes at `(out)`, as 32-bit integers. */
    ints: () => [...new Int32Array(Uint8Array.from(list(Uint8Array)).buffer)],
    text: (at = 8) => new TextDecoder().decode(Uint8Array.from(list(Uint8Array, at))),
  };
}
