import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";
import type * as Cause from "effect/Cause";
import type { Failure } from "../../domain/Failure.ts";
import type { Detection } from "../../domain/media.ts";
import { Settings } from "../../domain/settings/Settings.ts";
import type { Sifted } from "../../domain/sight/filter.ts";
import {
  due,
  emptySchedule,
  failed,
  type Look,
  looked,
  offer,
} from "../../domain/sight/schedule.ts";
import { Detector } from "../../layers/detector/Detector.ts";
import { waitForTheCores } from "../../layers/runtime/Cores.ts";
import { notify } from "../../layers/runtime/Notices.ts";
import { type LivePace, Pace } from "../../layers/runtime/Pace.ts";
import { timed } from "../../layers/runtime/Timings.ts";

const part = "detector";

const SOON_SECONDS = 0.1;

const lookOf = (of: Sifted, detections: ReadonlyArray<Detection>): Look => ({
  type: "look",
  t: of.at,
  of,
  detections,
});

const makeLooker = Effect.gen(function* () {
  const detector = yield* Detector;
  const { looksPerSecond } = (yield* Settings).sight;
  // Live, the frame before the newest is already a fifth of a second old.
  const prefer = (yield* Pace).live ? "newest" : "sharpest";
  let schedule = emptySchedule;
  return {
    offer: (sifted: Sifted) => {
      schedule = offer(schedule, sifted, looksPerSecond);
    },
    /** Looks, if a look is due at this frame. */
    look: Effect.fnUntraced(function* (sifted: Sifted) {
      const [next, chosen] = due(schedule, sifted, looksPerSecond, prefer);
      schedule = next;
      if (chosen?.type !== "sifted") return chosen ? [chosen] : [];
      const detections = yield* detector.detect(chosen.frame).pipe(
        timed("detect"),
        Effect.tapError(() => Effect.sync(() => (schedule = failed(schedule)))),
      );
      const look = lookOf(chosen, detections);
      schedule = looked(schedule, look);
      return [look];
    }),
  };
});

type Looker = Effect.Success<typeof makeLooker>;

const inStep = <E, R>(frames: Stream.Stream<Sifted, E, R>, looker: Looker) =>
  frames.pipe(
    Stream.mapEffect((sifted) => {
      looker.offer(sifted);
      return Effect.map(looker.look(sifted), (looks) => [...looks, sifted]);
    }),
    Stream.flattenIterable,
  );

const alongside = Effect.fnUntraced(function* <E, R>(
  frames: Stream.Stream<Sifted, E, R>,
  looker: Looker,
  pace: LivePace,
) {
  const period = 1 / (yield* Settings).sight.framesPerSecond;
  const newest = yield* Queue.sliding<Sifted, Cause.Done>(1);
  let cameAt = 0;
  let failing = false;
  const report = (failure?: Failure) => {
    if (failing === (failure !== undefined)) return Effect.void;
    failing = !failing;
    return failure
      ? notify({
          part,
          level: "warning",
          text: `${failure.message} Sotto sees nothing until it works again.`,
        })
      : notify({ part, level: "ok", text: "The detector works again." });
  };
  const passing = frames.pipe(
    Stream.tap((sifted) => {
      looker.offer(sifted);
      return Effect.flatMap(pace.elapsed, (now) => {
        cameAt = now;
        return Queue.offer(newest, sifted);
      });
    }),
    Stream.onEnd(Queue.end(newest)),
  );
  // The frame is chosen after any wait, and one that is about to come is better than one gone stale.
  const freshest = (taken: Sifted) =>
    Effect.map(
      Effect.andThen(waitForTheCores("look"), Queue.poll(newest)),
      Option.getOrElse(() => taken),
    );
  const next = Effect.gen(function* () {
    const sifted = yield* freshest(yield* Queue.take(newest));
    const age = (yield* pace.elapsed) - cameAt;
    if (age < period / 2 || age < period - SOON_SECONDS) return sifted;
    const fresher = Effect.timeoutOption(Effect.option(Queue.take(newest)), SOON_SECONDS * 1500);
    return yield* freshest(Option.getOrElse(Option.flatten(yield* fresher), () => sifted));
  });
  const looks = Stream.fromEffectRepeat(next).pipe(
    Stream.mapEffect((sifted) =>
      looker.look(sifted).pipe(
        Effect.tap((found) => (found.length > 0 ? report() : Effect.void)),
        // An empty look lets the view fade, so that nothing is acted on that can no longer be seen.
        Effect.catch((failure) => Effect.as(report(failure), [lookOf(sifted, [])])),
      ),
    ),
    Stream.flattenIterable,
  );
  return Stream.merge(passing, looks);
});

/**
 * Passes every frame on, and adds a look at those that are worth one. A replay waits for each
 * look. Live, frames never wait: a slow detector looks less often, and a failing one is a notice.
 */
export const detect = <E, R>(
  frames: Stream.Stream<Sifted, E, R>,
): Stream.Stream<Sifted | Look, E | Failure, R | Detector> =>
  Stream.unwrap(
    Effect.gen(function* () {
      const looker = yield* makeLooker;
      const pace = yield* Pace;
      return pace.live ? yield* alongside(frames, looker, pace) : inStep(frames, looker);
    }),
  );
