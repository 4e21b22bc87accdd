import type { DocumentOf } from "../../../kernel/formats/documents.ts";
import { quote } from "../documents/quote.ts";
import type { Definition } from "./documents/definition.ts";
import type { Definitions } from "./documents/definitions.ts";
import type { View } from "./view.ts";

type Test = Pick<DocumentOf<"criterion">, "op" | "value">;

function isScalar(value: unknown): boolean {
  return typeof value !== "object";
}

function expectationOf(
  op: Test["op"],
): [description: string, accepts: (value: unknown) => boolean] {
  if (op === "eq" || op === "ne") return ["true, false, a number or text", isScalar];
  if (op !== "in" && op !== "nin") return ["a number", (value) => typeof value === "number"];
  return ["a list of numbers or text", (value) => Array.isArray(value) && value.every(isScalar)];
}

function checkTest(test: View<Test>): void {
  const { op, value } = test.value;
  if (op === undefined) return;
  if (op === "exists" || op === "absent") {
    if (value !== undefined) {
      test.error("/value", "inapplicable-key", `"${op}" takes no "value". Remove it.`);
    }
    return;
  }
  const [description, accepts] = expectationOf(op);
  if (test.lacks("value")) {
    test.error("", "missing-key", `"${op}" needs a "value": ${description}. Add it.`);
  } else if (value !== undefined && !accepts(value)) {
    test.error(
      "/value",
      "invalid-value",
      `for "${op}", "value" must be ${description}, not ${quote(value)}.`,
    );
  }
}

function checkRelease(release: Definition<"release">): void {
  if (!release.value.minor) return;
  if (release.lacks("countersignedBy")) {
    release.error(
      "",
      "minor-release",
      'a release for a performer under 18 needs "countersignedBy". Add it.',
    );
  }
  if (release.value.publishName) {
    release.error(
      "/publishName",
      "minor-release",
      "the name of a performer under 18 is never published. Remove this.",
    );
  }
}

function checkLine(line: Definition<"line">, definitions: Definitions): void {
  const id = line.value.audio?.release;
  if (definitions.get(id, "release")?.value.scope?.includes("game") !== false) return;
  line.error(
    "/audio/release",
    "release-scope",
    `the "scope" of ${quote(id)} does not include "game", so the recording cannot be played. ` +
      "Use a release that does.",
  );
}

export function checkDialogue(definitions: Definitions): void {
  for (const criterion of definitions.ofKind("criterion")) checkTest(criterion);
  for (const rule of definitions.ofKind("rule")) {
    // A criterion given by its id is an empty view, and is checked where it is defined.
    for (const test of rule.items("criteria")) checkTest(test as View<Test>);
  }
  definitions.ofKind("release").forEach(checkRelease);
  for (const line of definitions.ofKind("line")) checkLine(line, definitions);
}
