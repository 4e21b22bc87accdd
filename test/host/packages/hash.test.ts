import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { hashRecord } from "../../../host/packages/hash.ts";

const sha256 = (text: string) => `sha256:${createHash("sha256").update(text).digest("hex")}`;

test("a record's hash is that of its canonical JSON", () => {
  expect(hashRecord({ b: "🐦", a: [1.0], c: undefined })).toBe(sha256('{"a":[1],"b":"🐦"}'));
});

test("text that ends in half a character has a hash, as it has UTF-8", () => {
  expect(hashRecord({ greeting: "hi \ud83d" })).toBe(sha256('{"greeting":"hi \ufffd"}'));
});
