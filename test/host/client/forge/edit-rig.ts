// Edit mode's view of a scene, with no page and no forge.
import { PerspectiveCamera, Vector3 } from "three";
import { Figures } from "../../../../host/client/forge/view/figures.ts";
import { FreeCamera } from "../../../../host/client/forge/view/free-camera.ts";
import { Picker } from "../../../../host/client/forge/view/picker.ts";
import { boxPart, frameOf } from "../../../fixtures/drawn-content.ts";
import { sceneOf } from "../render/scene-rig.ts";

export const CUBE = "kit:class/cube";
export const RELAY = "kit:class/relay";
export const TRIGGER = "kit:class/trigger";

const CLASSES = [{ id: CUBE, parts: [boxPart()] }, { id: RELAY }, { id: TRIGGER }];
const LISTINGS = new Map([
  [TRIGGER, { keyvalues: { size: { type: "vec3", default: [2, 2, 2] } } }],
]);

/**
 * Each of `placed` is `[classId, position]`, and is known by its index. The camera is 2 m above the
 * origin and looks north, on a page of 800 by 600.
 */
export async function editRig(placed, colliders = []) {
  const scene = await sceneOf({ base: { ground: {}, colliders }, classes: CLASSES });
  scene.draw(frameOf(placed));
  const sights = () => scene.world;
  const figures = new Figures(sights, LISTINGS);
  const things = placed.map(([classId, position], index) => ({
    iid: `${index}`,
    class: classId,
    entity: index + 1,
    owner: "builder_1",
    builder: "builder_1",
    pose: { position, rotation: [0, 0, 0, 1] },
  }));
  figures.startAfresh(things);

  const camera = new FreeCamera();
  const eyes = new PerspectiveCamera();
  eyes.position.y = 2;
  camera.resize(800, 600);
  camera.startFrom(eyes);
  const picker = new Picker(figures, camera, sights);
  const pickAt = (point, { offPx = 0, isTouch = false } = {}) => {
    const { x, y } = camera.toScreen(new Vector3(...point));
    return picker.pick({ x: x + offPx, y, isTouch, adds: false });
  };
  return { scene, things, figures, camera, pickAt };
}
