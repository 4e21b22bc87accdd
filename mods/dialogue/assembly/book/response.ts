import { Document } from "modyard/sdk";
import { Term } from "../term";
import { FixedList } from "./fixed-list";
import { Line } from "./line";

@unmanaged
export class Response {
  readonly document: Document;
  readonly lines: FixedList<Line>;

  constructor(document: Document, lines: Line[]) {
    this.document = document;
    this.lines = FixedList.sized<Line>(lines.length);
    for (let index = 0; index < lines.length; index++) this.lines.set(index, lines[index]);
  }

  suits(voice: Term): bool {
    const lines = this.lines;
    for (let index = 0; index < lines.length; index++) {
      if (lines.get(index).suits(voice)) return true;
    }
    return false;
  }
}
