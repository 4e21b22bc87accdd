import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installedTool } from "./tools.ts";

const VERSION = "1.96.0";
const TARGET = "wasm32-unknown-unknown";

function hasOwnToolchain(): boolean {
  const { status, stdout } = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET]);
  return status === 0 && existsSync(stdout.toString().trim());
}

function install(folder: string): void {
  if (spawnSync("micromamba", ["--version"]).error) {
    throw new Error(`This test needs Rust: run "rustup target add ${TARGET}", or get micromamba.`);
  }
  const create = ["create", "--yes", "--quiet", "--prefix", folder];
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const packages = [`rust=${VERSION}`, `rust-std-${TARGET}=${VERSION}`];
  execFileSync("micromamba", [...create, ...channel, ...packages], { stdio: "pipe" });
}

function toolchainEnvironment(): NodeJS.ProcessEnv {
  if (hasOwnToolchain()) return process.env;
  const bin = join(installedTool(`rust-${VERSION}`, install), "bin");
  return { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` };
}

/** Builds the crate in `folder` into its own `target` folder, with the versions that it locks. */
export function buildCrate(folder: string): void {
  const args = ["build", "--release", "--locked", "--target", TARGET, "--target-dir", "target"];
  execFileSync("cargo", args, { cwd: folder, env: toolchainEnvironment(), stdio: "pipe" });
}
