import { expect, test } from "vitest";
import { doc, manifest, validate } from "../validate/in-memory.ts";
import { part, SHOWCASE } from "../validate/showcase.ts";

const { catalogue } = validate(SHOWCASE);

function resolveLast(...classes: object[]) {
  const files = classes.map((more, n) => [`acme/${n}.json`, doc("class", `acme:prop/c${n}`, more)]);
  const result = validate({ "acme/mod.json": manifest("acme"), ...Object.fromEntries(files) });
  expect(result.diagnostics).toEqual([]);
  return result.catalogue.resolvedClass(`acme:prop/c${classes.length - 1}`);
}

const extending = (...parents: number[]) => ({ extends: parents.map((n) => `acme:prop/c${n}`) });

test("the id table has mods in load order, and ids sorted within each", () => {
  expect([...new Set(catalogue.ids.map((id) => id.split(":")[0]))]).toEqual([
    "core",
    "burg",
    "acme",
  ]);
  expect(catalogue.ids.filter((id) => id.startsWith("burg:"))).toEqual([
    "burg:overlay/street",
    "burg:prop/lamp",
    "burg:world/town",
  ]);
});

test("a pack's entries have ids of their own", () => {
  expect(catalogue.ids).toEqual(expect.arrayContaining(["acme:dialogue/barks", "acme:line/wet"]));
  expect(catalogue.get("acme:line/wet", "line").text).toBe("Wet out.");
  expect(catalogue.get("acme:line/wet", "sound")).toBeUndefined();
  expect(catalogue.sourceOf("acme:line/wet").file).toBe("acme/barks.json");
});

test("every class has core:entity's mode, transform and I/O", () => {
  expect(resolveLast({})).toMatchObject({
    sim: "authoritative",
    components: { transform: {} },
    io: { inputs: { Kill: null, AddOutput: "string" }, outputs: { OnKilled: null } },
  });
});

test.for([
  ["its material", { physmat: "core:phys/wood" }, true],
  ["what its material extends", { physmat: "acme:phys/oak" }, true],
  ["its surface's material", { physmat: undefined, surf: "acme:surf/oak" }, true],
  [
    "its own material, over its surface's",
    { physmat: "core:phys/brick", surf: "acme:surf/oak" },
    false,
  ],
])("whether a class is combustible, and takes Ignite, follows %s", ([, madeOf, burns]) => {
  const physical = { densityKgM3: 700, friction: 0.5, restitution: 0, fail: "splinter" };
  const result = validate({
    "acme/mod.json": manifest("acme"),
    "acme/oak.json": doc("physmat", "acme:phys/oak", { ...physical, extends: "core:phys/wood" }),
    "acme/oak.png": SHOWCASE[Object.keys(SHOWCASE).find((path) => path.endsWith(".png"))],
    "acme/grain.json": doc("surfmat", "acme:surf/oak", {
      physmat: "acme:phys/oak",
      albedo: "oak.png",
    }),
    "acme/box.json": doc("class", "acme:prop/box", { parts: [{ ...part("a"), ...madeOf }] }),
  });
  expect(result.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const { components, io } = result.catalogue.resolvedClass("acme:prop/box");
  expect(["combustible" in components, "Ignite" in io.inputs]).toEqual([burns, burns]);
});

test("tables merge one level deep, and lists are replaced whole", () => {
  const resolved = resolveLast(
    {
      parts: [part("a"), part("b")],
      components: { light: { lumens: 1, rangeM: 2 }, wet: {} },
      systems: { fuelKg: 1 },
    },
    {
      ...extending(0),
      parts: [part("c")],
      components: { light: { lumens: 3 } },
      systems: { ignitionC: 2 },
    },
  );
  expect(resolved.parts).toEqual([part("c")]);
  expect(resolved.components).toEqual({
    transform: {},
    combustible: {},
    light: { lumens: 3 },
    wet: {},
  });
  expect(resolved.systems).toEqual({ fuelKg: 1, ignitionC: 2 });
});

test("a later parent wins", () => {
  expect(resolveLast({ sim: "owned" }, { sim: "cosmetic" }, extending(1, 0)).sim).toBe("owned");
});

test("a shared ancestor applies once, so it does not undo a parent", () => {
  const resolved = resolveLast(
    { sim: "owned" },
    { ...extending(0), sim: "cosmetic" },
    extending(0),
    extending(1, 2),
  );
  expect(resolved.sim).toBe("cosmetic");
});

test("abstract, origin and prov are not inherited", () => {
  const resolved = resolveLast(
    { abstract: true, origin: "v1", prov: { "": { src: "v1" } } },
    extending(0),
  );
  expect([resolved.abstract, resolved.origin, resolved.prov]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("components and breaking add inputs and outputs", () => {
  expect(catalogue.resolvedClass("acme:prop/bin").io).toMatchObject({
    inputs: { Open: null, Empty: null },
    outputs: { OnFull: "float", OnLidOff: null, OnBroken: null },
    public: ["Open"],
  });
});

test("a material takes what it leaves out from the one it extends", () => {
  const material = catalogue.resolvedPhysmat("acme:phys/hdpe");
  expect(material).toMatchObject({ id: "acme:phys/hdpe", densityKgM3: 960, ignitionC: 350 });
  expect(material.prov).toBeUndefined();
});
