// `modyard/sandbox`: runs untrusted WebAssembly under fuel, stack and memory limits.
export type { Signature, ValueType } from "./binary/types.ts";
export type { Frame } from "./frames.ts";
export { type InstanceSnapshot, MeteredInstance } from "./metered-instance.ts";
export { MeteredModule } from "./metered-module.ts";
export { PRICE_TABLE_VERSION } from "./prices.ts";
export { ModuleRefused } from "./refusal.ts";
export { type RewriteOptions, type RewrittenModule, rewrite } from "./rewrite/rewrite.ts";
export type { Trap } from "./traps.ts";
