import type { Command } from "commander";
import { USUAL_PORT } from "../playing/usual-port.ts";
import { parsePort } from "./options.ts";

export function register(program: Command): void {
  program
    .command("mcp")
    .description(
      "let an assistant propose edits in the game's editor, over MCP on standard input and output",
    )
    .option("--port <n>", "the port of the game", parsePort, USUAL_PORT)
    .action(async ({ port }: { port: number }) => {
      const [{ serveStdio }, { assistantServer }] = await Promise.all([
        import("@modelcontextprotocol/server/stdio"),
        import("../../mcp/server.ts"),
      ]);
      serveStdio(() => assistantServer(port));
    });
}
