// A player's machine, and the wire between it and a hub.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, onTestFinished, vi } from "vitest";
import { startLocalHub } from "../../hub/local-hub.ts";
import { worldProject } from "../packages/command-line.ts";
import { scratchFolder } from "../packages/scratch-folder.ts";

/** Commands use an empty home folder from now until the test ends. */
export function newMachine() {
  const home = scratchFolder();
  vi.stubEnv("MODYARD_HOME", home.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  return home;
}

/** One hub for a file's tests. `stock` gives it its mods. */
export function sharedHub(stock: (hub) => Promise<unknown>, options = {}) {
  const hub = {};
  beforeAll(async () => stock(Object.assign(hub, await startLocalHub(options))));
  afterAll(() => hub.close?.());
  return hub;
}

/** Passes requests on to a hub and lists them, unless `intercept` has taken their path. */
export async function wireTo(hub) {
  const asked: string[] = [];
  const intercepts = new Map();
  const server = createServer(async ({ url }, response) => {
    const path = url.replace("/api/v1", "");
    asked.push(path);
    const real = await fetch(hub.url + url, { headers: { connection: "close" } });
    const body = Buffer.from(await real.arrayBuffer());
    const [, answer] = [...intercepts].find(([start]) => path.startsWith(start)) ?? [];
    if (answer) answer(response, body);
    else response.writeHead(real.status).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const cut = () => server.close().closeAllConnections();
  onTestFinished(cut);
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The paths that were asked for since the last call. */
    taken: () => asked.splice(0),
    intercept: (start: string, answer) => intercepts.set(start, answer),
    mend: () => intercepts.clear(),
    cut,
  };
}

/** A new machine with a world that names the hub, unless `rest` has `hub: undefined`. */
export async function player(hub, listed = [], mods = {}, rest = {}) {
  const home = newMachine();
  const wire = await wireTo(hub);
  const folder = worldProject(listed, mods, { hub: wire.url, ...rest });
  const codes = async (line: string) => {
    const { diagnostics } = await folder.report(line);
    return diagnostics.map(({ severity, code }) => `${severity} ${code}`);
  };
  return { ...folder, home, wire, codes };
}
