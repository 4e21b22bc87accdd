// `modyard/sandbox`: runs untrusted WebAssembly under fuel, stack and memory limits.
import { MeteredModule as ProfilableModule } from "./metered-module.ts";
import type { RewriteOptions } from "./rewrite/rewrite.ts";

export type { Signature, ValueType } from "./binary/types.ts";
export type { Frame } from "./frames.ts";
export type { InstanceSnapshot, MeteredInstance } from "./metered-instance.ts";
export { PRICE_TABLE_VERSION } from "./prices.ts";
export { ModuleRefused } from "./refusal.ts";
export { type RewriteOptions, type RewrittenModule, rewrite } from "./rewrite/rewrite.ts";
export type { Trap } from "./traps.ts";

export type MeteredModule = ProfilableModule;

/** Rewrites and compiles a module once, to instantiate many times. Throws `ModuleRefused`. */
export const MeteredModule: new (bytes: Uint8Array, options?: RewriteOptions) => MeteredModule =
  ProfilableModule;
