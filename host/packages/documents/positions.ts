import { type Node, parseTree } from "jsonc-parser";
import { firstNotBefore } from "../../../kernel/collections/sorted-list.ts";
import { keysOf } from "./pointer.ts";

export interface Position {
  line: number;
  column: number;
}

/** Finds lines and columns in JSON text. It does no work until asked, as most files never are. */
export class Positions {
  readonly #text: string;
  #lineStarts?: number[];
  #tree?: Node;
  #members?: Map<Node, Map<string, Node>>;

  constructor(text: string) {
    this.#text = text;
  }

  ofOffset(offset: number): Position {
    this.#lineStarts ??= [
      0,
      ...Array.from(this.#text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ];
    const line = firstNotBefore(this.#lineStarts, (start) => start <= offset);
    return { line, column: offset - this.#lineStarts[line - 1] + 1 };
  }

  /** Where the value starts or, if there is none, where the nearest one around it does. */
  ofPointer(pointer: string): Position {
    this.#tree ??= parseTree(this.#text, [], { allowTrailingComma: true });
    let node = this.#tree;
    for (const key of keysOf(pointer)) {
      const child = node && this.#childOf(node, key);
      if (!child) break;
      node = child;
    }
    return this.ofOffset(node?.offset ?? 0);
  }

  #childOf(node: Node, key: string): Node | undefined {
    if (node.type !== "object") return node.children?.[Number(key)];
    this.#members ??= new Map();
    let members = this.#members.get(node);
    if (!members) {
      const pairs = (node.children ?? []).map(({ children = [] }) => children);
      members = new Map(pairs.map(([name, value]) => [name.value, value]));
      this.#members.set(node, members);
    }
    return members.get(key);
  }
}
