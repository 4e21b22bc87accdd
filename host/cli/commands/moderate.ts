import { type Command, Option } from "commander";
import { DECISIONS, type Decision, RELEASE_STATES } from "../../packages/hub/api.ts";
import type { Moderator, ModeratorOptions } from "../operating/moderator.ts";
import { type Outcome, printOutcome } from "../outcome.ts";
import type { Terminal } from "../terminal.ts";
import { HUB_OPTION, JSON_OPTION } from "./options.ts";

const DESCRIPTIONS: Record<Decision["action"], string> = {
  approve: "let players install a release that passed its audit",
  reject: "turn down a release that passed its audit",
  revoke: "withdraw an approved release",
  reaudit: "audit a failed or pending release again",
  erase: "delete the files of a failed, rejected or revoked release, for good",
};
const NEEDING_A_REASON: Decision["action"][] = ["reject", "revoke"];

export function register(program: Command, terminal: Terminal): void {
  const moderate = program.command("moderate").description("decide what a hub hands out");
  const subcommand = (name: string, description: string): Command =>
    moderate
      .command(name)
      .description(description)
      .option(...HUB_OPTION)
      .option("--token-file <file>", "holds the moderators' token (default: MODYARD_HUB_TOKEN)")
      .option(...JSON_OPTION);
  const act = async (
    options: ModeratorOptions,
    work: (moderator: Moderator) => Promise<Outcome>,
  ): Promise<void> => {
    const { Moderator } = await import("../operating/moderator.ts");
    printOutcome(terminal, options, await work(new Moderator(options, terminal.surroundings.cwd)));
  };

  subcommand("queue", "list the releases that wait for a decision")
    .addOption(
      new Option("--state <state>", "list these").choices(RELEASE_STATES).default("pending"),
    )
    .action((options) => act(options, (moderator) => moderator.queue(options.state)));
  subcommand("report", "show the report of a release's audit")
    .argument("<release>", "id@version")
    .action((release, options) => act(options, (moderator) => moderator.report(release)));
  for (const action of DECISIONS) {
    const reason = new Option("--reason <text>", "why, for anyone to read");
    subcommand(action, DESCRIPTIONS[action])
      .argument("<release>", "id@version")
      .addOption(reason.makeOptionMandatory(NEEDING_A_REASON.includes(action)))
      .action((release, options) =>
        act(options, (moderator) => moderator.decide(release, { action, reason: options.reason })),
      );
  }
  subcommand("assign", "bind a mod's name to another key, when its owner's is lost or stolen")
    .argument("<id>", "the mod")
    .argument("<key>", "a public key, as `modyard keygen` prints it")
    .action((id, key, options) => act(options, (moderator) => moderator.assign(id, key)));
  subcommand("rotate-key", "replace the key that signs the hub's approvals").action((options) =>
    act(options, (moderator) => moderator.rotateKey()),
  );
}
