import { Color, type Material } from "three";
import type { Copy } from "../batches.ts";

const tint = new Color();

/** Makes a material read each copy's tint as its opacity. */
export function fading<M extends Material>(material: M): M {
  material.transparent = true;
  material.depthWrite = false;
  material.onBeforeCompile = (shader) => {
    // The chunk must stay, for the weather to add to. Dividing first undoes its tinting.
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <color_fragment>",
      "diffuseColor.a *= vColor.r;\ndiffuseColor.rgb /= max(vColor.r, 1e-4);\n$&",
    );
  };
  return material;
}

/** For a `fading` material. Use it before calling this again. */
export function withOpacity(opacity: number): Copy {
  return { tint: tint.setScalar(opacity) };
}
