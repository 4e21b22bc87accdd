import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { SCHEMAS } from "../../../kernel/formats/schemas/index.ts";
import { SHOWCASE } from "../../host/packages/validate/showcase.ts";

const KINDS = Object.keys(SCHEMAS);

function generated(path: string): string {
  return readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
}

function published(kind: string) {
  return JSON.parse(generated(`sdk/generated/schemas/${kind}.json`));
}

test("the published schemas are plain JSON Schema 2020-12, and agree with the validator", () => {
  // Strict mode refuses any keyword that the standard lacks.
  const ajv = new Ajv2020({ strictSchema: true, strictTypes: false, code: { optimize: false } });
  const checks = new Map(KINDS.map((kind) => [kind, ajv.compile(published(kind))]));
  for (const [file, content] of Object.entries(SHOWCASE).filter(([name]) =>
    name.endsWith(".json"),
  )) {
    const check = checks.get(content.kind);
    expect([file, check(content), check({ ...content, stray: 1 })]).toEqual([file, true, false]);
  }
});

test.each(KINDS)("every top-level key of a %s has a description for editors", (kind) => {
  const keys = Object.entries(published(kind).properties);
  expect(keys.filter(([, { description }]) => !description)).toEqual([]);
});

test("the validators load nothing and compile nothing at run time", () => {
  const source = generated("host/packages/documents/generated/validators.ts");
  expect(source.match(/\brequire\(|^import (?!type)|\bnew Function\b|\beval\(/gm)).toBeNull();
});
