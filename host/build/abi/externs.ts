import { type ParamType, qualifiedName, type ResultType } from "../../api/abi/declaration.ts";
import { isIndirect } from "../../api/abi/flatten.ts";
import { camelCase, type ListedInterface, NOTICE } from "./listing.ts";

function scalar(type: ParamType | ResultType): string {
  return type === "s32" ? "i32" : type;
}

function externText(owner: string, declaration: ListedInterface["functions"][number]): string {
  const { name, params, result } = declaration;
  // The suffixes keep a name such as `class` from being read as a keyword.
  const flat = params.flatMap(([param, type]) =>
    isIndirect(type)
      ? [`${camelCase(param)}Pointer: usize`, `${camelCase(param)}Length: i32`]
      : [`${camelCase(param)}Value: ${scalar(type)}`],
  );
  if (isIndirect(result)) flat.push("resultPointer: usize");
  const returns = result && !isIndirect(result) ? scalar(result) : "void";
  return `// @ts-ignore: AssemblyScript allows decorators here
@external("${qualifiedName(owner)}", "${name}")
export declare function ${camelCase(`${owner}-${name}`)}(${flat.join(", ")}): ${returns};
`;
}

export function externsText(interfaces: ListedInterface[]): string {
  const externs = interfaces.flatMap(({ name, functions }) =>
    functions.map((declaration) => externText(name, declaration)),
  );
  return [`// ${NOTICE}\n`, ...externs].join("\n");
}
