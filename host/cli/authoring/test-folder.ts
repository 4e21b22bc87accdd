import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { TestEvent, TestResult } from "../../../sdk/testing/reporter.ts";
import { placeAt } from "../../disk/file-access.ts";
import { INSTALL_ROOT } from "../../disk/install-root.ts";
import type { OutputOptions } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { buildFolder } from "./build-folder.ts";

function findTests(folder: string, label: string): string[] {
  const tests = join(folder, "test");
  const names = existsSync(tests) ? readdirSync(tests, { recursive: true, encoding: "utf8" }) : [];
  const files = names.filter((name) => /\.test\.m?js$/.test(name)).sort();
  if (files.length > 0) return files.map((name) => join("test", name));
  const message = "there are no tests. Add a file such as test/first.test.mjs.";
  throw new InputError([fileError(label, "no-tests", message)]);
}

function builtModule(name: string): string {
  return pathToFileURL(join(INSTALL_ROOT, "dist", "sdk", "testing", name)).href;
}

/** Runs Node's own test runner, with `modyard/testing` pointing at this installation. */
async function* runTests(folder: string, files: string[]): AsyncGenerator<TestEvent> {
  const flags = [
    "--import",
    builtModule("register.js"),
    "--test-reporter",
    builtModule("reporter.js"),
  ];
  const child = spawn(process.execPath, [...flags, "--test", ...files], {
    cwd: folder,
    // Node's runner would otherwise take this for one of an outer run's files, and report nothing.
    env: { ...process.env, NODE_TEST_CONTEXT: undefined },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  for await (const line of createInterface({ input: child.stdout })) yield JSON.parse(line);
  const [, signal] = await closed;
  if (signal) yield { name: "the tests", status: "failed", error: `They were ended by ${signal}.` };
}

function linesOf(event: TestEvent): string[] {
  if ("output" in event) return event.output.trimEnd().split("\n");
  const detail = event.error?.split("\n").map((line) => `    ${line}`) ?? [];
  return [`${event.status.padEnd(7)} ${event.name}`, ...detail];
}

export async function testFolder(
  dir: string,
  { json }: OutputOptions,
  terminal: Terminal,
): Promise<void> {
  const { cwd } = terminal.surroundings;
  const { warnings } = await buildFolder(dir, cwd);
  terminal.diagnostics(warnings);
  const folder = placeAt(cwd, dir).path;
  const tests: TestResult[] = [];
  for await (const event of runTests(folder, findTests(folder, dir))) {
    if ("status" in event) tests.push(event);
    if (json) terminal.note(...linesOf(event));
    else terminal.print(...linesOf(event));
  }
  const count = (wanted: string): number => tests.filter(({ status }) => status === wanted).length;
  const ok = count("failed") === 0 && tests.length > 0;
  if (json) terminal.json({ ok, diagnostics: warnings, tests });
  else
    terminal.print(
      "",
      `${count("passed")} passed, ${count("failed")} failed, ${count("skipped")} skipped`,
    );
  if (!ok) terminal.exitCode = 1;
}
