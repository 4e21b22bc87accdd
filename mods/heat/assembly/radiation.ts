export const ZERO_C_K: f32 = 273.15;
const STEFAN_BOLTZMANN: f32 = 5.67e-8;

/** Between black bodies: times their difference, this is σ(T⁴ - t⁴). */
export function radiationWm2K(oneK: f32, otherK: f32): f32 {
  return STEFAN_BOLTZMANN * (oneK * oneK + otherK * otherK) * (oneK + otherK);
}
