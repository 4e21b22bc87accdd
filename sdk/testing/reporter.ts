// A reporter for Node's test runner that writes one JSON value a line, for `modyard test` to read.
import { relative } from "node:path";
import type { TestEvent as RunnerEvent } from "node:test/reporters";
import { fileURLToPath } from "node:url";

export interface TestResult {
  name: string;
  status: "passed" | "failed" | "skipped";
  error?: string;
}

export type TestEvent = TestResult | { output: string };

/** The message, and the line of the test that it came from. */
function describe(error: Error): string {
  const cause = error.cause instanceof Error ? error.cause : error;
  const [, url, line] = /(file:\/\/\S+\.test\.m?js):(\d+)/.exec(cause.stack ?? "") ?? [];
  const place = url ? `\nat ${relative(process.cwd(), fileURLToPath(url))}:${line}` : "";
  return cause.message.trimEnd() + place;
}

function translate({ type, data }: RunnerEvent): TestEvent | undefined {
  if (type === "test:stdout" || type === "test:stderr") return { output: data.message };
  if (type === "test:fail") {
    // A suite fails with any of its tests, and that has been reported.
    if (Reflect.get(data.details.error, "failureType") === "subtestsFailed") return undefined;
    if (data.todo) return { name: data.name, status: "skipped" };
    return { name: data.name, status: "failed", error: describe(data.details.error) };
  }
  if (type !== "test:pass" || data.details.type === "suite") return undefined;
  return { name: data.name, status: data.skip || data.todo ? "skipped" : "passed" };
}

export default async function* report(source: AsyncIterable<RunnerEvent>): AsyncGenerator<string> {
  for await (const event of source) {
    const translated = translate(event);
    if (translated) yield `${JSON.stringify(translated)}\n`;
  }
}
