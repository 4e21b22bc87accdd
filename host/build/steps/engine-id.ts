// Names the engine by a hash of all the code that a world's results can depend on, so that nobody
// has to remember to change the name. A save's exact part is used only by the engine that wrote it.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { INSTALL_ROOT } from "../../disk/install-root.ts";
import { writeGenerated } from "../write-file.ts";

const FOLDERS = ["kernel/", "host/api/", "host/sandbox/", "host/packages/", "host/runtime/"];
const PHYSICS_ENGINE = "@dimforge/rapier3d-deterministic-compat";
const ID_DIGITS = 16;

function sourcesIn(folder: string): string[] {
  const paths = readdirSync(join(INSTALL_ROOT, folder), { recursive: true, encoding: "utf8" });
  return paths
    .map((path) => folder + path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".ts") && !path.includes("/generated/"));
}

function read(path: string): string {
  return readFileSync(join(INSTALL_ROOT, path), "utf8").replaceAll("\r\n", "\n");
}

export default function generateEngineId(): void {
  const { version, dependencies } = JSON.parse(read("package.json"));
  const hash = createHash("sha256").update(dependencies[PHYSICS_ENGINE]);
  for (const path of FOLDERS.flatMap(sourcesIn).sort()) hash.update(`${path}\0${read(path)}\0`);
  const id = `${version}+${hash.digest("hex").slice(0, ID_DIGITS)}`;
  writeGenerated(
    "host/runtime/generated/engine-id.ts",
    `export const ENGINE_ID: string = "${id}";\n`,
  );
}
