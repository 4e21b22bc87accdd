import { inverseOf, multiply, type Quat } from "../../../kernel/space/pose.ts";

/** The turn, about the world's axes, that takes one rotation to the other. */
export function turnBetween(from: Quat, to: Quat): Quat {
  return multiply(to, inverseOf(from));
}
