import { expect, test } from "vitest";
import { jsonBytes } from "../../../../host/packages/files/text.ts";
import { readKeyFile } from "../../../../host/packages/signing/key-file.ts";
import { verifiedSigner } from "../../../../host/packages/signing/signature.ts";
import { upgradeDocument } from "../../../../kernel/formats/migrations.ts";

test.each([
  ["secret-key", (bytes) => readKeyFile("file", bytes)],
  ["signature", (bytes) => verifiedSigner("file", bytes, "")],
])("a %s of a newer format is refused by name", (kind, read) => {
  expect(() => read(jsonBytes({ format: 2, kind }))).toThrow(
    `this ${kind} has format 2, but this version of Modyard reads only format 1. Update Modyard.`,
  );
});

test.each(["secret-key", "signature", "approvals"])(
  "a new format of documents leaves a %s as it was written",
  (kind) => {
    expect(upgradeDocument({ format: 1, kind }, [(older) => older])).toEqual({ format: 1, kind });
  },
);
