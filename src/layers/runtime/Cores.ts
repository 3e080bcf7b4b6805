// On few cores, two models at once take twice as long as one after the other, so they take turns.
// This goes by real time, as the models do, and changes no result.
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";

/** The first goes first. */
const RANKS = ["speech", "look", "search"] as const;
export type Rank = (typeof RANKS)[number];

/** Work that takes longer is loading or stuck, and the rest must carry on. */
const LONGEST_TURN_MS = 500;
/** A reply waits for one look at most, and constant talk leaves nobody blind. */
const PATIENCE_MS = { speech: 150, look: 500, search: 1000 };
/** Speech keeps the cores this much longer, as its next step follows at once: words, then a voice. */
const SPEECH_LINGERS_MS = 25;
const CHECK_MS = 4;

interface Claim {
  readonly rank: Rank;
  /** Until when it keeps others out. One that is still waiting has none. */
  until?: number;
}

/** The claims on the cores, or nothing where there are enough for all. */
export const Cores = Context.Reference<Set<Claim> | undefined>("sotto/Cores", {
  defaultValue: () => (availableParallelism() < 4 ? new Set() : undefined),
});

const mustWait = (claims: Set<Claim>, own: Rank) => {
  for (const claim of claims) if (claim.until! <= performance.now()) claims.delete(claim);
  return [...claims].some(({ rank, until }) =>
    until ? rank !== own : RANKS.indexOf(rank) < RANKS.indexOf(own),
  );
};

const turnOf = Effect.fnUntraced(function* (claims: Set<Claim>, rank: Rank, patienceMs: number) {
  const end = performance.now() + patienceMs;
  while (mustWait(claims, rank) && performance.now() < end)
    yield* Effect.promise(() => sleep(CHECK_MS));
});

/** Runs a model's work in its turn. */
export const onTheCores =
  (rank: Rank, patienceMs = PATIENCE_MS[rank]) =>
  <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Cores.use((claims) => {
      if (!claims) return work;
      const claim: Claim = { rank };
      const keepFor = (ms: number) => Effect.sync(() => (claim.until = performance.now() + ms));
      return Effect.sync(() => claims.add(claim)).pipe(
        Effect.andThen(turnOf(claims, rank, patienceMs)),
        Effect.andThen(keepFor(LONGEST_TURN_MS)),
        Effect.andThen(work),
        Effect.ensuring(keepFor(rank === "speech" ? SPEECH_LINGERS_MS : 0)),
      );
    });

/** Waits until work of this rank could begin. */
export const waitForTheCores = (rank: Rank): Effect.Effect<void> => onTheCores(rank)(Effect.void);
