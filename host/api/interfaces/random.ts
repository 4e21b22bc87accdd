import { hostFunction } from "../abi/declaration.ts";

export const random = {
  doc: "A stream seeded by the world and the mod. `post` systems and start-up code each have their own.",
  functions: {
    next: hostFunction({
      doc: "A number from 0 up to but not including 1.",
      fuel: 100,
      params: [],
      result: "f64",
      run: ({ running, startupRandom }) => (running?.random ?? startupRandom).nextFraction(),
    }),
  },
};
