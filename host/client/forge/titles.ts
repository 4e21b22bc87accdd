import type { ThingView } from "../../forge/protocol.ts";

/** "park bench" for `ncl:prop/park_bench`. */
export function classTitle(classId: string): string {
  return classId.replace(/^.*[:/]/, "").replace(/[_-]+/g, " ");
}

export function thingTitle({ class: classId, name }: ThingView): string {
  return name === undefined ? classTitle(classId) : `${classTitle(classId)} “${name}”`;
}
