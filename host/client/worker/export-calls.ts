import type { ExportCalls } from "../../forge/export/protocol.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import { orRefusal } from "./workbench.ts";

/** Its code is downloaded when it is first asked for. */
export function exportCalls(loaded: () => LoadedWorld): ExportCalls {
  return {
    exportLayer: (layer, details) =>
      orRefusal(async () => {
        const { exportLayer } = await import("../../forge/export/export-layer.ts");
        return exportLayer(loaded(), layer, details);
      }),
  };
}
