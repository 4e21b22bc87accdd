import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runFolder } from "../fixtures/compiled-world.ts";
import { emptyFolder, removeSourceMods, writeSourceMod } from "../fixtures/source-mod.ts";

const EVERY_TYPE = {
  flag: { type: "bool" },
  count: { type: "int", default: 7 },
  ratio: { type: "float" },
  exact: { type: "double" },
  point: { type: "vec3" },
  turn: { type: "quat" },
  friend: { type: "entity" },
  mood: { type: "enum", values: ["calm", "very_cross"] },
  label: { type: "string", maxBytes: 8 },
  // Names that the generated code or the language already has.
  length: { type: "int" },
  default: { type: "int" },
  position: { type: "int" },
};

const CODE = `import { Entity, log, Quat, storage, Vec3, world } from "modyard/sdk";
import { Bang, Classes, Kit, KitMood, Kits, Note, NoteMood, Settings, Tag, Tally, Theirs } from "./generated";

export function first(): void {
  if (world.tick() !== 0) return;
  const entity = Classes.box.spawn(new Vec3(1, 2, 3));
  const kit = Kit.of(entity);
  kit.flag = true;
  kit.count += 1;
  kit.count += 1;
  kit.ratio = Settings.ratio;
  kit.exact = 0.1;
  kit.point = new Vec3(4, 5, 6);
  kit.turn = new Quat(0, 1, 0, 0);
  kit.friend = Entity.WORLD;
  kit.mood = KitMood.VeryCross;
  kit.label = "caf\u00e9";
  Tag.addTo(Classes.box.spawn(Vec3.ZERO));
  Tally.world.total += 2;
  Tally.world.total *= 3;
  Note.raise(true, -5, 0.25, 0.1, Vec3.UP, Quat.IDENTITY, entity, NoteMood.VeryCross, "hi", 1, 2, 3);
  Note.raise();
  Bang.raise();

  storage.setText("b", "text");
  storage.setNumber("a", storage.getNumber("a", 40) + 1);
  storage.setNumber("a", storage.getNumber("a") + 1);
  storage.setText("gone", "soon");
}

export function second(kits: Kits, notes: Note, bangs: Bang): void {
  if (notes.length === 0) return;
  while (bangs.next()) log(\`bang \${bangs.at.z === 1e20} \${bangs.joules === 1e20}\`);
  while (notes.next()) {
    log(\`note \${notes.sender} \${notes.flag} \${notes.count} \${notes.exact} \${notes.point} \${notes.friend.id} \${notes.mood} [\${notes.label}] \${notes.noteLength} \${notes.noteDefault}\`);
  }
  while (kits.next()) {
    log(\`kit \${kits.count} \${kits.transformPosition} [\${kits.label}] \${Tag.isOn(kits.entity)} \${kits.entity.is(Classes.box)}\`);
    kits.pointY += 10;
    kits.kitLength = kits.length;
  }
  kits.at(1).label = "second";
  storage.remove("gone");
  storage.setText("c", "");
  log(\`storage \${storage.keys().join()} \${storage.getNumber("a")} \${storage.getText("b")} \${storage.has("gone")}\`);
  log(\`theirs \${Theirs.of(Entity.WORLD).level} \${world.rule("pvp")}\`);
}

export function maths(): void {
  if (world.tick() !== 0) return;
  const targets = [Entity.NONE];
  log(\`none \${targets[0].isNone} \${StaticArray.fromArray(targets)[0].isNone}\`);
  log(\`same \${new Vec3(0, 1, 0) === Vec3.UP} \${Vec3.UP !== Vec3.DOWN} \${new Quat(0, 0, 0, 1) === Quat.IDENTITY}\`);
  const quarter = Quat.around(Vec3.UP, Mathf.PI / 2);
  const results = [
    new Vec3(1, 2, 3).cross(new Vec3(4, 5, 6)),
    new Vec3(3, 0, 4).limit(1),
    Vec3.ZERO.normalised(),
    Vec3.UP.lerp(Vec3.RIGHT, 0.25),
    quarter.rotate(Vec3.RIGHT),
    quarter.inverse().rotate(Vec3.RIGHT),
    quarter.multiply(Quat.around(Vec3.RIGHT, Mathf.PI / 2)).rotate(Vec3.UP),
    Quat.IDENTITY.slerp(quarter, 1.0 / 3).rotate(Vec3.RIGHT),
    Quat.facing(new Vec3(2, 1, 2)).rotate(Vec3.FORWARD),
  ];
  for (let index = 0; index < results.length; index++) log(\`maths \${results[index]}\`);
}
`;

const parent = emptyFolder();
const writeLibrary = (fields: object) =>
  writeSourceMod("lib", { components: { theirs: { world: true, fields } } }, parent);
