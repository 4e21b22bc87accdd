import { join } from "node:path";
import { Command, CommanderError } from "commander";
import { InputError } from "../../kernel/formats/diagnostic.ts";
import { INSTALL_ROOT } from "../disk/install-root.ts";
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
import * as rekey from "./commands/rekey.ts";
import * as remove from "./commands/remove.ts";
import * as replay from "./commands/replay.ts";
import * as run from "./commands/run.ts";
import * as serve from "./commands/serve.ts";
import * as sign from "./commands/sign.ts";
import * as test from "./commands/test.ts";
import * as update from "./commands/update.ts";
import * as verify from "./commands/verify.ts";
import { type Surroundings, Terminal } from "./terminal.ts";

/** As the help lists them. */
const COMMANDS = {
  "Making a mod:": [create, build, dev, test, check, importMap],
  "Playing:": [play, serve, run, replay, mcp],
  "A world's mods:": [add, remove, update, lock, fetchLocked, keep],
  "Sharing a mod:": [pack, keygen, sign, verify, audit, publish, rekey],
  "Running a hub:": [hub, moderate],
};
const INPUT_AT_FAULT = 1;
const WRONG_USAGE = 2;

function linesOf(text: string): string[] {
  return text.replace(/\n$/, "").split("\n");
}

/** Every command, with its arguments and options. It throws where commander would exit. */
export function programFor(terminal: Terminal): Command {
  const program = new Command("modyard")
    .description("Runs strangers' game mods safely.")
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError("Add --help for usage.")
    .configureOutput({
      writeOut: (text) => terminal.print(...linesOf(text)),
      writeErr: (text) => terminal.note(...linesOf(text)),
    })
    .addHelpText("after", `\nThe manual starts at ${join(INSTALL_ROOT, "README.md")}`);
  for (const [heading, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(heading);
    for (const { register } of commands) register(program, terminal);
  }
  return program.commandsGroup("Help:").helpCommand("help [command]", "show a command's options");
}

/** Runs one command line, and gives its exit code. */
export async function runCli(argv: string[], surroundings: Surroundings): Promise<number> {
  const terminal = new Terminal(surroundings);
  let wantsJson = false;
  const program = programFor(terminal).hook("preAction", (_, command) => {
    wantsJson = command.opts().json === true;
  });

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
