import { paint } from "../mesh/materials.ts";

/** Takes the model's own colour, or the one that a mod holds on it. */
export const BODY = paint("paint");
export const GLASS = paint("glass", 0x16242b);
export const BLACK = paint("fittings", 0x121315);
export const PLASTIC = paint("fittings", 0x2b2d31);
export const RUBBER = paint("fittings", 0x1d1d1f);
export const STEEL = paint("fittings", 0x74787d);
export const ALLOY = paint("fittings", 0xc3c7cc);
export const WHITE = paint("fittings", 0xf0f0ea);
export const CREAM = paint("fittings", 0xeadfbf);
export const YELLOW = paint("fittings", 0xf0c019);
export const AMBER = paint("fittings", 0xf08c14);
export const CLOTH = paint("fittings", 0x4a4f59);
export const MOQUETTE = paint("fittings", 0x2c4a86);
export const LINO = paint("fittings", 0x62666b);
export const CLEAR_LENS = paint("fittings", 0xdbe6ee);
export const RED_LENS = paint("fittings", 0x700c10);
export const HEAD_GLOW = paint("glow-head", 0xfff4dc);
export const TAIL_GLOW = paint("glow-tail", 0xc00000);
export const REVERSE_GLOW = paint("glow-reverse", 0xffffff);
