import { once } from "node:events";
import { Worker } from "node:worker_threads";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schedule from "effect/Schedule";
import * as Semaphore from "effect/Semaphore";
import { causeOf } from "../../domain/Failure.ts";
import { Meanings } from "../meanings/Meanings.ts";
import { scriptBeside } from "../runtime/beside.ts";
import { waitForTheCores } from "../runtime/Cores.ts";
import { notify } from "../runtime/Notices.ts";
import { databaseFile } from "../store/files.ts";
import { Archive } from "./Archive.ts";
import type { TalkIndex } from "./talkIndex.ts";

const THREAD = scriptBeside(import.meta.url, "indexThread");
/** The last hour is searched in the mind, so stored talk can wait for its vectors. */
const CATCH_UP_EVERY = "1 minute";
const BATCH = 32;

/** Searches the talk that the store has written, and gives it vectors in the background. */
export const layerArchive = Layer.effect(
  Archive,
  Effect.gen(function* () {
    const { embed } = yield* Meanings;
    const turn = Semaphore.makeUnsafe(1);
    let thread: Worker | undefined;
    const start = () =>
      new Worker(THREAD, {
        workerData: databaseFile(),
        resourceLimits: { maxYoungGenerationSizeMb: 4 },
      }).on("error", () => (thread = undefined));
    yield* Effect.addFinalizer(() => Effect.promise(async () => thread?.terminate()));

    const call = <Method extends keyof TalkIndex>(
      method: Method,
      ...input: Parameters<TalkIndex[Method]>
    ) =>
      Effect.tryPromise({
        try: async () => {
          (thread ??= start()).postMessage([method, ...input]);
          return (await once(thread, "message"))[0] as ReturnType<TalkIndex[Method]>;
        },
        catch: causeOf,
        // A caller may give up, but the thread's answer must not go to the next one.
      }).pipe(Effect.uninterruptible, (work) => turn.withPermit(work));

    const embedSome = Effect.gen(function* () {
      const rows = yield* call("unembedded", BATCH);
      // One at a time, so that a request is never kept waiting for the reader.
      const vectors = yield* Effect.forEach(rows, ({ id, text }) =>
        Effect.map(Effect.andThen(waitForTheCores("search"), embed([text])), (own) =>
          own.map((vector) => [id, vector] as const),
        ),
      );
      if (rows.length > 0) yield* call("addVectors", vectors.flat());
      return vectors.flat().length === BATCH;
    });
    yield* Effect.repeat(embedSome, {
      while: (hasMore) => hasMore,
      schedule: Schedule.spaced(50),
    }).pipe(
      Effect.andThen(call("refresh")),
      Effect.ignore,
      Effect.repeat(Schedule.spaced(CATCH_UP_EVERY)),
      Effect.forkScoped,
    );

    let isFailing = false;
    const report = (cause?: string) => {
      if (isFailing === (cause !== undefined)) return Effect.undefined;
      isFailing = !isFailing;
      const text = cause
        ? `Talk from before the last hour cannot be searched: ${cause}.`
        : "Stored talk can be searched again.";
      return Effect.as(
        notify({ part: "archive", level: cause ? "warning" : "ok", text }),
        undefined,
      );
    };
    return (lookup) =>
      call("search", lookup).pipe(
        Effect.tap(() => report()),
        Effect.catch(report),
      );
  }),
);
