import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as sandbox from "../../../host/sandbox/index.ts";

const manual = readFileSync(new URL("../../../docs/metering.md", import.meta.url), "utf8");
const examples = [...manual.matchAll(/```js\r?\n(.*?)```/gs)].map(([, code]) => code);

test.each([0, 1])("the manual's example %i prints what its comments say", (index) => {
  const code = examples[index].replace(/import (.*) from "modyard\/sandbox"/, "const $1 = sandbox");
  const promised = [...code.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, text]) => text);
  const printed = [];
  new Function("sandbox", "console", code)(sandbox, { log: (value) => printed.push(`${value}`) });
  expect(printed).not.toEqual([]);
  expect(printed).toEqual(promised);
});
