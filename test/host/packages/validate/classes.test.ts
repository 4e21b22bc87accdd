import { describe, expect, test } from "vitest";
import { testEdits } from "./edit-cases.ts";
import { doc, edited, log, manifest, places, validate } from "./in-memory.ts";
import { part, SHOWCASE } from "./showcase.ts";

const child = (more: object) =>
  doc("class", "acme:prop/child", { extends: ["acme:prop/bin"], ...more });

describe("parts and joints", () => {
  const ball = { a: "body", b: "lid", type: "ball", anchor: [0, 0, 0] };
  testEdits(SHOWCASE, "acme/bin.json", [
    ["part names are unique", { "#/parts/1/name": "body" }, "#/parts/1/name duplicate-item"],
    [
      "a part has a material or a surface",
      { "#/parts/0/physmat": undefined },
      "#/parts/0 missing-key",
    ],
    [
      "a material unlike the surface's is warned of",
      { "#/parts/1/physmat": "core:phys/steel" },
      "#/parts/1/physmat material-mismatch (warning)",
    ],
    [
      "a box has three sizes",
      { "#/parts/1/collider/dims": [1] },
      "#/parts/1/collider/dims bad-collider",
    ],
    ["a hull needs a mesh", { "#/lods": undefined }, "#/parts/0/collider/shape no-mesh (warning)"],
    [
      "a box has no hulls",
      { "#/parts/1/collider/hulls": "Lid_COL" },
      "#/parts/1/collider/hulls inapplicable-key (warning)",
    ],
    [
      "a size is above zero",
      { "#/parts/1/collider/dims/0": -1 },
      "#/parts/1/collider/dims/0 invalid-value",
    ],
    [
      "a capsule may be as short as it is wide",
      { "#/parts/1/collider": { shape: "capsule", dims: [1, 2] } },
    ],
    [
      "but no shorter",
      { "#/parts/1/collider": { shape: "capsule", dims: [1, 1.9] } },
      "#/parts/1/collider/dims bad-collider",
    ],
    [
      "a rotation has unit length",
      { "#/parts/1/collider/rot": [0, 90, 0, 1] },
      "#/parts/1/collider/rot invalid-value",
    ],
    ["a joint names parts", { "#/joints/0/b": "lit" }, "#/joints/0/b unknown-part"],
    ["or the world", { "#/joints/0/b": "@world" }],
    ["a joint joins two things", { "#/joints/0/b": "body" }, "#/joints/0/b bad-joint"],
    ["an axis has a direction", { "#/joints/0/axis": [0, 0, 0] }, "#/joints/0/axis invalid-value"],
    ["a hinge may turn a full circle", { "#/joints/0/limits": [-6.2832, 6.2832] }],
    [
      "a hinge's limits are not degrees",
      { "#/joints/0/limits": [0, 270] },
      "#/joints/0/limits invalid-value",
    ],
    [
      "limits run from low to high",
      { "#/joints/0/limits": [1, 0] },
      "#/joints/0/limits invalid-value",
    ],
    [
      "a motor's keys are known",
      { "#/joints/0/motor": { speed: 3, maxForse: 500 } },
      "#/joints/0/motor/maxForse unknown-key",
    ],
    ["a motor has a speed", { "#/joints/0/motor": {} }, "#/joints/0/motor missing-key"],
    [
      "a ball joint has no motor",
      { "#/joints/0": { ...ball, motor: { speed: 3 } } },
      "#/joints/0/motor inapplicable-key",
    ],
    [
      "a fixed joint has no limits",
      { "#/joints/0/type": "fixed" },
      "#/joints/0/limits inapplicable-key",
    ],
    [
      "a ball joint has angle limits",
      {
        "#/joints/0": {
          ...ball,
          angLimits: [
            [-1, 1],
            [0, 0],
            [0, 3],
          ],
        },
      },
    ],
    [
      "within a half turn",
      {
        "#/joints/0": {
          ...ball,
          angLimits: [
            [-1, 1],
            [0, 0],
            [0, 4],
          ],
        },
      },
      "#/joints/0/angLimits/2/1 invalid-value",
    ],
    [
      "a hinge has none",
      {
        "#/joints/0/angLimits": [
          [0, 0],
          [0, 0],
          [0, 0],
        ],
      },
      "#/joints/0/angLimits inapplicable-key",
    ],
    ["meshes go from near to far", { "#/lods/1/maxDist": 50 }, "#/lods/1/maxDist invalid-value"],
    [
      "a sail names a part",
      { "#/systems/sail/attach": "mast" },
      "#/systems/sail/attach unknown-part",
    ],
    [
      "a variant names parts",
      { "#/variants/green/surf/rim": "acme:surf/green" },
      "#/variants/green/surf/rim unknown-part",
    ],
    [
      "a misspelt key for the parts is blamed alone",
      { "#/parts": undefined, "#/prats": [] },
      "#/prats unknown-key",
    ],
    [
      "gibs want their mode",
      { "#/destructible/mode": "none" },
      "#/destructible/gibs inapplicable-key (warning)",
    ],
    [
      "gibs mode wants gibs",
      { "#/destructible/gibs": undefined },
      "#/destructible/mode no-gibs (warning)",
    ],
  ]);
});

