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
  varying vec2 at;

  const int SAMPLES = 14;
  const float REACH_M = 3.0;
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

  void main() {
    vec2 size = vec2(textureSize(depth, 0));
    vec2 uv = (floor(at * size - 0.25) + 0.5) / size;
    vec3 point = pointAt(uv, size);
    float away = -point.z;
    gl_FragColor = vec4(1.0, away, 0.0, 1.0);
    if (away > 160.0) return;

    vec3 across = slope(point, uv, vec2(1.0 / size.x, 0.0), size);
    vec3 normal = normalize(cross(across, slope(point, uv, vec2(0.0, 1.0 / size.y), size)));
    // A 4 by 4 pattern, which the finishing pass averages away.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float jitter = float(cell.x + cell.y * 4) / 16.0;
    float reachM = min(REACH_M, away * 0.45);
    vec2 reach = reachM * 0.5 / (halfView * away);

    float hidden = 0.0;
    for (int index = 0; index < SAMPLES; index++) {
      float along = (float(index) + fract(jitter * 7.0) + 0.5) / float(SAMPLES);
      float angle = float(index) * GOLDEN_ANGLE + jitter * 6.283185;
      vec2 other = uv + vec2(cos(angle), sin(angle)) * reach * along * along;
      vec3 offset = pointAt(clamp(other, 0.0, 0.9999), size) - point;
      float gap = length(offset);
      float rise = (dot(offset, normal) - 0.0008 * away) / (gap + 0.005);
      // Something far in front of the point hides none of its sky.
      float range = reachM * along * along * 2.5 + 0.15;
      hidden += max(rise - 0.08, 0.0) * (1.0 - smoothstep(range, range * 2.0, gap));
    }
    float seen = clamp(1.0 - 2.3 * hidden / float(SAMPLES), 0.25, 1.0);
    gl_FragColor.r = mix(seen, 1.0, smoothstep(80.0, 160.0, away));
  }
`;
