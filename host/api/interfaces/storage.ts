import { hostFunction } from "../abi/declaration.ts";

const FUEL_PER_KEY_LISTED = 1500;
const KEY = ["key", "string"] as const;

export const storage = {
  doc: "The mod's own durable keys and values. A key has at most 256 characters.",
  functions: {
    has: hostFunction({
      doc: "Whether the key has a value.",
      capabilities: ["storage.mod"],
      fuel: 500,
      params: [KEY],
      result: "bool",
      run: ({ call }, key) => call.mod.storage.get(key) !== undefined,
    }),
    get: hostFunction({
      doc: "The key's value, or an empty list.",
      capabilities: ["storage.mod"],
      fuel: 500,
      params: [KEY],
      result: "list<u8>",
      run: ({ call }, key) => call.mod.storage.get(key) ?? new Uint8Array(),
    }),
    keys: hostFunction({
      doc: "Every key, ordered by UTF-16 code unit.",
      capabilities: ["storage.mod"],
      fuel: 1000,
      params: [],
      result: "list<string>",
      run({ call, charge }) {
        charge(call.mod.storage.size * FUEL_PER_KEY_LISTED);
        return call.mod.storage.sortedEntries().map(([key]) => key);
      },
    }),
    set: hostFunction({
      doc: "Stores a value. An entry takes 32 bytes of the quota, 2 for each character of its key, and its value.",
      capabilities: ["storage.mod"],
      fuel: 1500,
      params: [KEY, ["value", "list<u8>"]],
      run: ({ call }, key, value) => call.storage.set(key, value),
    }),
    remove: hostFunction({
      doc: "Removes a key, if it is there.",
      capabilities: ["storage.mod"],
      fuel: 1000,
      params: [KEY],
      run: ({ call }, key) => call.storage.set(key, undefined),
    }),
  },
};
