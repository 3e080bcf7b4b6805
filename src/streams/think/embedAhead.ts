import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import { utteranceOf } from "../../domain/language/utterance.ts";
import type { Percept } from "../../domain/percepts.ts";
import { Embedder } from "../../layers/embedder/Embedder.ts";
import { Reader } from "../../layers/reader/Reader.ts";

/** Small, since the graph's own requests wait behind a batch. */
const BATCH = 6;
const BATCHES_AHEAD = 16;

const textsOf = (percept: Percept): ReadonlyArray<string> => {
  if (percept.type === "seen") return percept.attended ?? percept.labels;
  return percept.type === "heard" || percept.type === "told" ? [percept.text] : [];
};

const warm = Effect.fnUntraced(function* (batch: ReadonlyArray<Percept>) {
  yield* (yield* Embedder).embed(batch.flatMap(textsOf));
  const reader = Option.getOrUndefined(yield* Effect.serviceOption(Reader));
  for (const percept of batch)
    if (reader && percept.type === "heard")
      yield* Effect.forEach(utteranceOf(percept.text).passages, (words) => reader.score(words));
});

/** Warms the models' caches with what a log is about to say, while the graph works on the rest. */
export const embedAhead = <E, R>(percepts: Stream.Stream<Percept, E, R>) =>
  percepts.pipe(
    Stream.rechunk(BATCH),
    Stream.mapArrayEffect((batch) => Effect.as(Effect.ignore(warm(batch)), batch)),
    Stream.bufferArray({ capacity: BATCHES_AHEAD }),
  );
