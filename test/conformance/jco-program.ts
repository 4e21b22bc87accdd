// Runs mods on the real kernel and host functions, with jco's glue where ours would be.
import { ABI_PACKAGE } from "../../host/api/abi/declaration.ts";
import { HostContext, type Services } from "../../host/api/context.ts";
import { INTERFACES } from "../../host/api/interfaces.ts";
import { camelCase } from "../../host/build/abi/listing.ts";
import type { ModSet } from "../../host/packages/mod-set.ts";
import { ModLog } from "../../host/runtime/mod-log.ts";
import { World, type WorldOptions } from "../../host/runtime/world.ts";
import type { SystemCall } from "../../kernel/call/system-call.ts";
import type { Program } from "../../kernel/mod/mod.ts";
import { transpiled } from "./jco.ts";

const LIST_TYPES = { "list<u8>": Uint8Array, "list<u32>": Uint32Array };

/** A host function may give a `ListSource`, where jco needs the list itself. */
function plainResult(value, type: string | undefined) {
  if (!(type in LIST_TYPES) || ArrayBuffer.isView(value)) return value;
  const list = new LIST_TYPES[type](value.length);
  value.fill(new Uint8Array(list.buffer));
  return list;
}

function importsFor(context: HostContext, called: Set<string>) {
  const imports = {};
  for (const [owner, { functions }] of Object.entries(INTERFACES)) {
    const members = Object.entries(functions).map(([name, { run, result }]) => [
      camelCase(name),
      (...args) => {
        called.add(`${owner}.${name}`);
        return plainResult(run(context, ...args), result);
      },
    ]);
    imports[`${ABI_PACKAGE}/${owner}`] = Object.fromEntries(members);
  }
  return imports;
}

class JcoProgram implements Program {
  #live;
  #startedBefore = false;

  constructor(
    readonly instantiate: (context: HostContext) => object,
    readonly services: Services,
    readonly log: ModLog,
  ) {}

  start(): void {
    if (this.#live) return;
    const log = (text: string) => {
      const isMuted = context.running?.isTrial ?? this.#startedBefore;
      if (!isMuted) this.log.write(this.services.state.tick, text);
    };
    const context = new HostContext(this.services, () => {}, log);
    this.#live = { context, exports: this.instantiate(context) };
    this.#live.exports.startup.start();
    this.#startedBefore = true;
  }

  run(call: SystemCall): void {
    this.start();
    this.#live.context.running = call;
    this.#live.exports.runSystem(call.system.index);
  }

  discard(): void {
    this.#live = undefined;
  }
}

/** `called` gathers the host functions that are used, as `interface.function`. */
export async function startUnderJco(modSet: ModSet, options: WorldOptions, called: Set<string>) {
  const withoutCode = modSet.mods.map((mod) => ({ ...mod, code: undefined }));
  const world = World.start({ ...modSet, mods: withoutCode }, options);
  const { state } = world;
  for (const { id, code, settings } of modSet.mods.filter((mod) => mod.code)) {
    const instantiate = await transpiled(code.bytes);
    const mod = state.mods.named(id);
    mod.program = new JcoProgram(
      (context) => instantiate(importsFor(context, called)),
      { state, mod, rules: modSet.rules, settings },
      new ModLog(id, options.onLog),
    );
    mod.program.start();
  }
  return world;
}
