import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { LayerExtract } from "../protocol.ts";

/** What the builder types. The rest of the manifest is worked out. */
export interface ExportDetails {
  id: string;
  version: string;
  title: string;
  description: string;
  /** In place of the builder's name in the game. */
  author: string;
  license: string;
}

export interface Exported {
  fileName: string;
  zip: Uint8Array;
  warnings: readonly Diagnostic[];
}

/** The player's own worker does this, even in a hosted world, where it would hold up everyone. */
export interface ExportCalls {
  exportLayer(
    layer: LayerExtract,
    details: ExportDetails,
  ): Promise<Exported | { refusal: readonly Diagnostic[] }>;
}
