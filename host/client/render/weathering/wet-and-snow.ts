// What rain, snow and frost do to a surface, and the surface of water.

export const GROUND_GLSL = /* glsl */ `
  uniform bool isGroundBare;
  uniform sampler2D groundMap;
  uniform vec3 groundArea;
  uniform float rainShare;
  uniform float snowDepthM;

  struct Surface {
    vec3 colour;
    vec3 normal;
    float roughness;
    float metalness;
    // How much of it is a level film of water.
    float mirror;
  };

  // The slope of the rings that raindrops make.
  vec2 rings(vec2 at) {
    vec3 luck = hashOf(vec3(floor(at * 2.5), 1.0));
    vec2 fromDrop = fract(at * 2.5) - 0.35 - 0.3 * luck.xy;
    float age = fract(airTimeS * 1.7 + luck.z);
    float radius = length(fromDrop) + 1e-3;
    float offCrest = (radius - 0.33 * age) * 22.0;
    return fromDrop / radius * offCrest * exp(-offCrest * offCrest) * (1.0 - age);
  }

  void soak(inout Surface surface, float wet, float puddle) {
    float isLevel = smoothstep(0.96, 0.995, surface.normal.y);
    // Walls get less than what faces up.
    wet *= mix(0.45, 1.0, smoothstep(0.0, 0.6, surface.normal.y));
    #ifdef IS_SCENERY
      // Grass and gravel drink it, and do not shine.
      float isSealed = 1.0 - smoothstep(0.93, 1.0, surface.roughness);
    #else
      float isSealed = 1.0;
    #endif
    surface.colour *= 1.0 - 0.42 * wet * surface.roughness;
    surface.roughness = mix(surface.roughness, min(surface.roughness, 0.3), wet * isSealed);
    puddle *= isLevel * isSealed;
    surface.colour *= 1.0 - 0.3 * puddle;
    surface.roughness = mix(surface.roughness, 0.1, puddle);
    surface.mirror = max(0.5 * wet * isLevel * isSealed, puddle);
    float nearness = 1.0 - smoothstep(4.0, 14.0, distance(place, cameraPosition));
    surface.normal.xz += rings(place.xz) * rainShare * nearness * surface.mirror * 0.35;
  }

  void cover(inout Surface surface, float snow, float grain) {
    surface.colour = mix(surface.colour, vec3(0.86, 0.89, 0.94) * (0.88 + 0.24 * grain), snow);
    surface.roughness = mix(surface.roughness, 0.85, snow);
    surface.metalness *= 1.0 - snow;
    surface.mirror *= 1.0 - snow;
  }

  void weather(inout Surface surface) {
    #ifdef IS_SCENERY
      float broad = noiseAt(place.xz * 0.043);
      float grain = noiseAt(place.xz * 0.41 + place.y * 0.13);
    #else
      // A pattern that is fixed to the world would slide over what moves.
      float broad = 0.5;
      float grain = 0.5;
    #endif
    vec2 ragged = place.xz + (vec2(broad, grain) - 0.5) * 2.5;
    // Wet, puddles, snow and ice.
    vec4 ground = textureLod(groundMap, (ragged - groundArea.xy) / groundArea.z, 0.0);
    ground *= openAt(place + surface.normal * 0.4 + vec3(grain - 0.5, 0.2, 0.5 - grain));
    #ifdef DOUBLE_SIDED
      if (!gl_FrontFacing) ground = vec4(0.0);
    #endif

    float hollow = 0.8 * broad + 0.2 * grain;
    float brim = 0.3 + 0.2 * sqrt(ground.g);
    float puddle = (1.0 - smoothstep(brim - 0.035, brim, hollow)) * smoothstep(0.0, 0.05, ground.g);
    float wet = smoothstep(0.0, 0.6, max(ground.r, ground.a) * (1.5 - hollow));
    // A dark road holds its warmth, and shows through until the snow is deep.
    float thin = (1.0 - smoothstep(0.12, 0.24, luminance(surface.colour))) * step(surface.roughness, 0.88);
    float lying = ground.b * (1.0 - 0.3 * thin * (1.0 - smoothstep(0.05, 0.25, snowDepthM)));
    float snow = smoothstep(0.0, 0.3, 1.3 * lying - 0.3 - 2.2 * (0.5 * (broad + grain) - 0.36));
    snow *= smoothstep(0.0, 0.1, ground.b) * smoothstep(0.3, 0.62, surface.normal.y);
    #ifdef IS_LEAVES
      snow *= smoothstep(0.75, 1.0, surface.normal.y) * 0.8;
    #endif

    soak(surface, wet, puddle);
    surface.colour = mix(surface.colour, vec3(0.5, 0.56, 0.62), 0.25 * ground.a * max(surface.normal.y, 0.0));
    cover(surface, snow, grain);
    surface.normal.xz += snow * (vec2(broad, grain) - 0.5) * 0.5;
    surface.normal = normalize(surface.normal);
  }
`;

export const WATER_GLSL = /* glsl */ `
  uniform vec2 riverDriftM;

  vec2 slopeAt(vec2 at) {
    float here = noiseAt(at);
    return vec2(noiseAt(at + vec2(0.012, 0.0)), noiseAt(at + vec2(0.0, 0.012))) - here;
  }

  void ripple(inout Surface surface) {
    vec2 at = place.xz;
    #ifdef IS_TIDAL
      at -= riverDriftM;
    #endif
    vec2 slope = slopeAt(at * 0.02 + airTimeS * vec2(0.01, 0.005));
    slope += 0.7 * slopeAt(at.yx * 0.07 - airTimeS * vec2(0.02, 0.015));
    slope *= 0.5 + 4.0 * min(river.y, 0.8) + 0.5 * rainShare;
    surface.normal = normalize(surface.normal + vec3(slope.x, 0.0, slope.y));
    surface.colour *= 0.6;
    surface.roughness = 0.14;
    surface.mirror = 1.0;
  }
`;
