import { ADULT_HEIGHT_M } from "../../../kernel/formats/anatomy.ts";
import type { BodyComponent } from "../../../kernel/formats/documents.ts";
import { FACE_PRESETS, type Look, presetOf } from "../../looks/look.ts";
import { el, field } from "../ui/dom.ts";
import { chooser, type FittingRoom } from "./fitting-room.ts";

interface Slider {
  label: string;
  range: [min: number, max: number, step: number];
  read(body: BodyComponent): number;
  write(body: BodyComponent, value: number): BodyComponent;
}

function morph(label: string, name: keyof BodyComponent["morphs"]): Slider {
  return {
    label,
    range: [0, 1, 0.05],
    read: ({ morphs }) => morphs[name],
    write: (body, value) => ({ ...body, morphs: { ...body.morphs, [name]: value } }),
  };
}

/** One slider for two pairs of blend shapes, which pull opposite ways. */
function expression(label: string, down: string, up: string): Slider {
  const pair = (name: string, value: number): Record<string, number> => ({
    [`${name}Left`]: Math.max(0, value),
    [`${name}Right`]: Math.max(0, value),
  });
  return {
    label,
    range: [-1, 1, 0.1],
    read: ({ face: { morphs } }) => (morphs?.[`${up}Left`] ?? 0) - (morphs?.[`${down}Left`] ?? 0),
    write(body, value) {
      const morphs = { ...body.face.morphs, ...pair(up, value), ...pair(down, -value) };
      return { ...body, face: { ...body.face, morphs } };
    },
  };
}

const BUILD: Slider[] = [
  {
    label: "Height",
    range: [ADULT_HEIGHT_M.least, ADULT_HEIGHT_M.most, 0.01],
    read: ({ heightM }) => heightM,
    write: (body, heightM) => ({ ...body, heightM }),
  },
  morph("Feminine to masculine", "masc"),
  morph("Weight", "weight"),
  morph("Muscle", "muscle"),
  morph("Length of leg", "proportions"),
  {
    label: "Skin",
    range: [0, 255, 5],
    read: ({ skin }) => skin,
    write: (body, skin) => ({ ...body, skin }),
  },
];

const FACE = [
  expression("Smile", "mouthFrown", "mouthSmile"),
  expression("Eyebrows", "browDown", "browOuterUp"),
];

function sliderRow(room: FittingRoom, { label, range, read, write }: Slider): HTMLElement {
  const [min, max, step] = range.map(String);
  const input = Object.assign(field("range", label), { min, max, step });
  input.valueAsNumber = read(room.look.body);
  const moved = (): Look => ({ ...room.look, body: write(room.look.body, input.valueAsNumber) });
  input.addEventListener("input", () => room.tryOn(moved()));
  input.addEventListener("change", () => room.wear(moved()));
  return el("label", "", label, input);
}

export function bodyFields(room: FittingRoom): HTMLElement[] {
  const shape = chooser(
    "Shape",
    FACE_PRESETS,
    { chosen: presetOf(room.look.body) },
    (preset = "") => {
      const { body } = room.look;
      room.wear({ ...room.look, body: { ...body, face: { ...body.face, preset } } });
    },
  );
  return [
    el("h2", "", "Body"),
    ...BUILD.map((slider) => sliderRow(room, slider)),
    el("h2", "", "Face"),
    el("label", "", "Shape", shape),
    ...FACE.map((slider) => sliderRow(room, slider)),
  ];
}