describe("components, keyvalues and I/O", () => {
  const litter = "#/components/acme:litter";
  const litres = "#/keyvalues/litres";
  testEdits(SHOWCASE, "acme/bin.json", [
    [
      "a component must be defined",
      { "#/components/litter": {} },
      "#/components/litter unknown-reference",
    ],
    [
      "its values name its fields",
      { [`${litter}/constructor`]: 1 },
      `${litter}/constructor unknown-key`,
    ],
    ["they lie within bounds", { [`${litter}/kg`]: 51 }, `${litter}/kg invalid-value`],
    [
      "an enum takes one of its values",
      { [`${litter}/smell`]: "fowl" },
      `${litter}/smell invalid-value`,
    ],
    ["an entity field takes none", { [`${litter}/owner`]: 1 }, `${litter}/owner inapplicable-key`],
    [
      "a default lies within bounds",
      { [`${litres}/default`]: 59 },
      `${litres}/default invalid-value`,
    ],
    [
      "a default has the keyvalue's type",
      { [`${litres}/default`]: 60.5 },
      `${litres}/default invalid-value`,
    ],
    [
      "bounds hold for each element",
      { "#/keyvalues/a": { type: "float", array: true, min: 0, default: [0, -1] } },
      "#/keyvalues/a/default/1 invalid-value",
    ],
    ["bounds are in order", { [`${litres}/min`]: 2000 }, `${litres}/min invalid-value`],
    [
      "only numbers have bounds",
      { [`${litres}/type`]: "string" },
      `${litres}/min inapplicable-key`,
    ],
    [
      "only lists have lengths",
      { [`${litres}/maxItems`]: 2 },
      `${litres}/maxItems inapplicable-key`,
    ],
    [
      "a keyvalue holds something",
      { "#/keyvalues/a": { type: "void" } },
      "#/keyvalues/a/type invalid-value",
    ],
    [
      "an id default is a reference",
      { "#/keyvalues/a": { type: "id", default: "acme:line/dry" } },
      "#/keyvalues/a/default unknown-reference",
    ],
    [
      "build is reserved",
      { "#/keyvalues/build": { type: "int" } },
      "#/keyvalues/build invalid-key",
    ],
    ["a public input may be inherited or a component's", { "#/io/public": ["FireUser1", "Empty"] }],
    ["but must exist", { "#/io/public": ["Shut"] }, "#/io/public/0 unknown-input"],
    [
      "an input fires only real outputs",
      { "#/io/fires": { Open: ["OnShut"] } },
      "#/io/fires/Open/0 unknown-output",
    ],
    ["an inherited port may be reworded", { "#/io/wording": { Kill: "{it} vanishes" } }],
    [
      "wording is for real ports",
      { "#/io/wording": { Shut: "{it} shuts" } },
      "#/io/wording/Shut unknown-port",
    ],
    [
      "and says where the thing comes",
      { "#/io/wording": { Open: "opens" } },
      "#/io/wording/Open invalid-value",
    ],
  ]);
});

describe("what is validated but not yet run", () => {
  const weapon = { kind: "melee", energyJ: 1, impulseNs: 1, rangeM: 1, lethality: "less_lethal" };
  const joints = [{ a: "hips", b: "spine", type: "ball", anchor: [0, 1, 0] }];
  testEdits(SHOWCASE, "acme/clerk.json", [
    ["weapons", { "#/components/weapon": weapon }, "#/components/weapon not-yet-run (warning)"],
    [
      "ragdolls",
      { "#/parts": [part("hips"), part("spine")], "#/joints": joints },
      "#/joints not-yet-run (warning)",
    ],
    [
      "voxels",
      { "#/destructible": { mode: "voxel", health: 1 } },
      "#/destructible/mode not-yet-run (warning)",
    ],
    [
      "fractures",
      { "#/destructible": { mode: "prefractured", health: 1 } },
      "#/destructible/mode not-yet-run (warning)",
    ],
  ]);
});

