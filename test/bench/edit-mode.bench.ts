// What edit mode adds to each frame on the page's own thread: a pick under the mouse, and the
// markers. Half of the things have meshes and half do not. A frame at 60 a second has 16.7 ms.
import { Drawing } from "../../host/client/forge/view/drawing.ts";
import { markersInSight } from "../../host/client/forge/view/in-sight.ts";
import { CUBE, editRig, RELAY, TRIGGER } from "../host/client/forge/edit-rig.ts";
import { interleave, type Report } from "./measure.ts";

const FRAME_MS = 1000 / 60;
const CLASSES = [CUBE, RELAY, CUBE, TRIGGER];
const ROW = 71;

async function costsOf(count: number) {
  const placed = Array.from({ length: count }, (_, index) => [
    CLASSES[index % CLASSES.length],
    [1.5 * (index % ROW) - 52, 0.5, -3 - 1.5 * Math.floor(index / ROW)],
  ]);
  const { scene, things, figures, camera, pickAt } = await editRig(placed);
  const drawing = new Drawing(figures, camera);
  const ms = interleave({
    "ms a pick": () => pickAt([1, 0.5, -12]),
    "ms of markers": () => {
      for (const standing of markersInSight(figures, camera.lens)) drawing.reveal(standing);
      drawing.finish();
    },
    "ms to open": () => figures.startAfresh(things),
    "ms of the world itself": () => scene.draw(),
  });
  return { things: count, ...ms };
}

export default async function editMode(): Promise<Report> {
  const rows = [await costsOf(500), await costsOf(5000)];
  const share = (rows[1]["ms a pick"] + rows[1]["ms of markers"]) / FRAME_MS;
  return { title: "Edit mode's view", rows, ratios: { "editing 5,000 things / a frame": share } };
}
