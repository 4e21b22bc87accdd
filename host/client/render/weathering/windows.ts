// After dark, some of the scenery's windows are lit, for as long as `mains` reaches them.
import { BufferAttribute, type BufferGeometry } from "three";

export const WINDOWS_GLSL = /* glsl */ `
  #ifdef IS_WINDOWS
    uniform sampler2D mainsMap;
    uniform vec3 mainsArea;

    vec3 windowLight(vec3 picture, float chance) {
      // Each room has its own idea of when it is dark enough.
      if (paneLuck.x >= chance * darkness) return vec3(0.0);
      float supply = textureLod(mainsMap, (place.xz - mainsArea.xy) / mainsArea.z, 0.0).r;
      // What is palest in the picture is the frame.
      float isGlass = 1.0 - smoothstep(0.36, 0.55, luminance(picture));
      vec3 bulb = mix(vec3(1.0, 0.42, 0.11), vec3(1.0, 0.68, 0.36), paneLuck.y);
      vec3 room = (picture * 1.9 + 0.3 * (1.0 - 0.85 * chance * chance)) * (0.3 + 1.3 * chance * chance + 0.65 * paneLuck.z);
      return bulb * room * isGlass * supply * supply;
    }
  #endif
`;

/** Gives the vertices of each run of joined triangles one number from 0 to 1, as `pane`. */
export function numberPanes(geometry: BufferGeometry): void {
  const { position } = geometry.attributes;
  if (!geometry.hasAttribute("pane")) {
    geometry.setAttribute("pane", new BufferAttribute(new Float32Array(position.count), 1));
  }
  const panes = geometry.attributes.pane.array;
  const corners = geometry.index?.array ?? [];
  for (let first = 0; first < corners.length; first += 3) {
    const [a, b, c] = [corners[first], corners[first + 1], corners[first + 2]];
    const wave = Math.sin(
      12.9 * position.getX(a) + 78.2 * position.getY(a) + 37.7 * position.getZ(a),
    );
    const pane = panes[a] || panes[b] || panes[c] || Math.abs(43_758.5 * wave) % 1;
    for (const vertex of [a, b, c]) panes[vertex] = pane;
  }
}
