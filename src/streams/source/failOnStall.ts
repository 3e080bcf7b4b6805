import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { Failure } from "../../domain/Failure.ts";

const STEP_SECONDS = 0.5;

/**
 * Fails once the stream has kept its reader waiting for `patience()` seconds. The wait is counted
 * in small steps, so that a slow reader or a pause of our own is never blamed on the source.
 */
export const failOnStall =
  (patience: () => number, onStall: () => void) =>
  <A, E, R>(items: Stream.Stream<A, E, R>): Stream.Stream<A, E | Failure, R> =>
    Stream.suspend(() => {
      /** Undefined while the reader is busy. */
      let waited: number | undefined;
      const watch = Effect.gen(function* () {
        while (waited === undefined || waited < patience()) {
          yield* Effect.sleep(STEP_SECONDS * 1000);
          if (waited !== undefined) waited += STEP_SECONDS;
        }
        onStall();
        return yield* new Failure({ message: `it sent nothing for ${Math.round(waited)} s` });
      });
      const timedPulls = Stream.transformPull(items, (pull) =>
        Effect.succeed(
          Effect.suspend(() => {
            waited = 0;
            return Effect.ensuring(
              pull,
              Effect.sync(() => (waited = undefined)),
            );
          }),
        ),
      );
      return Stream.interruptWhen(timedPulls, watch);
    });
