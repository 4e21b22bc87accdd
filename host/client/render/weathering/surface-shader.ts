// Where each part of the weather goes in three.js's physical shader.
import { ROOFS_GLSL } from "../air/roofs.ts";
import { AIR_GLSL } from "../air/uniforms.ts";
import { LAMPS_GLSL } from "../lamps/lamp-grid.ts";
import type { Edits } from "./edits.ts";
import { LEAVES_GLSL } from "./leaves.ts";
import { GROUND_GLSL, WATER_GLSL } from "./wet-and-snow.ts";
import { WINDOWS_GLSL } from "./windows.ts";

const VARYINGS = /* glsl */ `
  uniform vec2 river;
  varying vec3 place;
  #ifdef IS_WINDOWS
    flat varying vec3 paneLuck;
  #endif
`;

export const VERTEX_EDITS: Edits = {
  common: /* glsl */ `$&
    ${AIR_GLSL}
    ${VARYINGS}
    #ifdef IS_WINDOWS
      attribute float pane;
    #endif
  `,
  project_vertex: /* glsl */ `$&
    #ifdef IS_TIDAL
      mvPosition += viewMatrix[1] * river.x;
      gl_Position = projectionMatrix * mvPosition;
    #endif
    place = cameraPosition + mvPosition.xyz * mat3(viewMatrix);
    #if defined(IS_WINDOWS) && defined(USE_INSTANCING)
      paneLuck = hashOf(pane * 999.0 + instanceMatrix[3].xyz);
    #elif defined(IS_WINDOWS)
      paneLuck = hashOf(pane * vec3(999.0, 777.0, 555.0));
    #endif
  `,
  shadowmap_vertex: /* glsl */ `$&
    #if defined(IS_THIN) && defined(USE_SHADOWMAP) && NUM_SUN_LIGHT_SHADOWS > 0
      // Both its faces cast shadows, so it would stripe itself with its own.
      vSunShadowWorldNormal *= 2.6;
    #endif
  `,
};

export const FRAGMENT_EDITS: Edits = {
  common: /* glsl */ `$&
    ${AIR_GLSL}
    ${VARYINGS}
    ${LAMPS_GLSL}
    ${ROOFS_GLSL}
    ${GROUND_GLSL}
    ${WATER_GLSL}
    ${LEAVES_GLSL}
    ${WINDOWS_GLSL}
    uniform bool hasMirrors;
  `,
  color_fragment: /* glsl */ `$&
    #if defined(USE_COLOR_ALPHA) && defined(USE_MAP) && defined(IS_LEAVES)
      if (vColor.a < 0.99) diffuseColor = inSeason(diffuseColor.rgb, map, vMapUv, place);
    #elif defined(USE_COLOR_ALPHA) && defined(IS_WINDOWS)
      totalEmissiveRadiance += windowLight(diffuseColor.rgb, 1.0 - vColor.a);
      diffuseColor.a = opacity;
    #endif
  `,
  lights_physical_fragment: /* glsl */ `
    Surface surface = Surface(diffuseColor.rgb, normal * mat3(viewMatrix), roughnessFactor, metalnessFactor, 0.0);
    #if defined(IS_WATER)
      ripple(surface);
    #elif defined(IS_OUTDOORS)
      if (!isGroundBare) weather(surface);
    #endif
    diffuseColor.rgb = surface.colour;
    normal = mat3(viewMatrix) * surface.normal;
    roughnessFactor = surface.roughness;
    metalnessFactor = surface.metalness;
    $&
  `,
  lights_fragment_end: /* glsl */ `
    for (int slot = 0; slot < lampCount; slot++) {
      int number = lampReaching(place, slot);
      if (number < 0) break;
      vec3 towards;
      directLight.color = lightFrom(lampNumbered(number), place, towards);
      directLight.direction = mat3(viewMatrix) * towards;
      // Rough ground throws back even light that grazes it, as a headlamp's does.
      irradiance += 0.14 * directLight.color * smoothstep(0.0, 0.03, dot(towards, surface.normal));
      RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
    }
    vec3 sightLine = normalize(place - cameraPosition);
    radiance = mix(surroundings(reflect(sightLine, surface.normal)), radiance, material.roughness);
    #if defined(OPAQUE) && defined(IS_SCENERY)
      float mirror = hasMirrors ? surface.mirror : 0.0;
    #else
      float mirror = 0.0;
    #endif
    radiance *= 1.0 - mirror;
    $&
  `,
  fog_fragment: /* glsl */ `
    float clearness = clearnessAt(length(vViewPosition));
    gl_FragColor.rgb = mix(hazeTowards(sightLine), gl_FragColor.rgb, clearness);
    float glancing = 1.0 - abs(dot(sightLine, surface.normal));
    gl_FragColor.a -= mirror * clearness * (0.04 + 0.8 * pow4(glancing));
  `,
};
