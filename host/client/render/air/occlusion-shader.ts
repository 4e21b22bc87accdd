// Ambient occlusion from the depth buffer. Under an even sky it is most of what gives things form.

export const SCREEN_VERTEX = /* glsl */ `
  varying vec2 at;
  void main() {
    at = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

export const READ_DEPTH = /* glsl */ `
  #include <packing>
  uniform sampler2D depth;
  uniform vec2 clipM;

  float distanceAt(vec2 uv) {
    return -perspectiveDepthToViewZ(textureLod(depth, uv, 0.0).r, clipM.x, clipM.y);
  }
`;

/** Red is the share of the sky that a point sees, and green its distance. */
export const OCCLUSION_FRAGMENT = /* glsl */ `
  ${READ_DEPTH}
  uniform vec2 halfView;
  uniform sampler2D skyline;
  uniform mat4 toSkyline;
  uniform mat4 toWorld;
  varying vec2 at;

  const int SAMPLES = 16;
  const float REACH_M = 2.4;
  const int SKY_SAMPLES = 10;
  const float SKY_REACH_M = 11.0;
  const float GOLDEN_ANGLE = 2.399963;

  vec3 pointAt(vec2 uv, vec2 size) {
    vec2 centre = (floor(uv * size) + 0.5) / size;
    return vec3((centre * 2.0 - 1.0) * halfView, -1.0) * distanceAt(centre);
  }

  // Of the two neighbours along an axis, the one that is on the same surface.
  vec3 slope(vec3 point, vec2 uv, vec2 by, vec2 size) {
    vec3 ahead = pointAt(uv + by, size) - point;
    vec3 behind = point - pointAt(uv - by, size);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
  }

  // The share of some points up towards the sky that are under a roof or a canopy.
  float sheltered(vec3 point, vec3 normal, float jitter) {
    vec3 outwards = mat3(toWorld) * normal;
    vec3 start = (toWorld * vec4(point, 1.0)).xyz + outwards * 0.7;
    float hidden = 0.0;
    for (int index = 0; index < SKY_SAMPLES; index++) {
      float along = (float(index) + fract(jitter * 5.0)) / float(SKY_SAMPLES);
      float angle = float(index) * GOLDEN_ANGLE + jitter * 6.283185;
      vec2 heading = vec2(cos(angle), sin(angle));
      if (dot(heading, outwards.xz) < -0.3) heading = -heading;
      vec3 probe = start + vec3(heading.x, 0.55, heading.y) * (0.6 + SKY_REACH_M * along * along);
      vec3 mapped = (toSkyline * vec4(probe, 1.0)).xyz;
      hidden += step(textureLod(skyline, mapped.xy, 0.0).r, min(mapped.z, 0.9999));
    }
    return hidden / float(SKY_SAMPLES);
  }

  void main() {
    vec2 size = vec2(textureSize(depth, 0));
    vec2 uv = (floor(at * size - 0.25) + 0.5) / size;
    vec3 point = pointAt(uv, size);
    float away = -point.z;
    gl_FragColor = vec4(1.0, away, 0.0, 1.0);
    if (away > 300.0) return;

    vec3 across = slope(point, uv, vec2(1.0 / size.x, 0.0), size);
    vec3 normal = normalize(cross(across, slope(point, uv, vec2(0.0, 1.0 / size.y), size)));
    // A 4 by 4 pattern, which the finishing pass averages away.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float jitter = float(cell.x + cell.y * 4) / 16.0;
    vec3 tangent = normalize(across);
    mat3 surface = mat3(tangent, cross(normal, tangent), normal);
    vec3 start = point + normal * (0.012 + 0.002 * away);
    float reachM = min(REACH_M + 0.03 * away, away * 0.6);

    // Points in the air over the surface, mostly near it. Each is hidden if it is inside something.
    float hidden = 0.0;
    for (int index = 0; index < SAMPLES; index++) {
      float along = (float(index) + fract(jitter * 7.0)) / float(SAMPLES);
      float lengthM = reachM * (0.03 + along * along);
      float angle = float(index) * GOLDEN_ANGLE + jitter * 6.283185;
      float flatness = 0.35 + 0.6 * fract(float(index) * 0.754878 + jitter * 3.0);
      vec3 direction = vec3(vec2(cos(angle), sin(angle)) * sqrt(flatness), sqrt(1.0 - flatness));
      vec3 probe = start + surface * direction * lengthM;
      vec2 other = clamp(probe.xy / (-probe.z * halfView) * 0.5 + 0.5, 0.0, 1.0);
      float behindM = -probe.z - distanceAt(other);
      // Depth shows only the fronts of things, so their thickness is a guess.
      float thicknessM = 0.25 + lengthM;
      hidden += step(0.0, behindM) * (1.0 - smoothstep(thicknessM, 2.0 * thicknessM, behindM));
    }
    float seen = max(1.0 - 1.45 * hidden / float(SAMPLES), 0.25);
    seen *= 1.0 - 0.6 * sheltered(point, normal, jitter);
    gl_FragColor.r = mix(seen, 1.0, smoothstep(60.0, 300.0, away));
  }
`;
