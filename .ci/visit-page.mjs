// Usage: node visit-page.mjs COMMAND...
// Starts a command that serves a page, fetches the page and all that it names, and stops it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/**
 * @param {import("node:stream").Readable} output
 * @returns {Promise<string>}
 */
async function addressIn(output) {
  for await (const line of createInterface({ input: output })) {
    console.log(line);
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
    if (address) return address[0];
  }
  throw new Error("The command ended without giving an address.");
}

/**
 * @param {URL} url
 * @returns {Promise<string>}
 */
async function download(url) {
  const response = await fetch(url);
  assert.equal(response.status, 200, url.href);
  return response.text();
}

const [command, ...args] = process.argv.slice(2);
// In a group of its own, so that stopping npm stops the server that npm started.
const server = spawn(command, args, { detached: true, stdio: ["ignore", "pipe", "inherit"] });
const ended = once(server, "exit");
const address = await addressIn(server.stdout);
try {
  const page = await download(new URL(address));
  const paths = [...page.matchAll(/(?:src|href)="(\/[^/"][^"]*)"/g)].map(([, path]) => path);
  assert.ok(
    paths.some((path) => path.endsWith(".js")),
    "The page names no script.",
  );
  for (const path of paths) await download(new URL(path, address));
} finally {
  process.kill(-server.pid, "SIGTERM");
  await ended;
}
