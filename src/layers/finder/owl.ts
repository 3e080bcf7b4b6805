import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Scope from "effect/Scope";
import type { Failure } from "../../domain/Failure.ts";
import { SIGHT_NICENESS } from "../detector/Detector.ts";
import { fetchModel, isCached } from "../models/modelFiles.ts";
import { startModelProcess } from "../models/modelProcess.ts";
import { scriptBeside } from "../runtime/beside.ts";
import { onTheCores } from "../runtime/Cores.ts";
import type { Finder } from "./Finder.ts";
import { OWL_MODEL } from "./owl/model.ts";
import type { worker } from "./owl/worker.ts";

/**
 * OWL-ViT in int8, whose process starts with the first call. With `waits` that call also waits for
 * the download. Otherwise `prepare` starts one in the background, and it is not ready until that ends.
 */
export const makeOwlFinder = Effect.fnUntraced(function* ({ waits }: { readonly waits: boolean }) {
  const scope = yield* Effect.scope;
  const context = yield* Effect.context();
  let [isOnDisk, isFailing] = [yield* isCached(OWL_MODEL), false];

  /** A caller may be interrupted, and the work that others wait for must go on. */
  const once = <A>(work: Effect.Effect<A, Failure, Scope.Scope>) =>
    Effect.cached(
      work.pipe(
        Scope.provide(scope),
        Effect.provideContext(context),
        Effect.forkIn(scope),
        Effect.uninterruptible,
      ),
    );
  const download = yield* once(
    fetchModel(OWL_MODEL, { background: !waits }).pipe(
      Effect.tap(() => Effect.sync(() => (isOnDisk = true))),
    ),
  );
  const start = yield* once(
    Effect.flatMap(Effect.flatMap(download, Fiber.join), (folder) =>
      startModelProcess<typeof worker>({
        part: "finder",
        worker: scriptBeside(import.meta.url, "owl/worker"),
        options: { folder },
        // It gives way to the detector too, which the rest of sight waits for.
        niceness: 2 * SIGHT_NICENESS,
        stallSeconds: 10,
      }),
    ),
  );
  const model = Effect.flatMap(start, Fiber.join);
  const heeded = <A>(call: Effect.Effect<A, Failure>) =>
    call.pipe(
      Effect.tap(() => Effect.sync(() => (isFailing = false))),
      Effect.tapError(() => Effect.sync(() => (isFailing = true))),
    );

  return {
    isReady: () => waits || isOnDisk,
    works: () => !isFailing,
    prepare: waits ? Effect.void : Effect.asVoid(download),
    search: (query) =>
      heeded(Effect.flatMap(model, ({ call }) => onTheCores("search")(call("search", query)))),
    study: (showing) => heeded(Effect.flatMap(model, ({ call }) => call("study", showing))),
  } satisfies Finder & { readonly works: () => boolean };
});
