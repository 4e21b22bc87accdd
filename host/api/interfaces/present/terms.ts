import type { Capability } from "../../../../kernel/formats/capabilities.ts";

/** What every function of `present` needs and costs. */
export const TERMS = { capabilities: ["present.emit"] as readonly Capability[], fuel: 600 };
