/** "park bench" for `ncl:prop/park_bench`. */
export function classTitle(classId: string): string {
  return classId.replace(/^.*[:/]/, "").replace(/[_-]+/g, " ");
}
