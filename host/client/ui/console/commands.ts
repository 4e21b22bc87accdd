import { didYouMean } from "../../../packages/documents/nearest.ts";
import type { SimulationLink } from "../../page/simulation-link.ts";

export interface CommandContext {
  link: SimulationLink;
  /** The only commands that may be run. By default, all. */
  offered?: string[];
  clear(): void;
  list(text: string): void;
}

interface ConsoleCommand {
  usage: string;
  does: string;
  /** Gives its answer, or nothing if `rest` does not fit its usage. */
  run(rest: string, context: CommandContext): Promise<string | undefined>;
}

async function stateLine({ link }: CommandContext): Promise<string> {
  const { tick, hash } = await link.call("hash");
  return `Tick ${tick}: ${hash}`;
}

const COMMANDS: Record<string, ConsoleCommand> = {
  list: {
    usage: "list [TEXT]",
    does: "finds entities by name, id or class",
    async run(text, { list }) {
      list(text);
      return "";
    },
  },
  fire: {
    usage: "fire TARGET INPUT [VALUE]",
    does: "sends an input to a name, an instance id or a #number",
    async run(rest, { link }) {
      const [, target, input, value] = /^(\S+)\s+(\S+)(?:\s+(.*))?$/.exec(rest) ?? [];
      return target && link.call("fire", target, input, value ?? null);
    },
  },
  gamemode: {
    usage: "gamemode [start ID|stop]",
    does: "lists the gamemodes, starts one or stops it",
    async run(rest, { link }) {
      const [, id] = /^start\s+(\S+)$/.exec(rest) ?? [];
      if (id || rest === "stop") return link.call("setGamemode", id ?? null);
      if (rest) return undefined;
      const lines = (await link.call("gamemodes")).map((one) => `${one.id}: ${one.state}`);
      return lines.join("\n") || "This world has no gamemodes.";
    },
  },
  trace: {
    usage: "trace on|off",
    does: "logs every I/O delivery",
    async run(state, { link }) {
      if (state !== "on" && state !== "off") return undefined;
      await link.call("setTracing", state === "on");
      return `Tracing is ${state}.`;
    },
  },
  pause: {
    usage: "pause",
    does: "stops the world's clock",
    async run(_, { link }) {
      await link.call("setRunning", false);
      return 'Paused until "resume".';
    },
  },
  step: {
    usage: "step [TICKS]",
    does: "runs 1 to 999 ticks",
    async run(ticks, context) {
      if (!/^([1-9]\d{0,2})?$/.test(ticks)) return undefined;
      await context.link.call("step", Number(ticks || 1));
      return stateLine(context);
    },
  },
  resume: {
    usage: "resume",
    does: "starts the clock again",
    async run(_, { link }) {
      await link.call("setRunning", true);
      return "Running.";
    },
  },
  hash: { usage: "hash", does: "shows the state hash", run: (_, context) => stateLine(context) },
  clear: {
    usage: "clear",
    does: "empties the log",
    async run(_, { clear }) {
      clear();
      return "";
    },
  },
  help: {
    usage: "help",
    does: "shows this",
    run: async (_, { offered = Object.keys(COMMANDS) }) =>
      offered
        .map((name) => COMMANDS[name])
        .map(({ usage, does }) => usage.padEnd(27) + does)
        .join("\n"),
  },
};

/** Gives the answer, which may be empty. */
export async function runCommand(line: string, context: CommandContext): Promise<string> {
  const [word] = line.trim().split(/\s/);
  const name = word.toLowerCase();
  const { offered = Object.keys(COMMANDS) } = context;
  if (!Object.hasOwn(COMMANDS, name)) {
    return `There is no command "${word}".${didYouMean(name, offered) || ' Try "help".'}`;
  }
  if (!offered.includes(name)) return `You cannot use "${name}" in this world. Try "help".`;
  const { run, usage } = COMMANDS[name];
  return (await run(line.trim().slice(word.length).trim(), context)) ?? `Usage: ${usage}`;
}
