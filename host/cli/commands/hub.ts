import { type Command, Option } from "commander";
import { MB } from "../../../kernel/formats/limits.ts";
import { DEFAULT_LIMITS } from "../../hub/limits.ts";
import type { HubOptions } from "../operating/run-hub.ts";
import type { Terminal } from "../terminal.ts";
import { between, HOST_OPTION, JSON_OPTION, parsePort } from "./options.ts";

const USUAL_PORT = 6640;
/** No larger zip can be loaded. */
const MAX_UPLOAD_MB = 128;

export function register(program: Command, terminal: Terminal): void {
  const { maxUploadBytes, uploadsPerMinute, requestsPerMinute, maxQueued, leaseSeconds } =
    DEFAULT_LIMITS;
  const count = between(1, 1_000_000);
  const workersOnly = new Option("--workers-only", "audit, and serve nothing; needs DATABASE_URL");
  program
    .command("hub")
    .description("run a hub, which takes, audits and hands out mods")
    .option("--port <n>", "the port to listen on", parsePort, USUAL_PORT)
    .option(...HOST_OPTION)
    .option("--data <dir>", "where to keep the database and the token", "modyard-hub")
    .option("--workers <n>", "how many audits to run at once", between(0, 64), 1)
    .addOption(workersOnly.conflicts(["port", "host", "behindProxy"]))
    .option("--behind-proxy", "take clients' addresses from X-Forwarded-For")
    .option(
      "--max-upload-mb <n>",
      "the largest zip",
      between(1, MAX_UPLOAD_MB),
      maxUploadBytes / MB,
    )
    .option(
      "--uploads-per-minute <n>",
      "the most uploads from one address",
      count,
      uploadsPerMinute,
    )
    .option(
      "--requests-per-minute <n>",
      "the most requests from one address",
      count,
      requestsPerMinute,
    )
    .option("--max-queued <n>", "how many uploads may wait for their audit", count, maxQueued)
    .option(
      "--lease-seconds <n>",
      "how long a worker may be silent before another takes its audit",
      between(1, 3600),
      leaseSeconds,
    )
    .option(...JSON_OPTION)
    .addHelpText(
      "after",
      `
Environment:
  DATABASE_URL       a PostgreSQL database to use instead of the embedded one
  MODYARD_HUB_TOKEN  the moderators' token (default: one made in the data folder)`,
    )
    .action(async (options: HubOptions & { maxUploadMb: number }) => {
      const { runHub } = await import("../operating/run-hub.ts");
      await runHub({ ...options, maxUploadBytes: options.maxUploadMb * MB }, terminal);
    });
}
