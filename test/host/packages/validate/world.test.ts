import { describe, expect, test } from "vitest";
import { testEdits } from "./edit-cases.ts";
import { doc, edited, manifest, validate } from "./in-memory.ts";
import { SHOWCASE } from "./showcase.ts";

const RULES = "#/components/rules";
const MILD = {
  violence: "slapstick",
  blood: "off",
  gore: false,
  weapons: [],
  pvp: "off",
  pedHarm: "none",
  language: "none",
};
const rules = (more: object) => ({ [RULES]: { ...MILD, ...more } });

describe("rules", () => {
  const weapon = { kind: "melee", energyJ: 1, impulseNs: 1, rangeM: 1, lethality: "less_lethal" };
  const bat = doc("class", "acme:weapon/bat", { components: { weapon } });
  testEdits(SHOWCASE, "world.json", [
    ["rules may be written out", rules({})],
    ["in full", rules({ language: undefined }), `${RULES} missing-key`],
    ["pedHarm is not a flag", rules({ pedHarm: false }), `${RULES}/pedHarm invalid-value`],
    ["gore needs realistic violence", rules({ gore: true }), `${RULES}/gore inconsistent-rules`],
    ["so does realistic blood", rules({ blood: "realistic" }), `${RULES}/blood inconsistent-rules`],
    [
      "a weapon has a weapon component",
      rules({ weapons: ["acme:prop/bin"] }),
      `${RULES}/weapons/0 not-a-weapon`,
    ],
    [
      "and then is allowed",
      { ...rules({ weapons: [bat.id] }), "acme/bat.json": bat },
      "acme/bat.json#/components/weapon not-yet-run (warning)",
    ],
    ["a missing base is blamed alone", { "#/base": "burg:world/city" }, "#/base unknown-reference"],
  ]);
});

describe("rating", () => {
  const NONE = {
    violence: 0,
    blood: 0,
    fear: 0,
    language: 0,
    crime: 0,
    interaction: 0,
    nudity: 0,
    gambling: 0,
  };
  test.each([
    [{ preset: "rules12" }, { violence: 2, language: 1 }],
    [{ preset: "rules18" }, { violence: 3, blood: 3, language: 3 }],
    [MILD, { violence: 1 }],
    [
      { ...MILD, pedHarm: "lethal", blood: "stylised" },
      { violence: 3, blood: 2 },
    ],
    [
      { ...MILD, violence: "realistic", gore: true },
      { violence: 3, blood: 3 },
    ],
  ])("the rules %j imply %j", (given, implied) => {
    expect(validate(edited(SHOWCASE, { [`world.json${RULES}`]: given })).rating).toEqual({
      ...NONE,
      ...implied,
    });
  });

  test("it is the highest over rules, mods and missions", () => {
    const files = edited(SHOWCASE, {
      "burg/mod.json#/descriptors": { crime: 1, violence: 1 },
      "acme/heist.json#/descriptors": { crime: 2 },
    });
    expect(validate(files).rating).toEqual({ ...NONE, violence: 2, language: 1, crime: 2 });
  });

  testEdits(SHOWCASE, "world.json", [
    ["a mod within the rules is not warned of", { "acme/mod.json#/descriptors": { violence: 2 } }],
    [
      "one above them is",
      { "acme/mod.json#/descriptors": { violence: 3 } },
      "acme/mod.json#/descriptors/violence raises-rating (warning)",
    ],
    [
      "and so is a mission",
      { "acme/heist.json#/descriptors": { crime: 2 } },
      "acme/heist.json#/descriptors/crime raises-rating (warning)",
    ],
    ["a world may rate at its limit", { "#/maxDescriptors": { violence: 2 } }],
    [
      "its rules may not pass it",
      { "#/maxDescriptors": { violence: 1 } },
      "#/maxDescriptors/violence rating-too-high",
    ],
    [
      "nor may a mission",
      { "#/maxDescriptors": { crime: 0 }, "acme/heist.json#/descriptors": { crime: 1 } },
      "#/maxDescriptors/crime rating-too-high",
    ],
  ]);
});

