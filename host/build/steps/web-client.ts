// Bundles the browser client. It sorts after the steps whose output the worker imports.
import { dirname, join } from "node:path";
import { build } from "vite";
import { CLIENT_FOLDER } from "../../cli/playing/web-server.ts";

export default async function bundleClient(): Promise<void> {
  const root = dirname(CLIENT_FOLDER);
  await build({
    root,
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    worker: { format: "es" },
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
}
