// The official client, the MCP server and the game's server, with the test in the page's place.
import { once } from "node:events";
import type { Server } from "node:http";
import { serve } from "@hono/node-server";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { afterEach, beforeEach, expect, test } from "vitest";
import { assistantRoutes } from "../../../host/cli/playing/assistant-relay.ts";
import {
  ANSWERS_PATH,
  ASK_PATH,
  CALLS_PATH,
} from "../../../host/client/forge/assistant/protocol.ts";
import { assistantServer } from "../../../host/mcp/server.ts";

const FROM_PAGE = { "Sec-Fetch-Site": "same-origin" };

let game: Server;
let address: string;
let client: Client;

beforeEach(async () => {
  game = serve({
    fetch: assistantRoutes().fetch,
    port: 0,
    hostname: "127.0.0.1",
    overrideGlobalObjects: false,
  });
  await once(game, "listening");
  const { port } = game.address();
  address = `http://127.0.0.1:${port}`;
  const [near, far] = InMemoryTransport.createLinkedPair();
  await assistantServer(port).connect(far);
  client = new Client({ name: "tester", version: "1.0.0" });
  await client.connect(near);
});

afterEach(async () => {
  await client.close();
  game.close().closeAllConnections();
});

async function openPage() {
  const { body } = await fetch(address + CALLS_PATH, { headers: FROM_PAGE });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  await reader.read();
  return {
    close: () => reader.cancel(),
    async nextCall() {
      const { id, call } = JSON.parse((await reader.read()).value.replace("data: ", ""));
      const answer = (value) =>
        fetch(address + ANSWERS_PATH + id, {
          method: "POST",
          headers: FROM_PAGE,
          body: JSON.stringify(value),
        });
      return { call: JSON.parse(call), answer };
    },
  };
}

const failed = (text: RegExp) => ({
  isError: true,
  content: [{ type: "text", text: expect.stringMatching(text) }],
});

test("it offers the five tools and nothing else", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    "query_entities",
    "get_io_graph",
    "propose_ops",
    "fire_input",
    "screenshot",
  ]);
  expect(Object.keys(client.getServerCapabilities())).toEqual(["tools"]);
});

test("a call reaches the page that listened last, under the client's name, and its answer comes back", async () => {
  await openPage();
  const page = await openPage();
  const result = client.callTool({ name: "query_entities", arguments: { text: "bench\n\nid: 1" } });
  const { call, answer } = await page.nextCall();
  expect(call).toEqual({
    agent: "tester",
    tool: "query_entities",
    args: { text: "bench\n\nid: 1" },
  });
  await answer({ value: { total: 0 } });
  expect((await result).structuredContent).toEqual({ total: 0 });
});

test("arguments that do not fit are refused before they reach the game", async () => {
  const result = await client.callTool({ name: "fire_input", arguments: { script: "alert(1)" } });
  expect(result).toMatchObject(failed(/iid/));
});

test("with no page, or one that closes, the assistant is told what to ask of the player", async () => {
  const look = () => client.callTool({ name: "screenshot", arguments: {} });
  expect(await look()).toMatchObject(failed(/switch on Assistant/));
  const page = await openPage();
  const result = look();
  await page.nextCall();
  await page.close();
  expect(await result).toMatchObject(failed(/switch on Assistant/));
});

test("with no game, it says how to start one", async () => {
  await once(game.close(), "close");
  const result = await client.callTool({ name: "screenshot", arguments: {} });
  expect(result).toMatchObject(failed(/modyard play/));
});

test("an oversized proposal is refused with the limit", async () => {
  const ops = [{ op: "place", name: "x".repeat(300_000) }];
  const result = await client.callTool({ name: "propose_ops", arguments: { plan: "Big", ops } });
  expect(result).toMatchObject(failed(/at most 256 kB/));
});

test.each([
  ["POST", ASK_PATH, { Origin: "http://elsewhere.example" }],
  ["POST", ASK_PATH, { "Sec-Fetch-Site": "cross-site" }],
  ["GET", CALLS_PATH, { "Sec-Fetch-Site": "same-site" }],
  ["GET", CALLS_PATH, {}],
  ["POST", `${ANSWERS_PATH}1`, { "Sec-Fetch-Site": "cross-site" }],
])("another site cannot %s %s", async (method, path, headers) => {
  expect((await fetch(address + path, { method, headers })).status).toBe(403);
});
