import { expect, test } from "vitest";
import { quote } from "../../../../host/packages/documents/quote.ts";

test("an invisible character is spelt out whole, even beyond 16 bits", () => {
  expect(quote("a\u200bb\u{e0041}")).toBe(String.raw`"a\u200bb\udb40\udc41"`);
});

test("cutting a long value short leaves no half of a character", () => {
  expect(quote("🐦".repeat(100)).isWellFormed()).toBe(true);
});
