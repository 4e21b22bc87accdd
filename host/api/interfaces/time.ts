import { TICKS_PER_SECOND } from "../../../kernel/schedule/system.ts";
import { hostFunction } from "../abi/declaration.ts";

export const time = {
  doc: "Simulated time, at 60 ticks a second.",
  functions: {
    tick: hostFunction({
      doc: "The tick under way, from 0.",
      fuel: 50,
      params: [],
      result: "u32",
      run: ({ call }) => call.state.tick,
    }),
    dt: hostFunction({
      doc: "The seconds between two calls of the running system.",
      fuel: 50,
      params: [],
      result: "f32",
      run: ({ call }) => call.system.every / TICKS_PER_SECOND,
    }),
  },
};
