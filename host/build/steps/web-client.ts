// Bundles the browser client.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { build, type Plugin } from "vite";
import { CLIENT_FOLDER } from "../../web/client-site.ts";

const INLINE_WASM = /\w+\.toByteArray\("(AGFzbQ[^"]*)"\)\.buffer/;
/** The two levels above it take ten times as long. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/** Rapier carries its WebAssembly as base64, which compresses 470 kB worse than the same bytes. */
function unpackRapier(): Plugin {
  return {
    name: "unpack-rapier",
    transform(code, id) {
      if (!id.endsWith("/rapier.mjs")) return undefined;
      const base64 = INLINE_WASM.exec(code)?.[1];
      if (!base64) throw new Error("Rapier no longer holds its WebAssembly where it did.");
      const source = Buffer.from(base64, "base64");
      const file = this.getFileName(this.emitFile({ type: "asset", name: "rapier.wasm", source }));
      return code.replace(INLINE_WASM, JSON.stringify(`/${file}`));
    },
  };
}

function precompress(folder: string): void {
  for (const name of readdirSync(folder).filter((one) => /\.(js|wasm)$/.test(one))) {
    const path = join(folder, name);
    writeFileSync(`${path}.br`, brotliCompressSync(readFileSync(path), BROTLI));
  }
}

export default async function bundleClient(): Promise<void> {
  const root = dirname(CLIENT_FOLDER);
  await build({
    root,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    worker: { format: "es", plugins: () => [unpackRapier()] },
    build: {
      outDir: join(root, "generated"),
      target: "es2023",
      // The content security policy allows no data: address.
      assetsInlineLimit: 0,
      modulePreload: false,
      // The download's size is a benchmark's business.
      chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
      rolldownOptions: { checks: { bundlerTimings: false } },
      license: { fileName: "licences.md" },
    },
  });
  precompress(join(CLIENT_FOLDER, "assets"));
}
