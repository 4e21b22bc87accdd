import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { ExportCalls } from "../../forge/export/protocol.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import { orRefusal } from "./workbench.ts";

function refuseExport(): never {
  const message =
    "the exporter could not be downloaded. The server may have stopped. " +
    "Once it is running, reload this page.";
  throw new InputError([fileError("export", "cannot-download", message)]);
}

/** Its code is downloaded when it is first asked for. */
export function exportCalls(loaded: () => LoadedWorld): ExportCalls {
  return {
    exportLayer: (layer, details) =>
      orRefusal(async () => {
        const { exportLayer } = await import("../../forge/export/export-layer.ts").catch(
          refuseExport,
        );
        return exportLayer(loaded(), layer, details);
      }),
  };
}
