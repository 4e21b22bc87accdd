// Values of the showcase are spoilt one at a time, in ways drawn from a fixed seed.
import fc from "fast-check";
import { expect, test } from "vitest";
import { childPointer } from "../../../../host/packages/documents/pointer.ts";
import { edited, validate } from "./in-memory.ts";
import { SHOWCASE } from "./showcase.ts";

function placesIn(value: unknown, place: string): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    const inner = childPointer(place, key);
    return [inner, ...placesIn(child, inner)];
  });
}

const PLACES = Object.entries(SHOWCASE).flatMap(([file, content]) => placesIn(content, `${file}#`));
const JUNK = [
  undefined,
  null,
  true,
  -1,
  1e30,
  "",
  "constructor",
  "\u001b[2J\u202e",
  [],
  [null],
  [[]],
  {},
  { op: "place" },
  { toString: 1 },
];
const RUNS = 400;

test("any spoilt value gives printable diagnostics, and never an exception or a cascade", () => {
  const property = fc.property(
    fc.constantFrom(...PLACES),
    fc.constantFrom(...JUNK),
    (place, junk) => {
      const { diagnostics } = validate(edited(SHOWCASE, { [place]: junk }));
      for (const { message } of diagnostics)
        expect(message).not.toMatch(/\p{C}|undefined|\[object/u);
      if (!diagnostics.some(({ code }) => code === "invalid-value")) return;
      const [file] = place.split("#");
      expect(diagnostics.filter((one) => one.file !== file)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: RUNS });
});
