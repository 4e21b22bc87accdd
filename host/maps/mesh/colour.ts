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
  const rest = 1 - share;
  return [
    from[0] * rest + to[0] * share,
    from[1] * rest + to[1] * share,
    from[2] * rest + to[2] * share,
  ];
}
