import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import { Failure } from "../../domain/Failure.ts";
import type { Sound } from "../../domain/media.ts";

/** A microphone that gives only zeros for this long is muted or dead... */
const ZEROS_SECONDS = 2;
/** ...unless it has come back from zeros by itself before, as one with a noise gate does. */
const GATED_ZEROS_SECONDS = 60;

const isZeros = (sound: Sound) =>
  sound.channels.every((samples) => samples.every((sample) => sample === 0));

/**
 * Tells a dead connection from a quiet microphone by listening briefly on a second one. The first
 * stays open meanwhile, so a microphone that is merely quiet never loses the start of a word.
 */
export const makeZerosWatch = (options: {
  readonly now: Effect.Effect<number>;
  readonly second: Stream.Stream<Sound, Failure>;
  readonly onSilence: Effect.Effect<void>;
}) => {
  let limit = ZEROS_SECONDS;
  let spell: { readonly since: number; nextTrial: number } | undefined;
  const zerosCame = Latch.makeUnsafe();

  const secondHears = options.second.pipe(
    Stream.takeWhile((sound) => sound.t < 1),
    Stream.filter((sound) => !isZeros(sound)),
    Stream.runHead,
    Effect.timeout("4 seconds"),
    Effect.match({ onSuccess: Option.isSome, onFailure: () => false }),
  );

  return {
    /** Takes note of a chunk, and says whether the microphone counts as working. */
    hear: (sound: Sound, time: number): boolean => {
      if (isZeros(sound)) {
        spell ??= { since: time, nextTrial: time + limit };
        zerosCame.openUnsafe();
      } else {
        zerosCame.closeUnsafe();
        if (spell && time - spell.since >= limit) limit = GATED_ZEROS_SECONDS;
        spell = undefined;
      }
      return !spell || time - spell.since < limit;
    },
    /** Runs beside one connection, and fails when that is dead. */
    watch: Effect.gen(function* () {
      while (true) {
        yield* zerosCame.await;
        yield* Effect.sleep("250 millis");
        const [watched, time] = [spell, yield* options.now];
        if (!watched || time < watched.nextTrial) continue;
        yield* options.onSilence;
        watched.nextTrial = time + Math.min(time - watched.since, GATED_ZEROS_SECONDS);
        if (!(yield* secondHears)) continue;
        // Speech that has just begun reaches both connections at about the same time.
        yield* Effect.sleep("500 millis");
        if (spell === watched) return yield* new Failure({ message: "it gave only zeros" });
      }
    }).pipe(Effect.ensuring(Effect.sync(() => (spell = undefined)))),
  };
};
