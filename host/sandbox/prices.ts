/**
 * Raise this with any change to a price, to the weight of a frame or to where checks stand: each
 * can move the point at which a recorded run faults.
 */
export const PRICE_TABLE_VERSION: number = 1;

/** As in Wasmtime, so that calling an empty function is never free. */
export const FUNCTION_ENTRY_FUEL = 1;

/** Prices for work that one instruction can cause, on top of its base price. */
export const SURCHARGES = {
  bulkMemoryFuel: 16,
  bulkBytesPerFuel: 16,
  growFuel: 2_000,
  grownPageFuel: 1_024,
  localsPerFuel: 4,
};

/** A run of code with no loop or call is checked this often, which bounds the overshoot. */
export const MAX_UNCHECKED_FUEL = 1_000;
