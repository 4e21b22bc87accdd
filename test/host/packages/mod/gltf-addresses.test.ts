import { expect, test } from "vitest";
import { dataMod, filesOf, read } from "../sample-mods.ts";

function glb(...models) {
  const chunks = models.flatMap((model) => {
    const text = Buffer.from(JSON.stringify(model));
    return [Buffer.from(new Uint32Array([text.length]).buffer), Buffer.from("JSON"), text];
  });
  return Buffer.concat([Buffer.from("glTF\x02\0\0\0\0\0\0\0"), ...chunks]);
}

function verdict(path, content) {
  const files = { ...dataMod("aa"), "paint/red wall.png": "", [path]: content };
  return read(filesOf(files)).diagnostics.map(({ severity, code }) => `${severity} ${code}`);
}

test.for([
  "https://example.invalid/a.png",
  "//example.invalid/a.png",
  "\\\\example.invalid\\a.png",
  " ht\ntp://example.invalid/a.png",
  "file:///a.png",
  "C:\\Users\\me\\a.png",
  "/a.png",
  "../../a.png",
  "%2e%2e/%2E%2E/a.png",
  "..%2f..%2fa.png",
  "../../root/paint/red%20wall.png",
  "https://package.invalid/root/paint/red%20wall.png",
  ["https://example.invalid/a.png"],
])("a model may not refer to %j", (uri) => {
  const inExtension = JSON.stringify({ extensions: { AUDIO: { clips: [{ uri }] } } });
  expect(verdict("models/a.gltf", inExtension)).toEqual(["error outside-address"]);
  expect(verdict("models/a.bin", glb({ images: [{ uri }] }))).toEqual(["error outside-address"]);
});

test("a model may embed data, refer to the mod's files and credit a web page", () => {
  const images = [{ uri: "../paint/red%20wall.png" }, { uri: "data:image/png;base64,AA==" }];
  const model = { images, asset: { extras: { uri: "https://example.invalid" } } };
  expect(verdict("models/a.glb", glb(model))).toEqual([]);
});

test("a second JSON chunk is an error; a broken model or a missing texture, a warning", () => {
  expect(verdict("a.glb", glb({}, {}))).toEqual(["error bad-model"]);
  expect(verdict("a.glb", "glTF")).toEqual(["warning bad-model"]);
  expect(verdict("a.glb", glb({ images: [{ uri: "gone.png" }] }))).toEqual([
    "warning missing-file",
  ]);
});
