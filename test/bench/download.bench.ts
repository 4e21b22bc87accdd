// The bytes that `npm start` sends to a browser with an empty cache, as they cross the wire.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { stockWorld } from "../../host/cli/playing/stock.ts";
import { serveStock } from "../../host/cli/playing/web-server.ts";
import { OFFERING_PATH } from "../../host/client/offering.ts";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { CLIENT_FOLDER } from "../../host/web/client-site.ts";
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
  const server = await serveStock(stock, 0);
  const assets = readdirSync(join(CLIENT_FOLDER, "assets"))
    .filter((name) => !name.endsWith(".br"))
    .map((name) => `/assets/${name}`);
  const rows: { path: string; bytes: number }[] = [];
  try {
    for (const path of ["/", ...assets, OFFERING_PATH, ...stock.zips.keys()]) {
      rows.push({ path, bytes: await sentBytes(new URL(path, server.url)) });
    }
  } finally {
    await server.close();
  }
  const total = rows.reduce((sum, { bytes }) => sum + bytes, 0);
  return {
    title: "The client's download, with the town and the examples",
    rows: [...rows, { path: "total", bytes: total }],
    ratios: { "total / 5 MB": total / TARGET_BYTES },
  };
}
