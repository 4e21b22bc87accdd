export const GRAVITY_MS2: f32 = 9.81;
export const RADS_PER_RPM: f32 = Mathf.PI / 30;