describe("manifests", () => {
  const mood = (initial: string) => ({
    "#/settings/mood": { type: "string", values: ["calm"], default: initial },
  });
  testEdits(SHOWCASE, "acme/mod.json", [
    [
      "a number setting's default is in bounds",
      { "#/settings/pace/default": -1 },
      "#/settings/pace/default invalid-value",
    ],
    ["a text setting may list its values", mood("calm")],
    ["and its default is one of them", mood("wild"), "#/settings/mood/default invalid-value"],
    ["a mod may claim core's names", { "#/provides": ["powered", "air_temp", "OnFrost"] }],
    ["that exist", { "#/provides": ["gravity"] }, "#/provides/0 unknown-reference"],
    ["and are not reserved", { "#/provides": ["transform"] }, "#/provides/0 not-provider"],
  ]);
  testEdits(
    SHOWCASE,
    "acme/mod.json",
    [["an official mod depends only on official ones", {}, "#/depends/burg unofficial-dependency"]],
    ["acme"],
  );
});

describe("origins", () => {
  const restricted = { from: "vendor", vendor: "kit", licence: "KIT-1.0", redistributable: false };
  const free = { ...restricted, redistributable: true };
  testEdits(SHOWCASE, "acme/thud.json", [
    ["v1 is a shorthand", { "#/origin": "v1" }],
    ["and the only one", { "#/origin": "vendor" }, "#/origin invalid-value"],
    ["a vendor's work may be exportable", { "#/origin": free, "#/exportable": true }],
    [
      "it states its licence",
      { "#/origin": { ...free, licence: undefined } },
      "#/origin missing-key",
    ],
    [
      "it says that it is a vendor's",
      { "#/origin": { ...free, from: undefined } },
      "#/origin missing-key",
    ],
    [
      "a stranger may not ship what cannot be redistributed",
      { "#/origin": restricted },
      "#/origin/redistributable not-redistributable",
    ],
    [
      "nor in an overlay entry",
      { "acme/yard.json#/entries/0/origin": restricted },
      "acme/yard.json#/entries/0/origin/redistributable not-redistributable",
    ],
  ]);

  const tainted = edited(SHOWCASE, { "acme/thud.json#/origin": restricted });
  const stranger = (more: object) => ({
    "zed/mod.json": manifest("zed", { depends: { acme: "*" } }),
    "zed/tub.json": doc("class", "zed:prop/tub", { extends: ["acme:prop/bin"], ...more }),
  });
  testEdits(
    tainted,
    "acme/thud.json",
    [
      ["an official mod may ship it", {}],
      ["but not export it", { "#/exportable": true }, "#/exportable not-exportable"],
      ["a stranger may stand on it", stranger({})],
      [
        "but not export that, however many steps away",
        stranger({ exportable: true }),
        "zed/tub.json#/exportable not-exportable",
      ],
    ],
    ["burg", "acme"],
  );

  test("the summary lists by vendor what is not original, and what stands on it", () => {
    const files = edited(tainted, {
      "acme/heist.json": undefined,
      "acme/yard.json": undefined,
      "acme/van.json#/origin": { placeholder: true },
      "burg/street.json#/entries/0/origin": "v1",
    });
    const kit = { licence: "KIT-1.0", redistributable: false, placeholder: false };
    const via = "acme:sound/thud";
    expect(validate(files, ["burg", "acme"]).origins).toEqual([
      {
        vendor: "kit",
        items: [
          { id: "acme:phys/hdpe", via, ...kit },
          { id: "acme:prop/bin", via, ...kit },
          { id: "acme:sound/thud", ...kit },
          { id: "acme:surf/green", via, ...kit },
        ],
      },
      {
        vendor: "native",
        items: [{ id: "acme:vehicle/van", redistributable: true, placeholder: true }],
      },
      {
        vendor: "v1",
        items: [{ id: "burg:overlay/street#lamp", redistributable: true, placeholder: false }],
      },
    ]);
  });
});
