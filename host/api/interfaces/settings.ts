import { invalid } from "../../../kernel/mod/fault.ts";
import { hostFunction } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";

const NAME = ["name", "string"] as const;

interface SettingTypes {
  boolean: boolean;
  number: number;
  string: string;
}

function setting<Type extends keyof SettingTypes>(
  { settings }: HostContext,
  name: string,
  type: Type,
): SettingTypes[Type] {
  const value = settings.get(name);
  if (typeof value === type) return value as SettingTypes[Type];
  throw invalid(`it has no ${type} setting "${name}". Declare it under settings in mod.json.`);
}

export const settings = {
  doc: "The mod's settings as the world chose them, and the world's rules. Start-up code may read them.",
  functions: {
    flag: hostFunction({
      doc: "A `bool` setting.",
      fuel: 500,
      params: [NAME],
      result: "bool",
      run: (context, name) => setting(context, name, "boolean"),
    }),
    number: hostFunction({
      doc: "An `int` or `float` setting.",
      fuel: 500,
      params: [NAME],
      result: "f64",
      run: (context, name) => setting(context, name, "number"),
    }),
    text: hostFunction({
      doc: "A `string` setting.",
      fuel: 1000,
      params: [NAME],
      result: "string",
      run: (context, name) => setting(context, name, "string"),
    }),
    rule: hostFunction({
      doc:
        "One of the world's rules, such as `pvp`, as text. `gore` is `true` or `false`, and " +
        "`weapons` is joined by commas.",
      fuel: 1000,
      params: [NAME],
      result: "string",
      run({ rules }, name) {
        if (!Object.hasOwn(rules, name)) throw invalid(`a world has no rule "${name}".`);
        return String(rules[name as keyof typeof rules]);
      },
    }),
  },
};
