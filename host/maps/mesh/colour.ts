/** From 0 to 1. Linear on a vertex, and sRGB on a canvas. */
export type Rgb = readonly [red: number, green: number, blue: number];

export const WHITE: Rgb = [1, 1, 1];

export function srgb(hex: number): Rgb {
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
}

export function linear(hex: number): Rgb {
  const [red, green, blue] = srgb(hex).map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  );
  return [red, green, blue];
}

export function dim([red, green, blue]: Rgb, factor: number): Rgb {
  return [red * factor, green * factor, blue * factor];
}

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (index: number): number => from[index] + (to[index] - from[index]) * share;
  return [channel(0), channel(1), channel(2)];
}
