// A real module that imports the whole ABI, and calls whichever function it is told to.
import { qualifiedName, RUN_SYSTEM_EXPORT } from "../../../host/api/abi/declaration.ts";
import { coreSignatureOf, isIndirect } from "../../../host/api/abi/flatten.ts";
import { INTERFACES } from "../../../host/api/interfaces.ts";
import type { ActiveMod } from "../../../host/packages/mod-set.ts";
import { moduleOf } from "../../../host/runtime/check-code.ts";
import { wat } from "../../host/sandbox/modules.ts";

/** By label, such as `storage.get`. */
export const HOST_FUNCTIONS = new Map(
  Object.entries(INTERFACES).flatMap(([group, { functions }]) =>
    Object.entries(functions).map(([name, declaration]) => [`${group}.${name}`, declaration]),
  ),
);

export const MEMORY_BYTES = 2 * 65_536;
const RESULT = 8;
const ARGUMENTS = 16;
const ARENA = 65_536;

function fieldsFor(label: string) {
  const [group, name] = label.split(".");
  const { params, results } = coreSignatureOf(HOST_FUNCTIONS.get(label));
  const type = `(param ${params.join(" ")}) (result ${results.join(" ")})`;
  const args = params.map((_, index) => `(local.get ${index})`).join(" ");
  return {
    imported: `(import "${qualifiedName(group)}" "${name}" (func $${label} ${type}))`,
    exported: `(func (export "${label}") ${type} (call $${label} ${args}))`,
  };
}

const FIELDS = [...HOST_FUNCTIONS.keys()].map(fieldsFor);

export const PUPPET_MODULE = wat(`${FIELDS.map(({ imported }) => imported).join("\n")}
  ${FIELDS.map(({ exported }) => exported).join("\n")}
  (memory (export "memory") ${MEMORY_BYTES / 65_536})
  (global $arena (export "arena") (mut i32) (i32.const ${ARENA}))
  (global $growth (export "growth") (mut i32) (i32.const 0))
  (func (export "cabi_realloc") (param i32 i32 i32) (param $size i32) (result i32)
    (if (global.get $growth) (then (drop (memory.grow (global.get $growth)))))
    (global.get $arena)
    (global.set $arena (i32.and (i32.const -8)
      (i32.add (global.get $arena) (i32.add (local.get $size) (i32.const 7))))))
  (func (export "${RUN_SYSTEM_EXPORT}") (param i32))`);

const LIST_TYPES = { "list<u8>": Uint8Array, "list<u32>": Uint32Array, "list<f32>": Float32Array };

/** Ways to get the canonical ABI wrong. */
export interface Slips {
  /** Changes the core arguments in place. */
  edit?(core: number[]): void;
  /** What `cabi_realloc` returns. */
  arena?: number;
  /** The pages that `cabi_realloc` adds to the memory. */
  growth?: number;
}

/** Makes host calls from inside a running system. */
export class Hand {
  readonly #exports;

  constructor(exports) {
    this.#exports = exports;
  }

  /** A list comes back as its first bytes, one for each item. */
  call(label: string, args: unknown[] = [], { edit, arena = ARENA, growth = 0 }: Slips = {}) {
    const { params, result } = HOST_FUNCTIONS.get(label);
    const exports = this.#exports;
    let free = ARGUMENTS;
    const core = params.flatMap(([, type], index) => {
      const value = args[index];
      if (!isIndirect(type)) return Number(value);
      const list = type === "string" ? Buffer.from(value) : LIST_TYPES[type].from(value);
      const pointer = free;
      this.#bytes.set(new Uint8Array(list.buffer, list.byteOffset, list.byteLength), pointer);
      free += 8 * Math.ceil(list.byteLength / 8);
      return [pointer, list.length];
    });
    if (isIndirect(result)) core.push(RESULT);
    edit?.(core);
    exports.arena.value = arena;
    exports.growth.value = growth;
    const returned = exports[label](...core);
    if (!isIndirect(result)) return returned;
    const [pointer, length] = new Uint32Array(this.#bytes.buffer, RESULT, 2);
    return this.#bytes.slice(pointer, pointer + length);
  }

  get #bytes(): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer);
  }
}

/** In every world of the mod's set, `perform` runs in place of each of its systems. */
export function attachStrings(mod: ActiveMod, perform: (system: number, hand: Hand) => void) {
  const module = moduleOf(mod, mod.code);
  const instantiate = module.instantiate.bind(module);
  module.instantiate = (imports) => {
    const instance = instantiate(imports);
    const hand = new Hand(instance.exports);
    instance.entry = () => (fuel, system) => {
      instance.fuel = fuel;
      perform(system, hand);
      return instance.fuel;
    };
    return instance;
  };
}
