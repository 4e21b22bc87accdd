// Installs and builds whatever is missing or stale. It is plain JavaScript and imports only Node's
// own modules, because it runs in a fresh clone. With --force it builds in any case.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BUILD_STAMP = join(ROOT, "dist", ".built-from");
const SOURCE_FOLDERS = ["kernel", "host", "sdk", "content", "mods"];
const CONFIGURATION = ["package.json", "package-lock.json", "tsconfig.json", "tsconfig.build.json"];
const OUTPUT = /(^|\/)(generated(\.ts)?|\.modyard)(\/|$)|^mods\/[^/]+\/build\/|^sdk\/wit\//;

/**
 * Its output goes to standard error, so that `npm pack --json` and the like print only their own.
 * @param {string[]} args For Node.
 */
async function runNode(...args) {
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: ["ignore", 2, 2] });
  const [status] = await once(child, "exit");
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string[]} steps */
function generate(...steps) {
  return runNode("--import", "tsx", "host/build/generate.ts", ...steps);
}

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), "utf8"));
}

/** @returns {boolean} Whether each package that every system needs is there, as locked. */
function isInstalled() {
  return Object.entries(readJson("package-lock.json").packages).every(([path, locked]) => {
    if (path === "" || locked.optional) return true;
    const manifest = join(path, "package.json");
    return existsSync(join(ROOT, manifest)) && readJson(manifest).version === locked.version;
  });
}

async function install() {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Run this through npm, as in "npm run build".');
  // An outer `npm install --global` or `npm pack --dry-run` passes its own options down.
  const here = ["--global=false", "--location=project", "--dry-run=false", "--prefix", ROOT];
  await runNode(npm, "ci", "--include=dev", "--include=optional", "--ignore-scripts", ...here);
}

/** @returns {string} A digest of everything that the build reads. */
function fingerprint() {
  const hash = createHash("sha256").update(process.env.MODYARD_SIGNING_KEY ?? "");
  const sources = SOURCE_FOLDERS.filter((folder) => existsSync(join(ROOT, folder)))
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(ROOT.length).replaceAll("\\", "/"))
    .filter((path) => !OUTPUT.test(path));
  for (const path of [...CONFIGURATION, ...sources.sort()]) {
    hash.update(`${path}\0`).update(readFileSync(join(ROOT, path)));
  }
  return hash.digest("hex");
}

async function buildPrograms() {
  await generate("web-client");
  await runNode("node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json");
  chmodSync(join(ROOT, "dist", "host", "cli", "main.js"), 0o755);
}

async function build() {
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  await generate("abi", "engine-id", "schemas");
  await Promise.all([buildPrograms(), generate("town", "bundle")]);
}

// A packed copy is built already and has no sources, but `npm link` prepares it even so.
if (!existsSync(join(ROOT, "kernel"))) process.exit(0);
if (!isInstalled()) await install();
const current = fingerprint();
const isBuilt = existsSync(BUILD_STAMP) && readFileSync(BUILD_STAMP, "utf8") === current;
if (!isBuilt || process.argv.includes("--force")) {
  console.error("Building Modyard...");
  await build();
  writeFileSync(BUILD_STAMP, current);
}
