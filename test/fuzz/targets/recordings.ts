// A recording is refused with a message, or plays to its end and leaves a sound world.
import { installedBundle } from "../../../host/disk/installed-bundle.ts";
import { divergenceLines } from "../../../host/runtime/recording/divergence.ts";
import { inputShape } from "../../../host/runtime/recording/input-shape.ts";
import { deflated, inflated, KeyframePacker } from "../../../host/runtime/recording/keyframes.ts";
import { Playback } from "../../../host/runtime/recording/playback.ts";
import { loadRecordedMods } from "../../../host/runtime/recording/provenance.ts";
import { Recording } from "../../../host/runtime/recording/recording.ts";
import { RECORDING } from "../../../host/runtime/recording/recording-file.ts";
import { packStored, unpackStored } from "../../../host/runtime/stored/container.ts";
import {
  decodeData,
  encodeData,
  readingSection,
} from "../../../host/runtime/stored/section-data.ts";
import { World } from "../../../host/runtime/world.ts";
import type { Dice } from "../dice.ts";
import { mutateBytes } from "../mutate/bytes.ts";
import { mutateData } from "../mutate/data.ts";
import {
  mutateContainer,
  mutateEncoded,
  mutateJson,
  mutateSave,
  unlessRefused,
} from "../mutate/sections.ts";
import type { Trial } from "../trial.ts";
import { fair } from "../world/fair.ts";
import { INPUTS } from "../world/inputs.ts";
import { recordFair } from "../world/record-fair.ts";
import { assertSound, withWorlds } from "../world/soundness.ts";

const FILE = await recordFair();
const RECORDED = new Recording(FILE, "fair.myrec");
const SECTIONS = unpackStored(RECORDING, FILE, "fair.myrec");
const decode = (bytes: Uint8Array) => decodeData(bytes, { file: "", section: "" });

/** A recording that is being changed at one segment, whose ticks are the ones to be played. */
class Draft {
  readonly index: number;
  readonly sections = new Map(SECTIONS);
  readonly streams;
  /** The one that the segment's ticks start from, if it has been changed. */
  keyframe;
  /** Made once the fields above have been written. Nothing can follow it, as it may spoil them. */
  lastEdit: (() => void) | undefined;
  hasOtherMods = false;

  constructor(index: number) {
    this.index = index;
    this.streams = RECORDED.streamsTo(index);
  }

  editSegment(index: number, edit): void {
    const segment = decode(this.sections.get(`segment/${index}`));
    edit(segment);
    this.sections.set(`segment/${index}`, encodeData(segment));
  }

  pack(): Uint8Array {
    const rewrite = (index: number, fields) =>
      this.editSegment(index, (segment) => Object.assign(segment, fields));
    const whole = (keyframe) => ({ keyframe: new KeyframePacker().pack(keyframe) });
    rewrite(this.index, { streams: deflated(encodeData(this.streams)) });
    if (this.keyframe) {
      rewrite(this.index - 1, whole(this.keyframe));
      rewrite(this.index, whole(RECORDED.keyframeAt(this.index)));
    }
    this.lastEdit?.();
    return packStored(RECORDING, this.sections);
  }
}

function changeInput({ streams, index }: Draft, dice: Dice, trial: Trial): void {
  const { tick } = RECORDED.keyframes[index - 1];
  const input = structuredClone(dice.pick(INPUTS));
  // As if for another player or kernel, or with another value.
  const changes = dice.list(dice.below(3), () => mutateData(input, dice));
  trial.note("Added", input, ...changes.map(([path]) => path));
  trial.reach("input added");
  // One that is refused would hide all the rest.
  const place = { file: "", section: "input" };
  if (!unlessRefused(trial, () => readingSection(place, () => inputShape(input)))) return;
  trial.reach("input read");
  streams.inputs.push([tick + dice.below(streams.checksums.length), input]);
  streams.inputs.sort(([a], [b]) => a - b);
}

function changeKeyframe(draft: Draft, dice: Dice, trial: Trial): void {
  draft.keyframe ??= RECORDED.keyframeAt(draft.index - 1);
  mutateSave(draft.keyframe, dice, trial);
}

function changeDiff(draft: Draft, dice: Dice, trial: Trial): void {
  draft.editSegment(draft.index, ({ keyframe }) => {
    const [name, section] = dice.pick([...keyframe]);
    trial.note("In the diff of", name);
    Object.assign(section, deflated(mutateBytes(inflated(section), dice)));
  });
}

function changeSection(draft: Draft, dice: Dice, trial: Trial): void {
  const name = dice.pick(["head", "world", "lock", "package/critic", `segment/${draft.index}`]);
  const isJson = name === "world" || name === "lock";
  const mutate = name.startsWith("package/") ? mutateBytes : isJson ? mutateJson : mutateEncoded;
  trial.note("In", name);
  draft.hasOtherMods = !name.startsWith("segment/");
  draft.sections.set(name, mutate(draft.sections.get(name), dice, trial));
}

function draftFile(trial: Trial, draft: Draft): Uint8Array {
  const { dice } = trial;
  if (dice.oneIn(40)) return mutateContainer(FILE, dice, trial);
  if (dice.oneIn(2)) {
    for (const step of trial.steps(30)) changeInput(draft, step, trial);
    return draft.pack();
  }
  const edit = dice.pick([changeKeyframe, changeSection, changeSection, changeDiff, changeStreams]);
  if (edit === changeKeyframe) for (const step of trial.steps(2)) edit(draft, step, trial);
  else draft.lastEdit = () => edit(draft, dice, trial);
  return draft.pack();
}

function changeStreams(draft: Draft, dice: Dice, trial: Trial): void {
  draft.editSegment(draft.index, (segment) => {
    segment.streams = deflated(mutateEncoded(inflated(segment.streams), dice, trial));
  });
}

function play(trial: Trial, file: Uint8Array, { index, hasOtherMods }: Draft): void {
  const recording = unlessRefused(trial, () => new Recording(file, "case.myrec"));
  if (!recording) return;
  trial.reach("unpacked");
  const { tick: start } = RECORDED.keyframes[index - 1];
  const playback = unlessRefused(trial, () => {
    const { modSet } = hasOtherMods ? loadRecordedMods(recording, installedBundle()).loaded : fair;
    return new Playback(recording, modSet, {}, Math.max(start, recording.startTick));
  });
  if (!playback) return;
  trial.reach("opened");
  try {
    const end = Math.min(RECORDED.keyframes[index].tick, recording.endTick);
    const seek = (tick: number) => unlessRefused(trial, () => playback.seek(tick) ?? true);
    if (!seek(end - 1)) return;
    trial.reach("played");
    // At the keyframe, a world that has diverged is replaced, so it is checked just before.
    const { world } = playback;
    withWorlds((keep) => {
      assertSound(keep(World.restore(world.modSet, world.snapshot(), { clock: false })));
    });
    if (!unlessRefused(trial, () => playback.step() ?? true)) return;
    if (playback.divergence) divergenceLines(playback.divergence, 100);
    trial.reach(playback.divergence ? "diverged, and said how" : "played as recorded");
  } finally {
    playback.world.release();
  }
}

function run(trial: Trial): void {
  const draft = new Draft(1 + trial.dice.below(RECORDED.keyframes.length - 1));
  trial.note("Segment", draft.index);
  const file = draftFile(trial, draft);
  trial.keep("case.myrec", () => file);
  play(trial, file, draft);
}

export default {
  run,
  stages: [
    "input added",
    "input read",
    "unpacked",
    "opened",
    "played",
    "diverged, and said how",
    "played as recorded",
  ],
};
