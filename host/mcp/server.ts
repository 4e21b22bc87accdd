// An MCP server that passes each call to the game that is being played on this machine.
import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  fromJsonSchema,
  type Implementation,
  McpServer,
} from "@modelcontextprotocol/server";
import {
  ASK_PATH,
  type AssistantAnswer,
  type AssistantCall,
  type ToolName,
} from "../client/forge/assistant/protocol.ts";
import { VERSION } from "../disk/version.ts";
import { INSTRUCTIONS, TOOLS } from "./tools.ts";

async function askGame(
  port: number,
  call: AssistantCall,
  signal: AbortSignal,
): Promise<AssistantAnswer> {
  try {
    const response = await fetch(`http://127.0.0.1:${port}${ASK_PATH}`, {
      method: "POST",
      body: JSON.stringify(call),
      redirect: "error",
      signal,
    });
    if (response.ok) return (await response.json()) as AssistantAnswer;
  } catch {
    // Nothing listens there, or something that is not a game does.
  }
  const fix =
    'Ask the player to run "modyard play", or to give "modyard mcp" the --port that it printed.';
  return { error: `No game is being played at port ${port}. ${fix}` };
}

function resultOf(answer: AssistantAnswer): CallToolResult {
  if ("error" in answer) return { isError: true, content: [{ type: "text", text: answer.error }] };
  if ("jpegBase64" in answer)
    return { content: [{ type: "image", mimeType: "image/jpeg", data: answer.jpegBase64 }] };
  return {
    content: [{ type: "text", text: JSON.stringify(answer.value) }],
    structuredContent: { ...answer.value },
  };
}

export function assistantServer(port: number): McpServer {
  const server = new McpServer(
    { name: "modyard", version: VERSION },
    { instructions: INSTRUCTIONS },
  );
  for (const tool of Object.keys(TOOLS) as ToolName[]) {
    const { properties, required = [], ...about } = TOOLS[tool];
    const inputSchema = fromJsonSchema<AssistantCall["args"]>({
      type: "object",
      properties,
      required,
      additionalProperties: false,
    });
    server.registerTool(tool, { ...about, inputSchema }, async (args, { mcpReq }) => {
      // A client names itself in each request or, under an older protocol, once at the start.
      const client: Implementation | undefined =
        Object(mcpReq.envelope)[CLIENT_INFO_META_KEY] ?? server.server.getClientVersion();
      return resultOf(
        await askGame(port, { agent: client?.name ?? "", tool, args }, mcpReq.signal),
      );
    });
  }
  return server;
}
