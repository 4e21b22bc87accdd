// The showcase's optional mod, `extra`, is never loaded.
import { expect, test } from "vitest";
import { doc, edited, places, validate } from "./in-memory.ts";
import { overlay, place, SHOWCASE } from "./showcase.ts";

const PATCH = "acme:overlay/patch";

test("a reference that a document can do without is dropped, silently", () => {
  const { diagnostics, catalogue } = validate(
    edited(SHOWCASE, {
      "acme/hdpe.json#/sounds": {
        impact: ["extra:sound/a", "acme:sound/thud"],
        scrape: "extra:sound/b",
      },
      "acme/bin.json#/components/extra:glow": { any: 1 },
    }),
  );
  expect(diagnostics).toEqual([]);
  expect(catalogue.get("acme:phys/hdpe", "physmat").sounds).toEqual({
    impact: ["acme:sound/thud"],
  });
});

test("a document that cannot is left out, with all that needs it in turn", () => {
  const files = edited(SHOWCASE, {
    "acme/x.json": doc("class", "acme:prop/x", { extends: ["extra:prop/base"] }),
    "acme/y.json": doc("class", "acme:prop/y", { extends: ["acme:prop/x"] }),
    "acme/z.json": overlay(PATCH, [
      { op: "weld", iid: `${PATCH}#glue`, a: `${PATCH}#rider`, b: "@world" },
      place(`${PATCH}#y`, "acme:prop/y"),
      place(`${PATCH}#rider`, "acme:prop/bin", { parent: `${PATCH}#y` }),
      place(`${PATCH}#kept`, "acme:prop/bin"),
      { op: "remove", target: "extra:overlay/park#bench" },
    ]),
  });
  expect(places(files)).toEqual([
    "acme/x.json#/extends/0 left-out (warning)",
    "acme/y.json#/extends/0 left-out (warning)",
    "acme/z.json#/entries/1/class left-out (warning)",
  ]);
  const { catalogue } = validate(files);
  expect(catalogue.ids).not.toContain("acme:prop/y");
  expect(catalogue.get(PATCH, "overlay").entries.map(({ iid }) => iid)).toEqual([`${PATCH}#kept`]);
});

test.each(["extra", "extra:overlay/park"])(
  "an overlay that requires %s is left out, silently",
  (required) => {
    const patch = overlay(PATCH, [place(`${PATCH}#a`, "extra:prop/a")], { requires: [required] });
    const { diagnostics, catalogue } = validate(edited(SHOWCASE, { "acme/z.json": patch }));
    expect(diagnostics).toEqual([]);
    expect(catalogue.get(PATCH, "overlay")).toBeUndefined();
  },
);

test("a mission that leases what is absent is left out, and does not count towards the rating", () => {
  const { catalogue, rating } = validate(
    edited(SHOWCASE, {
      "acme/heist.json#/leases/2": { target: "extra:overlay/park#gate", mode: "exclusive" },
      "acme/heist.json#/descriptors": { crime: 3 },
    }),
  );
  expect(catalogue.ofKind("mission")).toEqual([]);
  expect(rating.crime).toBe(0);
});

test("a dialogue pack loses only the entry that needs what is absent", () => {
  const { catalogue } = validate(
    edited(SHOWCASE, { "acme/barks.json#/entries/2/concept": "extra:concept/x" }),
  );
  const kinds = catalogue
    .get("acme:dialogue/barks", "dialogue-pack")
    .entries.map(({ kind }) => kind);
  expect(kinds).toEqual(["concept", "criterion", "response", "line", "release"]);
  expect(catalogue.ofKind("rule")).toEqual([]);
});
