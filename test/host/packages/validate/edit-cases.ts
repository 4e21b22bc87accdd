import { expect, test } from "vitest";
import { edited, type Files, places } from "./in-memory.ts";

type Case = [name: string, edits: Files, ...expected: string[]];

/** Each case edits valid files and lists all that is then reported. Both may leave out `file`. */
export function testEdits(files: Files, file: string, cases: Case[], official?: string[]): void {
  const inFull = (place: string) => (place.startsWith("#") ? file + place : place);
  test.each(cases.map(([name, edits, ...expected]) => [name, edits, expected] as const))(
    "%s",
    (_, edits, expected) => {
      const changes = Object.entries(edits).map(([place, value]) => [inFull(place), value]);
      const changed = edited(files, Object.fromEntries(changes));

      expect(places(changed, official)).toEqual(expected.map(inFull));
    },
  );
}
