import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Settings } from "../../domain/settings/Settings.ts";
import { fetchModel, type Model } from "../models/modelFiles.ts";
import { startModelProcess } from "../models/modelProcess.ts";
import { scriptBeside } from "../runtime/beside.ts";
import { onTheCores } from "../runtime/Cores.ts";
import { Transcriber } from "./Transcriber.ts";
import type { WhisperWorker } from "./whisper/worker.ts";

const vocabulary = {
  path: "vocab.json",
  sha256: "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
  bytes: 835_550,
};

export const WHISPER = {
  base: {
    repo: "openai/whisper-base",
    files: [
      {
        path: "model.safetensors",
        sha256: "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
        bytes: 290_403_936,
      },
      {
        path: "generation_config.json",
        sha256: "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4",
        bytes: 3807,
      },
      vocabulary,
    ],
  },
  small: {
    repo: "openai/whisper-small",
    files: [
      {
        path: "model.safetensors",
        sha256: "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
        bytes: 966_995_080,
      },
      {
        path: "generation_config.json",
        sha256: "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53",
        bytes: 3868,
      },
      vocabulary,
    ],
  },
} satisfies Record<string, Model>;

const STALL_SECONDS = { base: 8, small: 20 };

const makeWhisper = Effect.gen(function* () {
  const { model } = (yield* Settings).hearing;
  const { call, ready } = yield* startModelProcess<WhisperWorker>({
    part: "transcriber",
    worker: scriptBeside(import.meta.url, "whisper/worker"),
    options: { folder: yield* fetchModel(WHISPER[model]) },
    stallSeconds: STALL_SECONDS[model],
  });
  return Transcriber.of({
    transcribe: ({ samples }) => onTheCores("speech")(call("transcribe", samples)),
    ready,
  });
});

/** Whisper in int8, in a child process that loads in the background. */
export const layerWhisper = Layer.effect(Transcriber, makeWhisper);
