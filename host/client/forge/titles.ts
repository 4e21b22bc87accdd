import type { ThingView } from "../../forge/protocol.ts";
import { classTitle } from "../../forge/titles.ts";

export { classTitle };

export function thingTitle({ class: classId, name }: ThingView): string {
  return name === undefined ? classTitle(classId) : `${classTitle(classId)} “${name}”`;
}
