import * as Effect from "effect/Effect";
import * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import type { Failure } from "../../domain/Failure.ts";
import { FRAME, Framer, type SoundFrame } from "../../domain/hearing/frames.ts";
import { type Segment, Segmenter } from "../../domain/hearing/Segmenter.ts";
import type { Sound } from "../../domain/media.ts";
import { Settings } from "../../domain/settings/Settings.ts";
import { Pace } from "../../layers/runtime/Pace.ts";
import { timed } from "../../layers/runtime/Timings.ts";
import { type ScoreFrames, VoiceDetector } from "../../layers/voice-detector/VoiceDetector.ts";

/** Live, a source that gives nothing from one check to the next has stalled. */
const STALL_CHECK = "1 second";

/**
 * Finds voices and cuts them into utterances. Every start gets its stop, also when the sound ends,
 * skips or stalls in mid-word, and the result does not depend on how the sound was chunked.
 */
export const segment = <E, R>(
  sound: Stream.Stream<Sound, E, R>,
): Stream.Stream<Segment, E | Failure, R | VoiceDetector> =>
  Stream.unwrap(
    Effect.gen(function* () {
      const scope = yield* Effect.scope;
      const detector = yield* VoiceDetector;
      const framer = new Framer(FRAME);
      const segmenter = new Segmenter((yield* Settings).hearing);
      const listeners: Array<ScoreFrames> = [];
      let flowing = false;

      const examine = Effect.fnUntraced(function* (frames: ReadonlyArray<SoundFrame>) {
        const scores = frames.map((): Array<number> => []);
        const width = Math.max(0, ...new Set(frames.map(({ channels }) => channels.length)));
        for (let channel = 0; channel < width; channel++) {
          const listener = (listeners[channel] ??= yield* Scope.provide(detector.listen, scope));
          const found = yield* listener(
            frames.map(({ channels }) => channels[channel] ?? new Float32Array(FRAME)),
          );
          for (const [index, score] of found.entries()) scores[index]!.push(score);
        }
        return frames.flatMap((frame, index) => segmenter.push(frame, scores[index]!));
      }, timed("segment"));

      const flush = Effect.suspend(() => examine(framer.flush())).pipe(
        Effect.map((events) => [...events, ...segmenter.flush()]),
      );

      const step = (
        inputs: ReadonlyArray<Sound | void>,
      ): Effect.Effect<ReadonlyArray<Segment>, Failure> => {
        const stalled = !flowing;
        flowing = inputs.some(Boolean);
        if (flowing) return examine(inputs.flatMap((input) => (input ? framer.push(input) : [])));
        return stalled ? flush : Effect.succeed([]);
      };

      const inputs: Stream.Stream<Sound | void, E, R> = (yield* Pace).live
        ? Stream.merge(sound, Stream.tick(STALL_CHECK), { haltStrategy: "left" })
        : sound;
      return inputs.pipe(
        Stream.chunks,
        Stream.mapEffect(step),
        Stream.flattenIterable,
        Stream.concat(Stream.fromIterableEffect(flush)),
      );
    }),
  );
