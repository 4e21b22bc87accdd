import { Document } from "modyard/sdk";
import { Term } from "../term";
import { Line } from "./line";

@unmanaged
export class Response {
  readonly document: Document;
  readonly length: i32;
  private lines: usize;

  constructor(document: Document, lines: Line[]) {
    this.document = document;
    this.length = lines.length;
    this.lines = heap.alloc(lines.length * sizeof<Line>());
    memory.copy(this.lines, lines.dataStart, lines.length * sizeof<Line>());
  }

  at(index: i32): Line {
    return load<Line>(this.lines + index * sizeof<Line>());
  }

  suits(voice: Term): bool {
    for (let index = 0; index < this.length; index++) if (this.at(index).suits(voice)) return true;
    return false;
  }
}
