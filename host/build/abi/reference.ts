import { qualifiedName } from "../../api/abi/declaration.ts";
import { FUEL_PER_STRING_BYTE, LIST_BYTES_PER_FUEL } from "../../api/abi/guest.ts";
import { type ListedInterface, NOTICE, witSignature } from "./listing.ts";

function sectionText({ name, doc, functions }: ListedInterface): string {
  const rows = functions.map((declaration) => {
    const needs = declaration.capabilities?.map((one) => `\`${one}\``).join(" or ") ?? "none";
    const signature = `\`${declaration.name}${witSignature(declaration)}\``;
    return `| ${signature} | ${needs} | ${declaration.fuel} | ${declaration.doc} |`;
  });
  const head = ["| Function | Capability | Fuel | Does |", "|---|---|---|---|"];
  return [`## ${name}`, "", doc, "", ...head, ...rows].join("\n");
}

export function referenceText(interfaces: ListedInterface[]): string {
  return `<!-- ${NOTICE} -->

# Host functions

This is the boundary beneath the [SDK](sdk.md), for authors who use another language. A mod is a core
WebAssembly module that follows the Component Model's canonical ABI for the world \`${qualifiedName("mod")}\`
in [sdk/wit/mod.wit](../sdk/wit/mod.wit).

- It exports \`memory\` and \`run-system(u32)\`. It exports \`cabi_realloc\` if it receives a list or a string, and
  may not call the host from there. A start function and the \`startup\` hook are optional, and run in that order.
- Importing a function without its capability is refused at load.
- The fuel shown is the base price. A list adds 1 for every ${LIST_BYTES_PER_FUEL} bytes and a string ${FUEL_PER_STRING_BYTE} a byte. A function
  that handles many groups of rows, events, points, tiles or keys adds a price for each.
- Values are little-endian, with no padding. \`bool\` and \`enum\` take 1 byte; \`int\`, \`float\` and \`entity\` 4;
  \`double\` 8; \`vec3\` three floats; \`quat\` four (x, y, z, w); \`floats\` its \`length\` of them; \`string\` its \`maxBytes\` of UTF-8, padded with zeros.

${interfaces.map(sectionText).join("\n\n")}
`;
}
