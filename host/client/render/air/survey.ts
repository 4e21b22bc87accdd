import {
  type Box3,
  DepthTexture,
  DoubleSide,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  RedFormat,
  Scene,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Scenery } from "../land/scenery.ts";

/** The height of the scenery, seen from above. */
export class Survey {
  readonly depth: DepthTexture;
  /** From the world to the texture's two coordinates and its depth. */
  readonly fromWorld = new Matrix4();
  readonly #renderer: WebGLRenderer;
  readonly #target: WebGLRenderTarget;
  readonly #scene = new Scene();
  readonly #counts: (material: Material) => boolean;

  constructor(renderer: WebGLRenderer, texels: number, counts: (material: Material) => boolean) {
    this.depth = new DepthTexture(texels, texels);
    this.#renderer = renderer;
    this.#target = new WebGLRenderTarget(texels, texels, {
      format: RedFormat,
      depthTexture: this.depth,
    });
    this.#scene.overrideMaterial = new MeshBasicMaterial({ colorWrite: false, side: DoubleSide });
    this.#counts = counts;
  }

  take({ group }: Scenery, { min, max }: Box3): void {
    const camera = new OrthographicCamera(min.x, max.x, -min.z, -max.z, 0, max.y - min.y);
    camera.position.y = max.y;
    camera.rotation.x = -Math.PI / 2;

    const wasVisible = new Map<{ visible: boolean }, boolean>();
    group.traverse((object) => {
      wasVisible.set(object, object.visible);
      object.visible = !(object instanceof Mesh) || this.#counts(object.material);
    });
    const home = group.parent;
    this.#renderer.setRenderTarget(this.#target);
    this.#renderer.render(this.#scene.add(group), camera);
    home?.add(group);
    for (const [object, visible] of wasVisible) object.visible = visible;

    this.fromWorld.makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);
    this.fromWorld.multiply(camera.projectionMatrix).multiply(camera.matrixWorldInverse);
  }
}