const LEVEL = { level: { type: "int", default: 4 } };

writeLibrary(LEVEL);
const folder = writeSourceMod(
  "aa",
  {
    code: CODE,
    depends: ["lib"],
    manifest: { settings: { ratio: { type: "float", default: 0.5 } } },
    components: {
      kit: { fields: EVERY_TYPE },
      tag: {},
      tally: { world: true, fields: { total: { type: "int" } } },
    },
    events: {
      note: { fields: EVERY_TYPE },
      bang: {
        fields: {
          at: { type: "vec3", default: [0, 0, 1e20] },
          joules: { type: "double", default: 1e20 },
        },
      },
    },
    classes: { box: { components: { "aa:kit": {} } } },
    systems: {
      first: { writes: ["aa:kit", "aa:tag", "aa:tally"], eventsOut: ["aa:Note", "aa:Bang"] },
      second: {
        reads: ["transform", "aa:tag", "lib:theirs"],
        writes: ["aa:kit"],
        eventsIn: ["aa:Note", "aa:Bang"],
        queries: { Kits: { with: ["transform", "aa:kit"] } },
      },
      maths: {},
    },
  },
  parent,
);

let run: Awaited<ReturnType<typeof runFolder>>;
const logged = (topic: string, lines = run.lines) =>
  lines.filter((line) => line.startsWith(topic)).map((line) => line.slice(topic.length + 1));

beforeAll(async () => {
  run = await runFolder(folder, 2);
});
afterAll(removeSourceMods);

test("every type of value is stored as it was set, and a call sees what it has set", () => {
  expect(run.faults).toEqual([]);
  expect(run.world.editor.get(2, "aa:kit")).toEqual({
    flag: true,
    count: 9,
    ratio: 0.5,
    exact: 0.1,
    point: [4, 15, 6],
    turn: [0, 1, 0, 0],
    friend: 1,
    mood: "very_cross",
    label: "café",
    length: 2,
    default: 0,
    position: 0,
  });
  expect(run.world.editor.get(3, "aa:kit")).toMatchObject({ label: "second", point: [0, 10, 0] });
  expect(run.world.editor.get(1, "aa:tally")).toEqual({ total: 6 });
});

test("a query's rows read the same values", () => {
  expect(logged("kit")).toEqual([
    "9 (1.0, 2.0, 3.0) [café] false true",
    "7 (0.0, 0.0, 0.0) [] true true",
  ]);
});

test("events carry their values, their defaults and their sender", () => {
  expect(logged("note")).toEqual([
    "aa true -5 0.1 (0.0, 1.0, 0.0) 2 1 [hi] 1 2",
    "aa false 7 0.0 (0.0, 0.0, 0.0) 0 0 [] 0 0",
  ]);
});

test("an event's default may be too large for an integer, and its field may be called at", () => {
  expect(logged("bang")).toEqual(["true true"]);
});

test("an array may hold Entity.NONE", () => {
  expect(logged("none")).toEqual(["true true"]);
});

test("vectors and quaternions are compared by value", () => {
  expect(logged("same")).toEqual(["true true true"]);
});

test("storage keeps its values, and shows a call its own changes", () => {
  expect(logged("storage")).toEqual(["a,b,c 42.0 text false"]);
});

test("vectors and quaternions agree with arithmetic", () => {
  const expected = [
    [-3, 6, -3],
    [0.6, 0, 0.8],
    [0, 0, 0],
    [0.25, 0.75, 0],
    [0, 0, -1],
    [0, 0, 1],
    [1, 0, 0],
    [Math.sqrt(3) / 2, 0, -0.5],
    [2 / 3, 1 / 3, 2 / 3],
  ];
  const results = logged("maths").map((text) => text.slice(1, -1).split(", ").map(Number));
  expect(results).toEqual(expected.map((vector) => vector.map((lane) => expect.closeTo(lane, 5))));
});

test("a compiled mod works when a dependency adds a field, and says so when one changes type", async () => {
  expect(logged("theirs")).toEqual(["4 off"]);
  rmSync(join(folder, "assembly"), { recursive: true });
  const manifest = JSON.parse(readFileSync(join(folder, "mod.json"), "utf8"));
  renameSync(join(folder, "build/aa.wasm"), join(folder, "aa.wasm"));
  writeFileSync(
    join(folder, "mod.json"),
    JSON.stringify({ ...manifest, wasm: { ...manifest.wasm, module: "aa.wasm" } }),
  );

  writeLibrary({ added: { type: "double", default: 9 }, ...LEVEL });
  expect(logged("theirs", (await runFolder(folder, 2)).lines)).toEqual(["4 off"]);
  writeLibrary({ level: { type: "float" } });
  expect((await runFolder(folder, 2)).faults[0].message).toContain(
    "lib:theirs.level is of type float, not int.",
  );
});