describe("inheritance", () => {
  testEdits(SHOWCASE, "acme/bin.json", [
    [
      "a class cannot extend itself",
      { "#/extends/1": "acme:prop/bin" },
      "#/extends/1 inheritance-cycle",
    ],
    [
      "a cycle is reported once",
      { "acme/child.json": child({}), "#/extends/0": "acme:prop/child" },
      "#/extends/0 inheritance-cycle",
    ],
    [
      "nor can a material",
      { "acme/hdpe.json#/extends": "acme:phys/hdpe" },
      "acme/hdpe.json#/extends inheritance-cycle",
    ],
    [
      "a parent's mistake is not repeated in its child",
      { "acme/child.json": child({}), "#/joints/0/b": "x" },
      "#/joints/0/b unknown-part",
    ],
    [
      "a missing parent is blamed alone",
      { "acme/child.json": child({}), "#/extends/0": "core:nothing" },
      "#/extends/0 unknown-reference",
    ],
    [
      "an abstract class may leave its parts to others",
      {
        "acme/x.json": doc("class", "acme:x", {
          abstract: true,
          systems: { sail: { areaM2: 1, drag: 1, attach: "mast" } },
        }),
      },
    ],
  ]);

  test("a child whose parts break an inherited joint is told so", () => {
    const files = edited(SHOWCASE, {
      "acme/child.json": child({
        parts: [part("body")],
        systems: { sail: { areaM2: 1, drag: 1 } },
      }),
    });
    expect(log(files)).toEqual([
      'acme/child.json:5:14 error: in the inherited "joints.0.b": no part "lid". Use "body".',
    ]);
  });

  function family(size: number, parentsOf: (n: number) => number[], more = (_: number) => ({})) {
    const id = (n: number) => `acme:prop/c${n}`;
    const member = (n: number) =>
      doc("class", id(n), {
        extends: parentsOf(n)
          .filter((one) => one >= 0)
          .map(id),
        ...more(n),
      });
    const files = Array.from({ length: size }, (_, n) => [`acme/c${n}.json`, member(n)]);
    return { "acme/mod.json": manifest("acme"), ...Object.fromEntries(files) };
  }

  test("a stack of diamonds is resolved without following every path", () => {
    const { diagnostics, catalogue } = validate(
      family(
        200,
        (n) => [n - 1, n - 2],
        (n) => (n === 0 ? { sim: "owned" } : {}),
      ),
    );
    expect(diagnostics).toEqual([]);
    expect(catalogue.resolvedClass("acme:prop/c199").sim).toBe("owned");
  });

  test("only the first class with more than 256 ancestors is blamed", () => {
    // c256 has c0 to c255 and core:entity.
    expect(places(family(3000, (n) => [n - 1]))).toEqual([
      "acme/c256.json#/extends too-much-inherited",
    ]);
  });

  test("a cycle longer than that is still found", () => {
    expect(places(family(3000, (n) => [(n + 1) % 3000]))).toEqual([
      "acme/c0.json#/extends/0 inheritance-cycle",
    ]);
  });

  test("only the first class with more than 1,024 entries is blamed", () => {
    const keyvalues = (n: number) =>
      Object.fromEntries(Array.from({ length: 250 }, (_, k) => [`k${n}x${k}`, { type: "int" }]));
    const files = family(
      7,
      (n) => [n - 1],
      (n) => ({ keyvalues: keyvalues(n) }),
    );
    expect(places(files)).toEqual(["acme/c4.json#/extends too-much-inherited"]);
  });

  test("only the first material with more than 256 ancestors is blamed", () => {
    const physical = { densityKgM3: 1, friction: 1, restitution: 0, fail: "none" };
    const material = (n: number) =>
      doc("physmat", `acme:phys/m${n}`, {
        ...physical,
        extends: n > 0 ? `acme:phys/m${n - 1}` : undefined,
      });
    const files = Object.fromEntries(
      Array.from({ length: 300 }, (_, n) => [`acme/m${n}.json`, material(n)]),
    );
    expect(places({ "acme/mod.json": manifest("acme"), ...files })).toEqual([
      "acme/m257.json#/extends too-much-inherited",
    ]);
  });
});

