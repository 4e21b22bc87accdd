import type { Command } from "commander";
import type { AuditFileOptions } from "../auditing/audit-file.ts";
import type { Terminal } from "../terminal.ts";
import { JSON_OPTION } from "./options.ts";

export function register(program: Command, terminal: Terminal): void {
  program
    .command("audit")
    .description("run the hub's sandbox test on a package")
    .argument("<zip>", "a package, from `modyard pack`")
    .option("--previous <zip>", "compare it with this version, and upgrade a save from that")
    .option("--recordings <dir>", "where failures' recordings go (default: .modyard/audit/ID)")
    .option(...JSON_OPTION)
    .action(async (zip: string, options: AuditFileOptions) => {
      const { auditFile } = await import("../auditing/audit-file.ts");
      await auditFile(zip, options, terminal);
    });
}
