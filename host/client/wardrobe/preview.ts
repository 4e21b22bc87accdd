// A figure on a turntable, drawn when it changes.
import {
  ACESFilmicToneMapping,
  DirectionalLight,
  HemisphereLight,
  Matrix4,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from "three";
import type { Look } from "../../looks/look.ts";
import { Crowd } from "../render/people/crowd.ts";
import { Figure } from "../render/people/figure.ts";
import type { Garments } from "../render/people/garments.ts";
import { STANDING } from "../render/people/stance.ts";
import { el } from "../ui/dom.ts";

/** It holds the tallest in a hat, and does not move, so that height shows. */
const CAMERA = { fovDeg: 24, backM: 5.8, upM: 1.1 };
const TURN_RAD_PER_PX = 0.012;
const TURN_RAD_PER_PRESS = Math.PI / 4;

export class Preview {
  readonly canvas = el("canvas", "");
  readonly #renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true, alpha: true });
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(CAMERA.fovDeg, 1, 1, 10);
  readonly #crowd = new Crowd();
  readonly #garments: Garments;
  readonly #resizes = new ResizeObserver(() => this.#draw());
  #figure: Figure;
  #yawRad = Math.PI - 0.35;

  constructor(garments: Garments, look: Look) {
    this.#garments = garments;
    this.#figure = new Figure(look);
    this.#renderer.toneMapping = ACESFilmicToneMapping;
    this.#renderer.setPixelRatio(devicePixelRatio);
    this.#camera.position.set(0, CAMERA.upM, CAMERA.backM);
    const key = new DirectionalLight(0xfff4e6, 1.7);
    key.position.set(2, 3, 4);
    this.#scene.add(this.#crowd.group, key, new HemisphereLight(0xdfe8ff, 0x6b645c, 1.3));
    this.#resizes.observe(this.canvas);
    this.canvas.addEventListener("pointermove", ({ buttons, movementX }) => {
      if (buttons !== 0) this.turn(movementX * TURN_RAD_PER_PX);
    });
  }

  show(look: Look): void {
    this.#figure = new Figure(look);
    this.#draw();
  }

  turn(byRad = TURN_RAD_PER_PRESS): void {
    this.#yawRad += byRad;
    this.#draw();
  }

  dispose(): void {
    this.#resizes.disconnect();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #draw(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth * clientHeight === 0) return;
    this.#renderer.setSize(clientWidth, clientHeight, false);
    this.#camera.aspect = clientWidth / clientHeight;
    this.#camera.updateProjectionMatrix();
    const figure = this.#figure;
    figure.pose(new Matrix4().makeRotationY(this.#yawRad), STANDING, 0, 0);
    const costume = figure.costume(this.#garments, 0);
    this.#crowd.show([{ figure, costume }], this.#garments.plain);
    this.#renderer.render(this.#scene, this.#camera);
  }
}
