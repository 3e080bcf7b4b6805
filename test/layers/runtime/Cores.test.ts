import { expect, it } from "@effect/vitest";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Latch from "effect/Latch";
import { Cores, onTheCores } from "../../../src/layers/runtime/Cores.ts";

const start = (rank, work) => Effect.forkChild(onTheCores(rank)(work), { startImmediately: true });

it.live("gives the cores to speech, then to a look, then to a search", () =>
  Effect.gen(function* () {
    const [order, done] = [[], Latch.makeUnsafe()];
    yield* start("speech", done.await);
    const waiting = yield* Effect.forEach(["search", "look", "speech"], (rank) =>
      start(
        rank,
        Effect.sync(() => order.push(rank)),
      ),
    );
    expect(order).toEqual(["speech"]);
    yield* done.open;
    yield* Fiber.joinAll(waiting);
    expect(order).toEqual(["speech", "look", "search"]);
  }).pipe(Effect.provideService(Cores, new Set())),
);

it.live.each(["speech", "look", "search"])("carries on beside %s that is stuck", (stuck) =>
  Effect.gen(function* () {
    yield* start(stuck, Effect.never);
    for (const rank of ["speech", "look", "search"])
      expect(yield* onTheCores(rank)(Effect.succeed(rank))).toBe(rank);
  }).pipe(Effect.provideService(Cores, new Set())),
);
