import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installedTool, TOOLS } from "./tools.ts";

const VERSION = "1.96.0";
const TARGET = "wasm32-unknown-unknown";
const BUILD_FOLDER = join(TOOLS, "cargo-build");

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

/** The environment in which `cargo` builds for wasm32. Every crate shares its dependencies' builds. */
export function rustEnvironment(): NodeJS.ProcessEnv {
  const env = { ...process.env, CARGO_BUILD_BUILD_DIR: BUILD_FOLDER, CARGO_TARGET_DIR: undefined };
  if (hasOwnToolchain()) return env;
  const bin = join(installedTool(`rust-${VERSION}`, install), "bin");
  return { ...env, PATH: `${bin}${delimiter}${process.env.PATH}` };
}
