import { once } from "node:events";
import { Worker } from "node:worker_threads";
import * as Effect from "effect/Effect";
import type { Failure } from "../../domain/Failure.ts";
import { scriptBeside } from "../runtime/beside.ts";
import { explain } from "./explain.ts";
import { databaseFile } from "./files.ts";
import type { Job, Outcome, Repair } from "./writerThread.ts";

const THREAD = scriptBeside(import.meta.url, "writerThread");

/** Runs each job as one transaction, and succeeds once it is on the disk. One job at a time. */
export const makeWriter = Effect.fnUntraced(function* (onRepair: (repair: Repair) => void) {
  let thread: Worker | undefined;
  const start = () =>
    new Worker(THREAD, {
      workerData: databaseFile(),
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    }).on("error", () => (thread = undefined));
  thread = start();
  yield* Effect.addFinalizer(() => Effect.promise(async () => thread?.terminate()));

  return (job: Job): Effect.Effect<ReadonlyArray<number>, Failure> =>
    Effect.tryPromise({
      try: async () => {
        (thread ??= start()).postMessage(job);
        const [outcome] = (await once(thread, "message")) as [Outcome];
        if ("error" in outcome) throw explain("write to", outcome.error, outcome.fault);
        if (outcome.repair) onRepair(outcome.repair);
        return outcome.changes;
      },
      catch: (cause) => explain("write to", cause),
    }).pipe(Effect.uninterruptible);
});
