// A cable is a ribbon that faces the camera and is as wide on the screen at any distance.

/** How long a pulse takes to run from end to end. */
export const PULSE_S = 0.7;

/** `position` is how far along the curve a corner is, then pixels across it and pixels ahead. */
export const CABLE_VERTEX = /* glsl */ `
  attribute vec3 v0, v1, v2, v3, tint;
  attribute float weight, dashes, firedS;
  uniform float nowS, metresPerPixel;
  varying vec3 vTint;
  varying float vAlong, vAcross, vDashes, vPulse;

  void main() {
    float t = position.x, u = 1.0 - t;
    vec3 point = u*u*u * v0 + 3.0*u*u*t * v1 + 3.0*u*t*t * v2 + t*t*t * v3;
    vec3 slope = u*u * (v1 - v0) + 2.0*u*t * (v2 - v1) + t*t * (v3 - v2);
    vec3 seen = (viewMatrix * vec4(point, 1.0)).xyz;
    vec3 across = normalize(cross(mat3(viewMatrix) * slope, seen) + 1e-6);
    vec3 ahead = normalize(cross(seen, across));

    float age = (nowS - firedS) / ${PULSE_S.toFixed(2)};
    float bead = 1.0 - smoothstep(0.0, 0.14, abs(t - age));
    vPulse = age < 1.0 ? max(bead, 0.3 * (1.0 - age)) : 0.0;
    // Far cables thin out, so that a town full of them does not hide the town.
    float nearness = mix(1.0, 0.4, smoothstep(25.0, 120.0, length(seen)));
    float scale = weight * nearness * (1.0 + 1.3 * vPulse) * metresPerPixel * abs(seen.z);
    seen += (across * position.y + ahead * position.z) * scale;

    vTint = tint;
    vAlong = t;
    vAcross = position.z == 0.0 ? sign(position.y) : 0.0;
    vDashes = position.z == 0.0 ? dashes : 0.0;
    gl_Position = projectionMatrix * vec4(seen, 1.0);
    // Never beyond the far plane, which fog brings close.
    gl_Position.z = min(gl_Position.z, 0.999 * gl_Position.w);
  }
`;

export const CABLE_FRAGMENT = /* glsl */ `
  varying vec3 vTint;
  varying float vAlong, vAcross, vDashes, vPulse;

  void main() {
    if (fract(vAlong * vDashes) > 0.6) discard;
    // A dark edge shows it against snow and sky.
    float edge = smoothstep(0.45, 0.7, abs(vAcross));
    vec3 colour = mix(mix(vTint, vec3(1.0), vPulse), vec3(0.05, 0.06, 0.09), edge);
    gl_FragColor = vec4(colour, 1.0 - smoothstep(0.75, 1.0, abs(vAcross)));
  }
`;
