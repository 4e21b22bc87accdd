import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The folder of Modyard's own package.json, whether this runs from source or from `dist/`. */
export const INSTALL_ROOT: string = dirname(
  createRequire(import.meta.url).resolve("modyard/package.json"),
);
