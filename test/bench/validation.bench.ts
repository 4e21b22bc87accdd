// Parsing and validating a mod set, at two sizes. Each mod extends the classes of an earlier one.
import { parseDocument } from "../../host/packages/documents/parse.ts";
import { validateMods } from "../../host/packages/validate/validate-mods.ts";
import { CORE_FILES, manifest, WORLD } from "../host/packages/validate/in-memory.ts";
import { interleave, type Report } from "./measure.ts";

const DOCUMENTS_PER_MOD = 100;

function encode(document: object): Uint8Array {
  return Buffer.from(JSON.stringify({ format: 1, ...document }, null, 2));
}

function entityClass(mod: string, n: number, parent: string) {
  const collider = { shape: "box", dims: [1, 1, 1] };
  return {
    kind: "class",
    id: `${mod}:prop/c${n}`,
    extends: [parent],
    parts: ["body", "lid"].map((name) => ({
      name,
      node: name,
      physmat: "core:phys/steel",
      collider,
    })),
    joints: [
      {
        a: "body",
        b: "lid",
        type: "hinge",
        anchor: [0, 1, 0],
        axis: [1, 0, 0],
        onBreak: "OnLidOff",
      },
    ],
    components: { powered: { on: false } },
    keyvalues: { litres: { type: "int", default: 240, min: 0 } },
  };
}

function overlay(mod: string, n: number) {
  const id = `${mod}:overlay/o${n}`;
  const entries = Array.from({ length: 10 }, (_, k) => ({
    op: "place",
    iid: `${id}#p${k}`,
    class: `${mod}:prop/c${k}`,
    name: `p${n}_${k}`,
    at: { world: [n, 0, k], rot: [0, 0, 0, 1] },
    kv: { litres: k },
    conns: [{ output: "OnLidOff", target: `p${n}_*`, input: "SetPowered", param: true }],
  }));
  return { kind: "overlay", id, layer: "overlay", entries };
}

function modFiles(index: number): Uint8Array[] {
  const id = `m${index}`;
  const library = index > 0 ? `m${Math.floor(index / 2)}` : undefined;
  const depends = library ? { [library]: "*" } : {};
  const documents = Array.from({ length: DOCUMENTS_PER_MOD }, (_, n) =>
    n < 90
      ? entityClass(id, n, library ? `${library}:prop/c${n}` : "core:prop_physics")
      : overlay(id, n),
  );
  return [manifest(id, { depends }), ...documents].map(encode);
}

function check(mods: Uint8Array[][]): void {
  const world = encode(WORLD);
  const contents = mods.map((files) => {
    const [first, ...documents] = files.map((bytes, n) => parseDocument(`${n}.json`, bytes).parsed);
    return { manifest: first, documents, assets: new Set(), official: false, provides: [] };
  });
  const { diagnostics } = validateMods(contents, parseDocument("world.json", world).parsed);
  if (diagnostics.length > 0) throw new Error(diagnostics[0].message);
}

export default function validation(): Report {
  const { "core/mod.json": coreManifest, ...documents } = CORE_FILES;
  const core = [coreManifest, ...Object.values(documents)].map((text) => Buffer.from(text));
  const large = [core, ...Array.from({ length: 1000 }, (_, n) => modFiles(n))];
  const small = large.slice(0, 101);
  const ms = interleave(
    { small: () => check(small), large: () => check(large) },
    { rounds: 3, warmUp: 0 },
  );
  return {
    title: "Parsing and validating a mod set",
    rows: [
      { mods: 100, documents: 10_000, ms: Math.round(ms.small) },
      { mods: 1000, documents: 100_000, ms: Math.round(ms.large) },
    ],
    ratios: { "ten times the documents": ms.large / ms.small },
  };
}
