// The height of the scenery, seen once from above. It tells how much sky a street or the ground
// under a tree can see, which is on too large a scale for the screen's own depth to show.
import {
  Box3,
  DepthTexture,
  DoubleSide,
  Matrix4,
  MeshBasicMaterial,
  OrthographicCamera,
  RedFormat,
  Scene,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Scenery } from "../land/scenery.ts";

const TEXELS = 2048;
/** Scenery outside this is left out, so that a texel is never wider than a metre. */
const COVERED = new Box3(new Vector3(-1024, -500, -1024), new Vector3(1024, 1500, 1024));

export interface Skyline {
  depth: DepthTexture;
  /** From the world to the texture's two coordinates and its depth. */
  fromWorld: Matrix4;
}

export function surveySkyline(renderer: WebGLRenderer, scenery: Scenery): Skyline {
  const bounds = scenery.bounds.intersect(COVERED).expandByPoint(new Vector3()).expandByScalar(2);
  const { min, max } = bounds;
  const camera = new OrthographicCamera(min.x, max.x, -min.z, -max.z, 0, max.y - min.y);
  camera.position.y = max.y;
  camera.rotation.x = -Math.PI / 2;

  const scene = new Scene();
  scene.overrideMaterial = new MeshBasicMaterial({ colorWrite: false, side: DoubleSide });
  const depth = new DepthTexture(TEXELS, TEXELS);
  const home = scenery.group.parent;
  scenery.showAll();
  const target = new WebGLRenderTarget(TEXELS, TEXELS, { format: RedFormat, depthTexture: depth });
  renderer.setRenderTarget(target);
  renderer.render(scene.add(scenery.group), camera);
  home?.add(scenery.group);

  const fromWorld = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);
  fromWorld.multiply(camera.projectionMatrix).multiply(camera.matrixWorldInverse);
  return { depth, fromWorld };
}
