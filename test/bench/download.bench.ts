// The bytes that `npm start` sends to a browser with an empty cache, as they cross the wire: all that
// Chromium asks for up to the title screen. What only the forge or a hosted world needs is listed apart.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Hono } from "hono";
import { stockWorld } from "../../host/cli/playing/stock.ts";
import { serveStock } from "../../host/cli/playing/web-server.ts";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { CLIENT_FOLDER } from "../../host/web/client-site.ts";
import { launchChromium } from "../browser/chromium.ts";
import { Playtest } from "../browser/playtest.ts";
import { STARTER_MODS } from "../fixtures/starter-mods.ts";
import type { Report } from "./measure.ts";

const TARGET_BYTES = 5_000_000;

/** What Chromium asks of a loopback address. */
const ENCODINGS = "gzip, deflate, br, zstd";

/** `fetch` would inflate it. */
async function sentBytes(url: URL): Promise<number> {
  const [response] = await once(
    get(url, { headers: { "accept-encoding": ENCODINGS } }),
    "response",
  );
  if (response.statusCode !== 200) throw new Error(`${url} gave ${response.statusCode}.`);
  return (await buffer(response)).length;
}

export default async function download(): Promise<Report> {
  const stock = await stockWorld("town", { cwd: INSTALL_ROOT, ...STARTER_MODS });
  const asked = new Set<string>();
  const noting = new Hono().use(({ req }, next) => {
    asked.add(req.path);
    return next();
  });
  const [server, browser] = await Promise.all([serveStock(stock, 0, noting), launchChromium()]);
  const assets = readdirSync(join(CLIENT_FOLDER, "assets"))
    .filter((name) => !name.endsWith(".br"))
    .map((name) => `/assets/${name}`);
  const rows: { path: string; bytes: number }[] = [];
  let laterBytes = 0;
  try {
    await Playtest.at(browser, server);
    const first = [...asked];
    for (const path of new Set([...first, ...assets])) {
      const bytes = await sentBytes(new URL(path, server.url));
      if (first.includes(path)) rows.push({ path, bytes });
      else laterBytes += bytes;
    }
  } finally {
    await browser.close();
    await server.close();
  }
  const total = rows.reduce((sum, { bytes }) => sum + bytes, 0);
  return {
    title: "The client's download, with the town and the examples",
    rows: [...rows, { path: "total", bytes: total }, { path: "on first use", bytes: laterBytes }],
    ratios: { "total / 5 MB": total / TARGET_BYTES },
  };
}
