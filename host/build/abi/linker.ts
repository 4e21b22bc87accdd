// The host's glue. It is generated so that each import is a small function of its own, which the
// engine can optimise for that signature, and so that nothing is compiled at run time.
import { type ParamType, qualifiedName, type ResultType } from "../../api/abi/declaration.ts";
import { isIndirect } from "../../api/abi/flatten.ts";
import { type ListedInterface, NOTICE } from "./listing.ts";

function lift(type: ParamType, name: string): string {
  const lifts: Record<ParamType, string> = {
    bool: `${name} !== 0`,
    u32: `${name} >>> 0`,
    s32: name,
    f32: name,
    f64: name,
    string: `guest.liftString(${name}, ${name}Length)`,
    "list<u8>": `guest.liftBytes(${name}, ${name}Length)`,
    "list<u32>": `guest.liftU32s(${name}, ${name}Length)`,
    "list<f32>": `guest.liftF32s(${name}, ${name}Length)`,
  };
  return lifts[type];
}

function lower(type: ResultType | undefined, value: string): string {
  if (!type) return value;
  if (!isIndirect(type)) return `return ${type === "bool" ? `${value} ? 1 : 0` : value}`;
  if (type === "string") return `guest.lowerString(${value}, result)`;
  if (type === "list<string>") return `guest.lowerStrings(${value}, result)`;
  return `guest.lowerList(${value}, ${type === "list<u8>" ? 1 : 4}, result)`;
}

function importText(owner: string, declaration: ListedInterface["functions"][number]): string {
  const { name, params, result, fuel, capabilities } = declaration;
  const flat = params.flatMap(([, type], index) =>
    isIndirect(type) ? [`p${index}`, `p${index}Length`] : [`p${index}`],
  );
  if (isIndirect(result)) flat.push("result");
  const lifted = params.map(([, type], index) => lift(type, `p${index}`));
  const call = `${owner}.functions["${name}"].run(${["context", ...lifted].join(", ")})`;
  const check = capabilities
    ? "\n          if (context.running?.session) requireCapability(context.running, " +
      `${JSON.stringify(capabilities)});`
    : "";
  return `      "${name}"(${flat.map((param) => `${param}: number`).join(", ")}) {
        try {
          guest.enter(${fuel});${check}
          ${lower(result, call)};
        } catch (error) {
          throw guest.failed(error);
        }
      },`;
}

export function linkerText(interfaces: ListedInterface[]): string {
  const modules = interfaces.map(({ name, functions }) => {
    const imports = functions.map((declaration) => importText(name, declaration));
    return [`    "${qualifiedName(name)}": {`, ...imports, "    },"].join("\n");
  });
  return `// ${NOTICE}
import { requireCapability } from "../../../kernel/call/scope.ts";
import type { Guest } from "../abi/guest.ts";
import type { HostContext } from "../context.ts";
import { INTERFACES } from "../interfaces.ts";

const { ${interfaces.map(({ name }) => name).join(", ")} } = INTERFACES;

/**
 * Every host function. \`checkModule\` has already refused a module that imports too much, so only
 * a mission's script is checked here.
 */
export function link(guest: Guest, context: HostContext): WebAssembly.Imports {
  return {
${modules.join("\n")}
  };
}
`;
}
