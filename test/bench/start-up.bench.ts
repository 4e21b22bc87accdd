// How long the built command takes to start, from spawning it. Each figure is a median.
//
// A cold mod is a new one from `modyard new`, which has to be compiled, and a warm one has been run
// before. The town comes compiled, so it is the same each time. The page is opened in a new browser
// profile, and is playable at its title screen. Chromium draws in software here, which a player's does not.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { launchChromium } from "../browser/chromium.ts";
import { Playtest } from "../browser/playtest.ts";
import { median, type Report } from "./measure.ts";

const COMMAND = join(INSTALL_ROOT, "dist", "host", "cli", "main.js");
const ROUNDS = 3;

async function runRound(folder: string, browser): Promise<Record<string, number>> {
  const options = { cwd: folder, env: { ...process.env, MODYARD_HOME: join(folder, "home") } };
  const node = (...args: string[]) =>
    execFileSync(process.execPath, args, { ...options, stdio: "pipe" });
  const times = {};
  const time = async (what: string, action: () => unknown) => {
    const startedMs = performance.now();
    const result = await action();
    times[what] = performance.now() - startedMs;
    return result;
  };
  node(COMMAND, "new", "lone");
  await time("Node alone", () => node("--eval", ""));
  await time("--version", () => node(COMMAND, "--version"));
  for (const warmth of ["cold", "warm"]) {
    await time(`run a lone mod for a tick, ${warmth}`, () =>
      node(COMMAND, "run", "lone", "--ticks", "1"),
    );
  }
  await time("run the town for a tick", () => node(COMMAND, "run", "town", "--ticks", "1"));

  const server = spawn(process.execPath, [COMMAND, "play", "--no-open", "--port", "0"], options);
  try {
    const url = await time("play, until it serves", () => addressFrom(server));
    const game = await time("the page, until it is playable", () => Playtest.at(browser, { url }));
    await game.page.close();
  } finally {
    if (server.kill()) await once(server, "close");
  }
  return times;
}

async function addressFrom({ stdout }): Promise<string> {
  for await (const line of createInterface({ input: stdout })) {
    const address = line.match(/http:\/\/\S+/);
    if (address) return address[0];
  }
  throw new Error("`modyard play` ended before it served.");
}

export default async function benchmark(): Promise<Report> {
  const folder = mkdtempSync(join(tmpdir(), "modyard-bench-"));
  const browser = await launchChromium();
  const rounds = [];
  try {
    while (rounds.length < ROUNDS)
      rounds.push(await runRound(mkdtempSync(join(folder, "round-")), browser));
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
  return {
    title: "Start-up",
    rows: Object.keys(rounds[0]).map((what) => ({
      what,
      s: Number((median(rounds.map((times) => times[what])) / 1000).toFixed(2)),
    })),
  };
}
