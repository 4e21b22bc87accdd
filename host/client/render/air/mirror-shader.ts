// What wet ground and water reflect, found by following the reflected ray through the depth buffer.
import { READ_DEPTH } from "./occlusion-shader.ts";
import { AIR_GLSL } from "./uniforms.ts";

/** The scene's alpha is less than 1 by as much as a pixel is a level mirror. */
export const MIRROR_FRAGMENT = /* glsl */ `
  ${READ_DEPTH}
  ${AIR_GLSL}
  uniform sampler2D scene;
  uniform vec2 halfView;
  uniform mat4 toWorld;
  varying vec2 at;

  const int STEPS = 18;
  const int HALVINGS = 4;

  vec2 onScreen(vec3 point) {
    return point.xy / (max(-point.z, 0.01) * halfView) * 0.5 + 0.5;
  }

  bool isBehindSomething(vec3 point) {
    float behindM = -point.z - distanceAt(onScreen(point));
    return behindM > 0.0 && behindM < -0.5 * point.z;
  }

  void main() {
    gl_FragColor = vec4(0.0);
    if (textureLod(scene, at, 0.0).a > 0.99) return;
    float away = distanceAt(at);
    vec3 start = vec3((at * 2.0 - 1.0) * halfView, -1.0) * away;
    vec3 heading = mat3(toWorld) * normalize(start);
    vec2 ground = (toWorld * vec4(start, 1.0)).xz;
    float ripple = textureLod(airNoise, ground * 0.13 + airTimeS * 0.02, 0.0).r - 0.5;
    heading.y = abs(heading.y) * (1.0 + 0.35 * ripple) + 0.004;
    heading.xz += vec2(-heading.z, heading.x) * ripple * 0.02;
    vec3 ray = heading * mat3(toWorld);

    float shortM = 0.0;
    float longM = 0.1 + 0.02 * away;
    bool isHit = false;
    for (int index = 0; index < STEPS && !isHit; index++) {
      isHit = isBehindSomething(start + ray * longM);
      if (isHit) break;
      shortM = longM;
      longM *= 1.5;
    }
    for (int index = 0; index < HALVINGS && isHit; index++) {
      float middleM = 0.5 * (shortM + longM);
      if (isBehindSomething(start + ray * middleM)) longM = middleM;
      else shortM = middleM;
    }
    vec2 found = onScreen(start + ray * longM);
    vec2 fromMiddle = abs(found - 0.5);
    float isSeen = (1.0 - smoothstep(0.42, 0.5, fromMiddle.y)) * (1.0 - smoothstep(0.5, 0.6, fromMiddle.x));
    vec3 seen = clamp(textureLod(scene, found, 0.0).rgb, 0.0, 16.0);
    gl_FragColor = vec4(mix(surroundings(heading) * 0.7, seen, isSeen), 1.0);
  }
`;
