// The official MCP client builds through `modyard mcp`, and the player decides. Each test goes on from the last.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import jpeg from "jpeg-js";
import { afterAll, expect, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import type { Playtest } from "./playtest.ts";
import { visitByTicks } from "./visit.ts";

let game: Playtest;
const client = new Client({ name: "helper", version: "1.0.0" });
visitByTicks("workshop", {}, (opened) => {
  game = opened;
  const args = [
    "--import",
    "tsx",
    "host/cli/main.ts",
    "mcp",
    "--port",
    new URL(game.server.url).port,
  ];
  return client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: INSTALL_ROOT }),
  );
});
afterAll(() => client.close());

const PLAN = "A <b>bench</b> that talks";
const call = (name: string, args = {}) => client.callTool({ name, arguments: args });
const press = (name: string | RegExp) =>
  game.page.getByRole("button", { name, exact: true }).click();
const shown = (selector: string) => expect.poll(() => game.text(selector), { timeout: 60_000 });
const hash = () => game.page.evaluate(() => callWorker("hash"));

async function ask(name: string, args = {}) {
  const result = await call(name, args);
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent;
}

const own = async () => (await ask("query_entities")).rows.filter(({ isPlayers }) => isPlayers);

/** How many of the picture's pixels are a ghost's green, or a shade of it. */
async function greenPixels() {
  const { content } = await call("screenshot");
  const { data } = jpeg.decode(Buffer.from(content[0].data, "base64"));
  let count = 0;
  for (let at = 0; at < data.length; at += 4)
    if (
      data[at + 1] > data[at] + 40 &&
      data[at + 2] > data[at] + 10 &&
      data[at + 1] > data[at + 2] + 15
    )
      count++;
  return count;
}

let ops: object[];
let line: { id: string; text: string };

test("an assistant is kept out until the player lets it in", async () => {
  await game.play();
  await game.page.keyboard.press("b");
  await press("Assistant");
  expect((await call("query_entities")).isError).toBe(true);
  await game.page.getByRole("switch", { name: "Let an assistant in" }).click();
  await shown(".side-panel").toContain("Listening.");

  const { rows: benches, player } = await ask("query_entities", { what: "classes", text: "bench" });
  [line] = (await ask("query_entities", { what: "lines", limit: 1 })).rows;
  const ahead = (asideM: number, upM: number) => ({
    world: [player.eye[0] + asideM, upM, player.eye[2] - 5],
  });
  const conns = [{ output: "OnUse", target: "#speaker", input: "PlayVoice", param: line.id }];
  ops = [
    { op: "place", iid: "#bench", class: benches[0].id, at: ahead(-2, 0), conns },
    { op: "place", iid: "#speaker", class: "core:logic/speaker", at: ahead(0, 1.5) },
  ];
});

test("a mistake is refused in the validator's words", async () => {
  const result = await call("propose_ops", {
    plan: PLAN,
    ops: [{ ...ops[1], class: "core:logic/speeker" }],
  });
  expect(result).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('Did you mean "core:logic/speaker"') }],
  });
});

test("a discarded proposal leaves nothing", async () => {
  await ask("propose_ops", { plan: PLAN, ops });
  await press("Discard");
  expect(await ask("query_entities")).toMatchObject({ total: 0, proposal: { state: "discarded" } });
});

test("a proposal shows as ghosts, and changes nothing", async () => {
  const [before, green] = [await hash(), await greenPixels()];
  const { changes } = await ask("propose_ops", { plan: PLAN, ops });
  expect(changes).toContainEqual(expect.stringContaining(line.text));
  expect(await game.text(".plan")).toBe(PLAN);
  expect(await greenPixels()).toBeGreaterThan(green + 200);
  expect(await hash()).toEqual(before);
  expect(await game.page.evaluate(() => callWorker("forge", { kind: "layer" }))).toMatchObject({
    entries: [],
  });
});

test("once accepted it is wired, and the assistant may try it by leave, but not destroy it", async () => {
  await press("Accept");
  await expect.poll(async () => (await ask("query_entities")).proposal.state).toBe("accepted");
  const { "#bench": bench, "#speaker": speaker } = (await ask("query_entities")).proposal.made;
  expect((await own()).map(({ author }) => author)).toEqual(["agent:helper", "agent:helper"]);
  expect((await ask("get_io_graph")).rows).toMatchObject([
    {
      source: bench,
      reaches: [speaker],
      sentence: expect.stringMatching(/^When someone uses the .*bench/),
    },
  ]);
  expect((await call("fire_input", { iid: bench, input: "Kill" })).isError).toBe(true);
  await ask("fire_input", { iid: speaker, input: "PlayVoice", value: line.id });
  await shown(".plan").toContain("Send PlayVoice");
  const pending = () => ask("query_entities").then(({ proposal }) => proposal.state);
  await game.run(20);
  await game.drawn();
  expect([await pending(), await game.text(".subtitles")]).toEqual(["waiting", ""]);
  await press("Accept");
  await expect.poll(pending).toBe("accepted");
  await game.run(20);
  await game.drawn();
  await shown(".subtitles").toContain(line.text);
});

test("it undoes as one step", async () => {
  await game.page.keyboard.press("Control+z");
  await expect.poll(async () => (await own()).length).toBe(0);
  await game.page.keyboard.press("Control+y");
  await expect.poll(async () => (await own()).length).toBe(2);
});

test("the player reviews the layer as a difference", async () => {
  await press("Propose");
  await press("Review mine");
  await shown(".differences").toMatch(/Place .*bench.*Wire: When someone uses/s);
});

test("accepted, it is the world's until that is reverted", async () => {
  await press("Make it part of the world");
  await shown(".proposals").toContain("2 added");
  expect([(await ask("query_entities")).total, await own()]).toEqual([2, []]);
  await press("Revert");
  await shown(".proposals").toContain("Reverted");
  expect((await own()).length).toBe(2);
});
