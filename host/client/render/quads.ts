import { InstancedBufferGeometry, Mesh, PlaneGeometry, type ShaderMaterial } from "three";

/** Squares that a shader places by their numbers alone. They are drawn over the rest of the scene. */
export function quads(material: ShaderMaterial): Mesh<InstancedBufferGeometry> {
  const { index, attributes } = new PlaneGeometry();
  const geometry = new InstancedBufferGeometry().setIndex(index);
  const mesh = new Mesh(geometry.setAttribute("position", attributes.position), material);
  mesh.frustumCulled = false;
  mesh.renderOrder = 3;
  return mesh;
}
