import { ABI_PACKAGE, ABI_VERSION, RUN_SYSTEM_EXPORT } from "../../api/abi/declaration.ts";
import { type ListedInterface, NOTICE, witName, witSignature } from "./listing.ts";

function comment(text: string, indent: string): string[] {
  const lines = text.match(/\S.{0,90}(?=\s|$)/g) ?? [];
  return lines.map((line) => `${indent}/// ${line}`);
}

function interfaceText({ name, doc, functions }: ListedInterface): string {
  const members = functions.flatMap((declaration) => {
    const needs = declaration.capabilities?.join(" or ");
    return [
      ...comment(needs ? `${declaration.doc} Needs ${needs}.` : declaration.doc, "  "),
      `  ${witName(declaration.name)}: func${witSignature(declaration)};`,
    ];
  });
  return [...comment(doc, ""), `interface ${witName(name)} {`, ...members, "}"].join("\n");
}

export function witText(interfaces: ListedInterface[]): string {
  return `// ${NOTICE}
package ${ABI_PACKAGE}@${ABI_VERSION};

${interfaces.map(interfaceText).join("\n\n")}

/// An optional hook, which the host finds by name.
interface startup {
  /// Runs before any system, and again on a fresh instance after every fault and reload. It may
  /// bind names, read settings, draw random numbers and log, but it cannot use the world.
  start: func();
}

world mod {
${interfaces.map(({ name }) => `  import ${witName(name)};`).join("\n")}

  /// Runs the system at this position among the mod's systems, sorted by id.
  export ${RUN_SYSTEM_EXPORT}: func(index: u32);
}

world mod-with-startup {
  include mod;
  export startup;
}
`;
}
