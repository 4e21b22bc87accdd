import { marked, text } from "./building-blocks.ts";

function assetPath(...endings: string[]) {
  return marked(text(256), { is: "asset", endings });
}

export const meshPath = assetPath(".glb", ".gltf");
export const imagePath = assetPath(".ktx2", ".png", ".jpg", ".jpeg", ".webp");
export const audioPath = assetPath(".ogg", ".opus", ".wav", ".mp3");
export const modulePath = assetPath(".wasm");
