import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";

// Two models at once are slower than one after the other, so work that can wait does.

/** One that takes longer is stuck, or far away, and the others must carry on. */
const LONGEST_WAIT_MS = { speech: 400, look: 150 };

type Taker = keyof typeof LONGEST_WAIT_MS;

/** Each is closed while that work has the cores. */
const Cores = Context.Reference<Record<Taker, Latch.Latch>>("sotto/Cores", {
  defaultValue: () => ({ speech: Latch.makeUnsafe(true), look: Latch.makeUnsafe(true) }),
});

export const takingTheCores =
  (taker: Taker) =>
  <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Cores.use(({ [taker]: latch }) =>
      Effect.ensuring(Effect.andThen(latch.close, work), latch.open),
    );

export const waitFor = (taker: Taker): Effect.Effect<void> =>
  Cores.use(({ [taker]: latch }) =>
    latch.isOpen()
      ? Effect.void
      : Effect.asVoid(Effect.timeoutOption(latch.await, LONGEST_WAIT_MS[taker])),
  );

/** For work that nobody is waiting for. */
export const waitForTheCores: Effect.Effect<void> = Effect.andThen(
  waitFor("speech"),
  waitFor("look"),
);
