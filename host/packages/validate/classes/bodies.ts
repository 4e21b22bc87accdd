// A class's parts, joints and meshes, each by itself.
import type { ClassDocument, Joint, Part } from "../../../../kernel/formats/documents.ts";
import { HALF_TURN_RAD } from "../../../../kernel/formats/space.ts";
import { quote } from "../../documents/quote.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";
import { repeatsIn } from "../repeats.ts";
import type { View } from "../view.ts";
import type { ResolvedClass } from "./class-table.ts";
import type { Finding } from "./finding.ts";

const DIMENSIONS: Record<string, string[] | undefined> = {
  box: ["x", "y", "z"],
  sphere: ["radius"],
  capsule: ["radius", "length"],
};

function checkCollider(collider: View<Part["collider"]>): void {
  const { shape, dims, hulls } = collider.value;
  const needed = shape && DIMENSIONS[shape];
  if (needed && hulls !== undefined) {
    collider.warn(
      "/hulls",
      "inapplicable-key",
      `a ${shape} ignores "hulls". Remove it, or use the shape "hull".`,
    );
  }
  if (!needed || !collider.isSound("/dims")) return;
  if (dims?.length !== needed.length) {
    collider.error(
      dims ? "/dims" : "",
      "bad-collider",
      `a ${shape} needs "dims": [${needed.join(", ")}], in metres.`,
    );
  } else if (shape === "capsule" && dims[1] < 2 * dims[0]) {
    collider.error(
      "/dims",
      "bad-collider",
      "a capsule's length runs from tip to tip, so it is at least twice its radius. Lengthen it.",
    );
  }
}

/** An abstract class may leave the mesh to those that extend it. */
export function findMeshlessColliders(resolved: ResolvedClass): Finding[] {
  const { abstract, lods, parts = [] } = resolved.value;
  if (abstract || lods?.length || !resolved.isSound("lods") || !resolved.isSound("parts")) {
    return [];
  }
  return parts.flatMap(({ collider: { shape } }, index): Finding[] => {
    if (DIMENSIONS[shape]) return [];
    const message =
      `a ${shape} is made from the class's mesh, and it has none, ` +
      'so this part will be a small box. Add "lods", or use a box, a sphere or a capsule.';
    const pointer = `/parts/${index}/collider/shape`;
    return [{ pointer, code: "no-mesh", message, severity: "warning" }];
  });
}

function checkMaterial(part: View<Part>, definitions: Definitions): void {
  if (part.lacks("physmat") && part.lacks("surf")) {
    part.error(
      "",
      "missing-key",
      'this part has no material. Add "physmat", such as "core:phys/wood", or "surf".',
    );
  }
  const { physmat, surf } = part.value;
  const ofSurface = definitions.get(surf, "surfmat")?.value.physmat;
  if (
    physmat === ofSurface ||
    ![physmat, ofSurface].every((id) => definitions.get(id, "physmat"))
  ) {
    return;
  }
  part.warn(
    "/physmat",
    "material-mismatch",
    `this part's surface is made of ${quote(ofSurface)}, but ${quote(physmat)} wins. ` +
      'Remove "physmat" if that is a slip.',
  );
}

const LIMITED_JOINTS = ["hinge", "slider", "rope"];
const DRIVEN_JOINTS = ["hinge", "slider"];

function checkJoint(joint: View<Joint>): void {
  const { a, b, type, limits, angLimits, motor } = joint.value;
  if (a !== undefined && a === b) {
    joint.error("/b", "bad-joint", `this joins ${quote(a)} to itself. Name another part.`);
  }
  if (type === undefined) return;
  if (angLimits && type !== "ball") {
    joint.error(
      "/angLimits",
      "inapplicable-key",
      '"angLimits" applies only to a ball joint. Remove it.',
    );
  }
  if (motor && !DRIVEN_JOINTS.includes(type)) {
    joint.error(
      "/motor",
      "inapplicable-key",
      '"motor" applies only to a hinge or a slider. Remove it.',
    );
  }
  if (limits && !LIMITED_JOINTS.includes(type)) {
    joint.error(
      "/limits",
      "inapplicable-key",
      '"limits" applies only to a hinge, a slider or a rope. Remove it.',
    );
  } else if (type === "hinge" && limits?.some((angle) => Math.abs(angle) > 2 * HALF_TURN_RAD)) {
    const radians = limits.map((degrees) => Number(((degrees * Math.PI) / 180).toFixed(4)));
    joint.error(
      "/limits",
      "invalid-value",
      `a hinge's limits are radians, from -2π to 2π. If these are degrees, write ${quote(radians)}.`,
    );
  }
}

export function checkLods(view: View<Pick<ClassDocument, "lods">>): void {
  const { lods = [] } = view.value;
  const index = lods.findIndex(({ maxDist }, n) => n > 0 && maxDist <= lods[n - 1].maxDist);
  if (index < 0) return;
  view.error(
    `/lods/${index}/maxDist`,
    "invalid-value",
    'each "maxDist" must be more than the one before. List the nearest mesh first.',
  );
}

export function checkBody(definition: Definition<"class">, definitions: Definitions): void {
  const parts = definition.items("parts");
  for (const part of parts) {
    checkCollider(part.child("collider"));
    checkMaterial(part, definitions);
  }
  for (const index of repeatsIn(parts.map(({ value }) => value.name))) {
    parts[index].error(
      "/name",
      "duplicate-item",
      `there is already a part ${quote(parts[index].value.name)}. Rename one.`,
    );
  }
  definition.items("joints").forEach(checkJoint);
  checkLods(definition);
}
