import * as Cache from "effect/Cache";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Layer from "effect/Layer";
import { similarityThrough } from "../../domain/vector.ts";
import { fetchModel, type Model } from "../models/modelFiles.ts";
import { startModelProcess } from "../models/modelProcess.ts";
import { scriptBeside } from "../runtime/beside.ts";
import { Embedder } from "./Embedder.ts";
import type { MiniLmWorker } from "./miniLmWorker.ts";
import { remembered } from "./remembered.ts";
import * as Context from "effect/Context";
import type { Failure } from "../../domain/Failure.ts";
import { Reader } from "../reader/Reader.ts";
import { Meanings } from "../meanings/Meanings.ts";
import { makeMeanings } from "../meanings/miniLm.ts";

export const MINI_LM: Model = {
  repo: "Xenova/all-MiniLM-L6-v2",
  files: [
    {
      path: "onnx/model_quantized.onnx",
      sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
      bytes: 22_972_370,
    },
    {
      path: "tokenizer.json",
      sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
      bytes: 711_661,
    },
    {
      path: "tokenizer_config.json",
      sha256: "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
      bytes: 366,
    },
  ],
};

/**
 * MiniLM gives unrelated things cosines of up to about 0.28 (a question about eggs and a laid
 * table: 0.2), which must stay under the 0.5 that binds them into one episode.
 */
const similarity = similarityThrough([
  [0, 0.47],
  [0.28, 0.5],
  [0.5, 0.75],
]);

const SCORES_KEPT = 128;

/** One process serves the embedder, the reader and the search of memory. `part` is what notices call it. */
export const startMiniLm = Effect.fnUntraced(function* (part: string) {
  const model = yield* startModelProcess<MiniLmWorker>({
    part,
    worker: scriptBeside(import.meta.url, "miniLmWorker"),
    options: { folder: yield* fetchModel(MINI_LM) },
  });
  const embed = remembered((texts) => model.call("embed", texts));
  // Words are read at a pause and again by the mind, or ahead of it in a replay.
  const scores = yield* Cache.makeWith(
    (words: ReadonlyArray<string>) => model.call("score", words),
    { capacity: SCORES_KEPT, timeToLive: (exit) => (Exit.isSuccess(exit) ? "Infinity" : 0) },
  );
  return {
    embedder: Embedder.of({ embed, similarity }),
    meanings: yield* makeMeanings(embed, (input) => model.call("rerank", input)),
    reader: Reader.of({ score: (words) => Cache.get(scores, words) }),
  };
});

export const layerMiniLm: Layer.Layer<Embedder, Failure> = Layer.effectContext(
  Effect.map(startMiniLm("embedder"), ({ embedder, reader, meanings }) =>
    Context.make(Embedder, embedder).pipe(
      Context.add(Reader, reader),
      Context.add(Meanings, meanings),
    ),
  ),
);

/** Beside another embedder, MiniLM still reads requests and searches memory. */
export const layerMiniLmBeside = Layer.effectContext(
  Effect.map(startMiniLm("reader"), ({ reader, meanings }) =>
    Context.add(Context.make(Reader, reader), Meanings, meanings),
  ),
);
