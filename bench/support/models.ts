import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import { tuneV8 } from "../../src/cli/tuneV8.ts";
import { type Frame, HEARING_RATE, type Pcm } from "../../src/domain/media.ts";
import { joinSamples, resample, startResampling } from "../../src/domain/voice/pcm.ts";
import { layerHearing, layerSight, layerThought } from "../../src/layers/backends.ts";
import { Detector } from "../../src/layers/detector/Detector.ts";
import { Embedder } from "../../src/layers/embedder/Embedder.ts";
import { OwnVoice } from "../../src/layers/runtime/OwnVoice.ts";
import { Transcriber } from "../../src/layers/transcriber/Transcriber.ts";
import { layerVoice } from "../../src/layers/voice/chosen.ts";
import { Voice } from "../../src/layers/voice/Voice.ts";

// As the command line has it, for the parts that run the graph in this process.
tuneV8();

export const firstSound = (text: string) =>
  Voice.use((voice) => Stream.runHead(voice.synthesise(text)));

export const wholeSound = (text: string) =>
  Voice.use((voice) => Stream.runCollect(voice.synthesise(text)));

/** The words that Whisper makes out in a voice's pieces. */
export const wordsIn = (pieces: ReadonlyArray<Pcm>) => {
  const whole = {
    rate: pieces[0]!.rate,
    samples: joinSamples(pieces.map(({ samples }) => samples)),
  };
  const [, samples] = resample(startResampling(), whole, HEARING_RATE);
  return Transcriber.use(({ transcribe }) => transcribe({ id: 0, samples }));
};

export const GREY: Frame = {
  t: 0,
  width: 640,
  height: 360,
  rgb: new Uint8Array(640 * 360 * 3).fill(128),
};

/** Every default model, loaded and with one answer behind it. */
export const layerReadyModels = Layer.effectDiscard(
  Effect.all(
    [
      Detector.use(({ detect }) => detect(GREY)),
      Transcriber.use(({ ready }) => ready),
      Embedder.use(({ embed }) => embed(["Ready to listen."])),
      firstSound("Ready."),
    ],
    { concurrency: "unbounded" },
  ),
).pipe(
  Layer.provideMerge(
    Layer.mergeAll(layerSight, layerHearing, layerThought(), layerVoice, OwnVoice.layer),
  ),
);

// As a program, it prints the milliseconds from its own start until they are ready.
if (import.meta.main) {
  const { layer } = await import("@effect/platform-node/NodeServices");
  await Effect.sync(() => console.log(performance.now())).pipe(
    Effect.provide(Layer.provide(layerReadyModels, layer)),
    Effect.runPromise,
  );
}
