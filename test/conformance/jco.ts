import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { digestOf } from "../../sdk/compiler/source-files.ts";
import { installedTool } from "./tools.ts";

const PINS = join(import.meta.dirname, "jco-tool");
const WIT = join(import.meta.dirname, "../../sdk/wit/mod.wit");

function install(folder: string): void {
  cpSync(PINS, folder, { recursive: true });
  // Given a prefix that passes through a link, npm finds the lock out of date.
  const prefix = realpathSync(folder);
  execFileSync("npm", ["ci", "--ignore-scripts", "--prefix", prefix], { stdio: "pipe" });
}

export async function loadJco() {
  const lockDigest = digestOf(readFileSync(join(PINS, "package-lock.json")));
  const folder = installedTool(`jco-${lockDigest.slice(0, 8)}`, install);
  return import(createRequire(join(folder, "package.json")).resolve("@bytecodealliance/jco"));
}

/** Rejects unless the module's imports and exports are those that the WIT asks for. */
export async function componentOf(module: Uint8Array) {
  const witSource = readFileSync(WIT, "utf8");
  const { componentEmbed, componentNew } = await loadJco();
  const embedded = await componentEmbed({ binary: module, witSource, world: "mod-with-startup" });
  return componentNew(embedded);
}

/** Gives a function that instantiates the module, unmetered, inside glue that jco wrote. */
export async function transpiled(module: Uint8Array) {
  const { transpile } = await loadJco();
  const options = { name: "mod", instantiation: "sync", strict: true };
  const { files } = await transpile(await componentOf(module), options);
  const glue = Buffer.from(files["mod.js"]).toString("base64");
  const { instantiate } = await import(`data:text/javascript;base64,${glue}`);
  const coreModule = (name: string) => new WebAssembly.Module(files[name]);
  return (imports: object) => instantiate(coreModule, imports);
}
