import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import { Settings } from "../../domain/settings/Settings.ts";
import { startModelProcess } from "../models/modelProcess.ts";
import { scriptBeside } from "../runtime/beside.ts";
import { onTheCores } from "../runtime/Cores.ts";
import { makeVoice, type Synthesise } from "./makeVoice.ts";
import { voiceFile } from "./piper/voiceFile.ts";
import type { PiperWorker } from "./piper/worker.ts";
import { Voice } from "./Voice.ts";

/** Starts the Piper voice that the settings name. It loads in the background. */
export const startPiper = Effect.gen(function* () {
  const { name, speed } = (yield* Settings).voice;
  const piper = yield* startModelProcess<PiperWorker>({
    part: "voice",
    worker: scriptBeside(import.meta.url, "piper/worker"),
    options: { file: yield* voiceFile(name), speed },
  });

  const sentence = (phonemes: string) =>
    Stream.paginate(0, (start) =>
      Effect.map(
        // Once a sentence has begun, a wait would be heard.
        onTheCores("speech", start > 0 ? 0 : undefined)(piper.call("piece", { phonemes, start })),
        ({ pcm, next }) => [[pcm], Option.fromUndefinedOr(next)] as const,
      ),
    );
  const synthesise: Synthesise = (text) =>
    Stream.flatMap(Stream.fromIterableEffect(piper.call("sentences", text)), sentence);
  return synthesise;
});

export const layerPiper = Layer.effect(Voice, Effect.flatMap(startPiper, makeVoice));