describe("vehicles", () => {
  const v = "#/components/vehicle";
  const based = (base: string) => ({ [`${v}/base`]: base, "#/extends": [`core:vehicle_${base}`] });
  const boat = { ...based("boat"), [`${v}/boat`]: { thrustN: 1, rudderRad: 0.5 } };
  testEdits(SHOWCASE, "acme/van.json", [
    ["a wheeled vehicle has wheels", { [`${v}/wheels`]: undefined }, `${v}/base bad-vehicle`],
    ["a rotor needs none", { ...based("rotor"), [`${v}/wheels`]: undefined }],
    ["a train has rail figures", based("rail"), `${v}/base bad-vehicle`],
    ["it extends its base's class", { [`${v}/base`]: "rotor" }, `${v}/base bad-vehicle (warning)`],
    ["a boat needs buoyancy", boat, `${v}/base bad-vehicle`],
    [
      "and with it is valid",
      { ...boat, "#/systems": { buoyancy: { pontoons: [[0, 0, 0]], volumeM3: 2 } } },
    ],
    ["the chassis is a part", { [`${v}/chassis`]: "hull" }, `${v}/chassis unknown-part`],
    ["a wheel is a part", { [`${v}/wheels/0/part`]: "spare" }, `${v}/wheels/0/part unknown-part`],
    ["a part is one wheel", { [`${v}/wheels/1/part`]: "front" }, `${v}/wheels/1/part bad-vehicle`],
    [
      "a wheel has a mount",
      { "#/joints/1": undefined },
      `${v}/wheels/1/part bad-vehicle (warning)`,
    ],
    [
      "a seat names a part",
      { "#/components/seat/0/part": "cab" },
      "#/components/seat/0/part unknown-part",
    ],
    [
      "a tyre is in the handling preset",
      { [`${v}/wheels/0/tyre`]: "toString" },
      `${v}/wheels/0/tyre bad-vehicle`,
    ],
    [
      "drive shares add up to at most 1",
      { [`${v}/wheels/0/drive`]: 0.6 },
      `${v}/wheels bad-vehicle`,
    ],
    ["so do brake shares", { [`${v}/wheels/0/brake`]: 0.6 }, `${v}/wheels bad-vehicle`],
    [
      "steering is in radians",
      { [`${v}/wheels/0/steer`]: 35 },
      `${v}/wheels/0/steer invalid-value`,
    ],
    [
      "the torque table rises",
      { [`${v}/engine/torque/1/0`]: 1000 },
      `${v}/engine/torque/1 bad-vehicle`,
    ],
    [
      "idle is below the redline",
      { [`${v}/engine/idleRpm`]: 6000 },
      `${v}/engine/idleRpm bad-vehicle`,
    ],
    [
      "an electric engine wants power",
      { [`${v}/engine/electric`]: true },
      `${v}/engine/electric bad-vehicle (warning)`,
    ],
    ["an interior has volume", { [`${v}/interior/0/min/1`]: 2 }, `${v}/interior/0/min bad-vehicle`],
    [
      "yaw damping is at most 5",
      { "acme/arcade.json#/assists/yawDamp": 6 },
      "acme/arcade.json#/assists/yawDamp invalid-value",
    ],
  ]);
});

describe("characters", () => {
  const body = "#/components/body";
  const items = "#/components/outfit/items";
  const origin = {
    from: "vendor",
    vendor: "quaternius",
    licence: "CC0-1.0",
    redistributable: true,
  };
  const shapes = [
    "browInnerUp",
    "cheekPuff",
    "jawForward",
    "jawOpen",
    "jawLeft",
    "jawRight",
    "mouthClose",
    "tongueOut",
    "eyeWideLeft",
  ];
  const morphs = (count: number) =>
    Object.fromEntries(shapes.slice(0, count).map((name) => [name, 1]));
  testEdits(SHOWCASE, "acme/clerk.json", [
    ["the shortest adult is 1.45 m", { [`${body}/heightM`]: 1.45 }],
    ["a child's height is refused", { [`${body}/heightM`]: 1.44 }, `${body}/heightM invalid-value`],
    ["so is a giant's", { [`${body}/heightM`]: 2.11 }, `${body}/heightM invalid-value`],
    [
      "a morph stays in the adult range",
      { [`${body}/morphs/proportions`]: -0.1 },
      `${body}/morphs/proportions invalid-value`,
    ],
    ["a face has up to eight sliders", { [`${body}/face/morphs`]: morphs(8) }],
    ["and not nine", { [`${body}/face/morphs`]: morphs(9) }, `${body}/face/morphs invalid-value`],
    [
      "they have ARKit's names",
      { [`${body}/face/morphs/grin`]: 1 },
      `${body}/face/morphs/grin invalid-key`,
    ],
    [
      "a quaternius body needs that origin",
      { [`${body}/base`]: "quaternius" },
      `${body}/base body-origin`,
    ],
    [
      "which may be inherited",
      {
        [`${body}/base`]: "quaternius",
        "#/extends": ["acme:kit"],
        "acme/kit.json": doc("class", "acme:kit", { abstract: true, origin }),
      },
    ],
    [
      "a slot holds one item",
      { [`${items}/1/wear`]: "acme:wear/cap" },
      `${items}/1/wear bad-outfit`,
    ],
    [
      "an outfit has at most twelve",
      { [items]: Array(13).fill({ wear: "acme:wear/ring" }) },
      `${items} invalid-value`,
    ],
    [
      "an item takes only its own tints",
      { [`${items}/0/tints`]: [1, 2] },
      `${items}/0/tints bad-outfit`,
    ],
    [
      "tint 255 is not a colour",
      { [`${items}/0/tints`]: [255] },
      `${items}/0/tints/0 invalid-value`,
    ],
    [
      "a plain item takes no pattern",
      { [`${items}/1/pattern`]: "acme:pattern/tartan" },
      `${items}/1/pattern bad-outfit`,
    ],
  ]);
});
