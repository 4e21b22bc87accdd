// Edits JSON text in place, copying the spacing around the edit. jsonc-parser's own `modify`
// either adds no space at all or lays the neighbouring lines out afresh.
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";

export type JsonPath = (string | number)[];

function nodeAt(text: string, path: JsonPath): Node | undefined {
  // A byte-order mark is an unknown character to the parser, which skips it.
  return findNodeAtLocation(parseTree(text) as Node, path);
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function splice(text: string, start: number, end: number, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

function isSpaced(text: string): boolean {
  return /"kind"\s*:\s/.test(text);
}

function inline(value: unknown, text: string): string {
  if (!isSpaced(text)) return JSON.stringify(value);
  return JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");
}

function appendChild(text: string, container: Node, child: string): string {
  const last = container.children?.at(-1);
  if (!last) return splice(text, container.offset + 1, container.offset + 1, child);
  const before = text.slice(0, last.offset);
  const gap = before.slice(before.trimEnd().length);
  const isAlone = container.children?.length === 1;
  const separator = gap === "" && isAlone && isSpaced(text) ? ", " : `,${gap}`;
  return splice(text, endOf(last), endOf(last), separator + child);
}

function member(key: string, value: unknown, text: string): string {
  return `${JSON.stringify(key)}:${isSpaced(text) ? " " : ""}${inline(value, text)}`;
}

/** Adds a key that the outermost object lacks. */
export function appendMember(text: string, key: string, value: unknown): string {
  return appendChild(text, nodeAt(text, []) as Node, member(key, value, text));
}

/** Adds an item to the array at `path`, making the array and the objects around it if need be. */
export function appendItem(text: string, path: string[], item: unknown): string {
  const array = nodeAt(text, path);
  if (array) return appendChild(text, array, inline(item, text));

  let value: unknown = [item];
  for (let depth = path.length - 1; ; depth--) {
    const parent = nodeAt(text, path.slice(0, depth));
    if (parent) return appendChild(text, parent, member(path[depth], value, text));
    value = { [path[depth]]: value };
  }
}

export function replaceValue(text: string, path: JsonPath, value: unknown): string {
  const node = nodeAt(text, path);
  return node ? splice(text, node.offset, endOf(node), inline(value, text)) : text;
}

/** Removes an item or a member, with its comma. */
export function removeValue(text: string, path: JsonPath): string {
  const value = nodeAt(text, path);
  const node = value?.parent?.type === "property" ? value.parent : value;
  const container = node?.parent;
  if (!node || !container?.children) return text;
  const index = container.children.indexOf(node);
  const [previous, next] = [container.children[index - 1], container.children[index + 1]];
  if (previous) return splice(text, endOf(previous), endOf(node), "");
  if (next) return splice(text, node.offset, next.offset, "");
  return splice(text, container.offset + 1, endOf(container) - 1, "");
}
