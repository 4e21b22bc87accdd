import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, get } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { stockWorld } from "../../../host/cli/playing/stock.ts";
import { USUAL_PORT } from "../../../host/cli/playing/usual-port.ts";
import { serveStock } from "../../../host/cli/playing/web-server.ts";
import { INSTALL_ROOT } from "../../../host/disk/install-root.ts";
import { isSource, openOffer } from "../../../host/packages/mod/offer.ts";
import { zipFiles } from "../../../host/packages/zip/read-zip.ts";
import { type WatMod, watModFiles } from "../../fixtures/wat-world.ts";
import { project, worldProject } from "./packages/command-line.ts";

const folderOf = (id: string, mod: WatMod = {}) => Object.fromEntries(watModFiles(id, mod));
const servedIds = ({ offering }) =>
  offering.packages.filter(({ isBundled }) => !isBundled).map(({ id }) => id);

async function serveFlat() {
  const server = await serveStock(await stockWorld("flat", { cwd: INSTALL_ROOT }), 0);
  onTestFinished(server.close);
  return server;
}

test("a world's sources are served as packages, and those it does not list are offered", async () => {
  const { root } = worldProject(["aa"], {
    aa: folderOf("aa", { systems: { main: {} } }),
    bb: folderOf("bb"),
  });
  const stock = await stockWorld("world.json", { cwd: root });
  expect(stock.offering.world.mods).toEqual(["aa"]);
  expect(servedIds(stock)).toEqual(["aa", "bb"]);
  expect(isSource(openOffer(zipFiles("aa", stock.zips.get("/mods/aa.zip"))))).toBe(false);
});

test("--with loads a mod and grants what it asks, finding its dependency among those offered", async () => {
  const shelf = {
    aa: folderOf("aa", { depends: ["bb"], provides: ["powered"] }),
    bb: folderOf("bb"),
    cc: folderOf("cc"),
  };
  const { root } = project({ shelf });
  const stock = await stockWorld("flat", { cwd: root, with: ["shelf/aa"], offer: ["shelf"] });
  expect(stock.offering.world).toMatchObject({
    mods: ["aa@1.0.0"],
    grants: { aa: ["provides:powered"] },
  });
  expect(stock.notes.join()).toContain('Granted "aa" provides:powered');
  expect(servedIds(stock)).toEqual(["bb", "aa", "cc"]);
});

test("a broken mod that is only offered is a warning, and the world still plays", async () => {
  const { root } = project({
    shelf: { aa: { ...folderOf("aa"), "thing.json": "{" }, bb: folderOf("bb") },
  });
  const stock = await stockWorld("flat", { cwd: root, offer: ["shelf"] });
  expect(servedIds(stock)).toEqual(["bb"]);
  expect(stock.warnings).toMatchObject([{ severity: "warning", file: "shelf/aa/thing.json" }]);
});

test.each([
  ["play nowhere --no-open", 1, 'no file, folder or bundled world "nowhere"'],
  ["play flat --offer nowhere --no-open", 1, "there is no such folder"],
  ["play flat --with nowhere --no-open", 1, "nowhere"],
  ["play flat --port 65536", 2, "from 0 to 65535"],
])("%s exits %i", async (line, code, message) => {
  expect(await project({}).run(line)).toMatchObject({
    code,
    err: expect.stringContaining(message),
  });
});

test("a port that is in use is named", async () => {
  const { port } = new URL((await serveFlat()).url);
  const { code, err } = await project({}).run(`play flat --no-open --port ${port}`);
  expect(code).toBe(1);
  expect(err).toContain(`port ${port} of 127.0.0.1: another program is using it`);
});

test("the page and its script come compressed, under a policy that allows only the server", async () => {
  const { url } = await serveFlat();
  const page = await fetch(url);
  const script = await fetch(new URL(/src="([^"]+)"/.exec(await page.text())[1], url));
  expect(script.headers.get("content-encoding")).toBe("gzip");
  for (const { headers } of [page, script]) {
    const sources = headers
      .get("content-security-policy")
      .split("; ")
      .flatMap((rule) => rule.split(" ").slice(1));
    expect(new Set(sources)).toEqual(new Set(["'none'", "'self'", "'wasm-unsafe-eval'"]));
  }
});

test("the server answers only to a loopback name, and only with the client's files", async () => {
  const { hostname, port } = new URL((await serveFlat()).url);
  const statusOf = async (path: string, host = `localhost:${port}`) => {
    const [response] = await once(get({ hostname, port, path, headers: { host } }), "response");
    return response.resume().statusCode;
  };
  expect(hostname).toBe("127.0.0.1");
  expect(await statusOf("/offering.json")).toBe(200);
  expect(await statusOf("/offering.json", "localhost.example")).toBe(403);
  expect(await statusOf("/", "example.test")).toBe(403);
  expect(await statusOf("/../offering.ts")).toBe(404);
  expect(await statusOf("/..%2foffering.ts")).toBe(404);
});

test("a second game takes another port and says so, and an interrupt ends it cleanly", async () => {
  // If it is taken already, that serves as well.
  const squatter = createServer().listen(USUAL_PORT, "127.0.0.1");
  await once(squatter, "listening").catch(() => {});
  onTestFinished(() => void squatter.close());
  const args = ["--import", "tsx", "host/cli/main.ts", "play", "flat", "--no-open", "--json"];
  const child = spawn(process.execPath, args, { cwd: INSTALL_ROOT });
  onTestFinished(() => void child.kill());
  const notes = text(child.stderr);
  const [line] = await once(createInterface(child.stdout), "line");
  const { ok, url } = JSON.parse(line);
  expect(ok).toBe(true);
  expect(await (await fetch(`${url}offering.json`)).json()).toMatchObject({ name: "flat" });
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(await notes).toContain("Port 6639 is in use");
});
