import { Command, CommanderError } from "commander";
import { InputError } from "../../kernel/formats/diagnostic.ts";
import { VERSION } from "../disk/version.ts";
import * as add from "./commands/add.ts";
import * as audit from "./commands/audit.ts";
import * as build from "./commands/build.ts";
import * as check from "./commands/check.ts";
import * as dev from "./commands/dev.ts";
import * as fetchLocked from "./commands/fetch.ts";
import * as hub from "./commands/hub.ts";
import * as importMap from "./commands/import-map.ts";
import * as keep from "./commands/keep.ts";
import * as keygen from "./commands/keygen.ts";
import * as lock from "./commands/lock.ts";
import * as mcp from "./commands/mcp.ts";
import * as moderate from "./commands/moderate.ts";
import * as create from "./commands/new.ts";
import * as pack from "./commands/pack.ts";
import * as play from "./commands/play.ts";
import * as publish from "./commands/publish.ts";
import * as remove from "./commands/remove.ts";
import * as replay from "./commands/replay.ts";
import * as run from "./commands/run.ts";
import * as serve from "./commands/serve.ts";
import * as sign from "./commands/sign.ts";
import * as test from "./commands/test.ts";
import * as update from "./commands/update.ts";
import * as verify from "./commands/verify.ts";
import { type Surroundings, Terminal } from "./terminal.ts";

const COMMANDS = [
  create,
  build,
  run,
  replay,
  play,
  serve,
  dev,
  mcp,
  test,
  check,
  lock,
  add,
  remove,
  update,
  fetchLocked,
  keep,
  pack,
  keygen,
  sign,
  verify,
  audit,
  publish,
  hub,
  moderate,
  importMap,
];
const INPUT_AT_FAULT = 1;
const WRONG_USAGE = 2;

function linesOf(text: string): string[] {
  return text.replace(/\n$/, "").split("\n");
}

/** Runs one command line, and gives its exit code. */
export async function runCli(argv: string[], surroundings: Surroundings): Promise<number> {
  const terminal = new Terminal(surroundings);
  let wantsJson = false;
  const program = new Command("modyard")
    .description("Runs strangers' game mods safely.")
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError("Add --help for usage.")
    .configureOutput({
      writeOut: (text) => terminal.print(...linesOf(text)),
      writeErr: (text) => terminal.note(...linesOf(text)),
    })
    .hook("preAction", (_, command) => {
      wantsJson = command.opts().json === true;
    });
  for (const { register } of COMMANDS) register(program, terminal);

  try {
    await program.parseAsync(argv, { from: "user" });
    return terminal.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
    if (!(error instanceof InputError)) throw error;
    if (wantsJson) terminal.json({ ok: false, diagnostics: error.diagnostics });
    else terminal.diagnostics(error.diagnostics);
    return INPUT_AT_FAULT;
  }
}
