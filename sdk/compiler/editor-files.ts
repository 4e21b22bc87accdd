// A mod's folder has no node_modules, so what an editor needs is copied into `.modyard/`.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { accessing } from "../../host/disk/file-access.ts";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { ASSEMBLY_ENTRY } from "../../host/packages/mod/code.ts";
import { SDK_FOLDER } from "./source-files.ts";

const EDITOR_FOLDER = ".modyard";

const TESTING_EXPORT = `
/** Builds a mod and starts it, with its dependencies, on an empty plane. */
export declare function scenario(options?: ScenarioOptions): Promise<Scenario>;
`;

/** For `assembly/tsconfig.json` to extend. */
const ASSEMBLY_CONFIG = {
  compilerOptions: {
    target: "esnext",
    module: "esnext",
    moduleResolution: "bundler",
    strict: true,
    noEmit: true,
    noLib: true,
    skipLibCheck: true,
    experimentalDecorators: true,
    types: [],
    paths: { "modyard/sdk": ["./sdk/index.ts"], "modyard/sdk/*": ["./sdk/*"] },
  },
  files: ["./assemblyscript.d.ts"],
};

function writeAssemblyTypes(target: string): void {
  const types = createRequire(import.meta.url).resolve("assemblyscript/std/assembly/index.d.ts");
  cpSync(types, join(target, "assemblyscript.d.ts"));
  cpSync(SDK_FOLDER, join(target, "sdk"), { recursive: true });
  writeFileSync(join(target, "assembly.json"), JSON.stringify(ASSEMBLY_CONFIG, null, 2));
}

export function writeEditorFiles(folder: string): void {
  const target = join(folder, EDITOR_FOLDER);
  const sdk = join(INSTALL_ROOT, "sdk");
  accessing(EDITOR_FOLDER, "write", () => {
    // Whatever is there goes first, so that nothing is written through a link in a stranger's folder.
    rmSync(target, { recursive: true, force: true });
    cpSync(join(sdk, "generated", "schemas"), join(target, "schemas"), { recursive: true });
    const testingTypes = readFileSync(join(sdk, "testing", "types.ts"), "utf8");
    writeFileSync(join(target, "testing.d.ts"), testingTypes + TESTING_EXPORT);
    if (existsSync(join(folder, ASSEMBLY_ENTRY))) writeAssemblyTypes(target);
  });
}
