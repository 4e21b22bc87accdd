import { formerValue } from "../../../kernel/state/opening/former-values.ts";
import { hostFunction } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";

const FUEL_PER_LIST_SEARCHED = 200;
const ENTITY = ["entity", "u32"] as const;
const LABEL = ["label", "string"] as const;

/** Dormant data is outside the state hash, so no system that runs in a tick may see it. */
function former({ call, state, mod, charge }: HostContext, entity: number, label: string): unknown {
  if (!call.system.isMigration) return undefined;
  const bill = (lists: number): void => charge(lists * FUEL_PER_LIST_SEARCHED);
  return formerValue(state, mod, { entity, label }, bill);
}

export const migration = {
  doc:
    "For the mod's system in the `migrate` phase. A label is a component of the mod's, a " +
    "dot and a field that it has or had: `chippy:portion.left`. Other systems find no " +
    "former values.",
  functions: {
    "from-version": hostFunction({
      doc: "The version that last had the mod's data. Outside a migration, the mod's own.",
      fuel: 500,
      params: [],
      result: "string",
      run: ({ call }) => (call.system.isMigration ? call.mod.dataVersion : call.mod.version),
    }),
    had: hostFunction({
      doc: "Whether the entity has a former value for the field.",
      capabilities: ["entity.read"],
      fuel: 2000,
      params: [ENTITY, LABEL],
      result: "bool",
      run: (context, entity, label) => former(context, entity, label) !== undefined,
    }),
    "former-number": hostFunction({
      doc: "A former number, flag or entity, or one lane of a list. Otherwise 0.",
      capabilities: ["entity.read"],
      fuel: 2000,
      params: [ENTITY, LABEL, ["lane", "u32"]],
      result: "f64",
      run(context, entity, label, lane) {
        const value = [former(context, entity, label)].flat()[lane];
        const number = typeof value === "string" ? 0 : Number(value);
        return Number.isFinite(number) ? number : 0;
      },
    }),
    "former-text": hostFunction({
      doc: "A former string, or the name of a former enum value. Otherwise empty.",
      capabilities: ["entity.read"],
      fuel: 2500,
      params: [ENTITY, LABEL],
      result: "string",
      run(context, entity, label) {
        const value = former(context, entity, label);
        return typeof value === "string" ? value : "";
      },
    }),
  },
};
