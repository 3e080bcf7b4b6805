import { type ChildProcess, fork } from "node:child_process";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import { Failure } from "../../domain/Failure.ts";
import { notify } from "../runtime/Notices.ts";
import { Pace } from "../runtime/Pace.ts";
import { describeExit, lastWords } from "./lastWords.ts";
import type { Answer, ModelApi, Request } from "./modelWorker.ts";
import { watchForStall } from "./stall.ts";

type Worker = { readonly options: unknown; readonly api: ModelApi } | undefined;
type ApiOf<W extends Worker> = NonNullable<W>["api"];

export interface ModelProcess<W extends Worker> {
  /** Waits its turn. A call that meets a crash or a stall is made again on a new process. */
  readonly call: <Method extends keyof ApiOf<W> & string>(
    method: Method,
    input: Parameters<ApiOf<W>[Method]>[0],
  ) => Effect.Effect<Awaited<ReturnType<ApiOf<W>[Method]>>, Failure>;
  /** Waits until the model is loaded. */
  readonly ready: Effect.Effect<void, Failure>;
}

export interface ModelProcessOptions<W extends Worker> {
  /** As users know it: "detector". */
  readonly part: string;
  /** From `scriptBeside`. */
  readonly worker: URL;
  readonly options: NonNullable<W>["options"];
  /** Above 0, the process yields the cores to the others. */
  readonly niceness?: number;
  /** How long a live call may take where the system cannot tell whether it is at work. Each stall doubles it. */
  readonly stallSeconds?: number;
}

const LOAD_MS = 300_000;
const LONGEST_CALL_SECONDS = 120;
const PING_MS = 2000;
/** No worker has this method, so each answers it with nothing. */
const PING = "";
const TRIES = 3;
const LOG_LENGTH = 16_384;
const LAST_WORDS_MS = 1000;

/**
 * glibc would keep a heap for each thread, and in each all that the longest input has ever needed.
 * Giving back smaller blocks too would cost more time, in page faults.
 */
const THRIFT = {
  MALLOC_ARENA_MAX: "1",
  MALLOC_MMAP_THRESHOLD_: "4000000",
  MALLOC_TRIM_THRESHOLD_: "8000000",
};

const spawn = (worker: URL) =>
  Effect.acquireRelease(
    Effect.sync(() =>
      fork(worker, {
        serialization: "advanced",
        stdio: ["ignore", "ignore", "pipe", "ipc"],
        // A small young generation saves tens of megabytes a process, and needs no helper threads.
        execArgv: ["--max-semi-space-size=2", "--single-threaded-gc"],
        env: { ...process.env, ...THRIFT, ORT_DISABLE_TELEMETRY: "1" },
      }).on("error", () => {}),
    ),
    (child) => Effect.suspend(() => (child.kill("SIGKILL") ? exitOf(child) : Effect.void)),
  );

const exitOf = (child: ChildProcess) =>
  Effect.callback<void>((resume) => {
    const done = () => resume(Effect.void);
    if (child.exitCode !== null || child.signalCode !== null) return done();
    child.once("exit", done);
    return Effect.sync(() => void child.off("exit", done));
  });

/** Listens to a child from its start. Gives the effect that says, once it has gone, why it went. */
const witness = (child: ChildProcess): Effect.Effect<string> => {
  let log = "";
  child.stderr?.setEncoding("utf8").on("data", (text) => (log = (log + text).slice(-LOG_LENGTH)));
  // What it wrote before an answer did it no harm.
  child.on("message", () => (log = ""));
  const closed = new Promise((resolve) => child.once("close", resolve));
  return Effect.raceFirst(
    Effect.promise(() => closed),
    pause(LAST_WORDS_MS),
  ).pipe(
    Effect.map(() =>
      [describeExit(child.exitCode, child.signalCode), lastWords(log)].filter(Boolean).join(": "),
    ),
  );
};

/** The child's answer, or nothing if it died or stalled first. A stalled child is killed. */
const ask = (child: ChildProcess, request: Request, watch: (onStall: () => void) => () => void) =>
  Effect.callback<Answer | "died" | "stalled">((resume) => {
    const settle = (outcome: Answer | "died" | "stalled") => {
      stopWatching();
      child.off("message", settle).off("exit", died);
      resume(Effect.succeed(outcome));
    };
    const died = () => settle("died");
    const stopWatching = watch(() => {
      child.off("exit", died).once("exit", () => settle("stalled"));
      child.kill("SIGKILL");
    });
    child.once("message", settle).once("exit", died);
    child.send(request, (error) => error && died());
  });

/** While it loads, a child may lie idle as another process compiles its graph. */
const watchLoading = (onStall: () => void) => {
  const timer = setTimeout(onStall, LOAD_MS).unref();
  return () => clearTimeout(timer);
};

const pause = (milliseconds: number) =>
  Effect.callback<void>((resume) => {
    const timer = setTimeout(() => resume(Effect.void), milliseconds);
    return Effect.sync(() => clearTimeout(timer));
  });

/** Runs a model in a child that is restarted, with back-off, when it dies or stalls. Returns at once. */
export const startModelProcess = Effect.fnUntraced(function* <W extends Worker>({
  part,
  worker,
  options,
  niceness = 0,
  stallSeconds = 3,
}: ModelProcessOptions<W>) {
  const scope = yield* Effect.scope;
  const turn = Semaphore.makeUnsafe(1);
  let loaded = Deferred.makeUnsafe<ChildProcess, Failure>();
  let failures = 0;
  let stalls = 0;

  const life = Effect.gen(function* () {
    const child = yield* spawn(worker);
    const whyGone = witness(child);
    const answer = yield* ask(child, { load: options, niceness }, watchLoading);
    if (typeof answer === "string" || "error" in answer) {
      const cause =
        typeof answer === "string" ? `its process ${answer} (${yield* whyGone})` : answer.error;
      const message = `The ${part} could not load its model: ${cause}`;
      if (failures + 1 >= TRIES) yield* Deferred.fail(loaded, new Failure({ message }));
      return message;
    }
    if (Deferred.isDoneUnsafe(loaded)) loaded = Deferred.makeUnsafe();
    yield* Deferred.succeed(loaded, child);
    if (failures > 0) yield* notify({ part, level: "ok", text: `The ${part} is running again.` });
    yield* exitOf(child);
    loaded = Deferred.makeUnsafe();
    return `The ${part} stopped (${yield* whyGone}) and is being restarted.`;
  });

  yield* Effect.gen(function* () {
    const born = performance.now();
    const text = yield* Effect.scoped(life);
    if (performance.now() - born > 30_000) failures = 0;
    if (failures < TRIES) yield* notify({ part, level: "warning", text });
    yield* pause(Math.min(30_000, 50 * 2 ** failures++));
  }).pipe(Effect.forever, Effect.forkScoped({ startImmediately: true }));

  const current = Effect.suspend(() => Deferred.await(loaded));

  const call = Effect.fnUntraced(function* (method: string, input: unknown) {
    const { live } = yield* Pace;
    for (let tries = 0; tries < TRIES; tries++) {
      const child = yield* current;
      const blindSeconds = live ? stallSeconds * 2 ** stalls : LONGEST_CALL_SECONDS;
      const answer = yield* ask(child, { method, input }, (onStall) =>
        watchForStall(child.pid!, { blindSeconds, workingSeconds: LONGEST_CALL_SECONDS }, onStall),
      );
      if (typeof answer !== "string") {
        if (method !== PING) stalls = 0;
        if ("value" in answer) return answer.value;
        return yield* new Failure({ message: `The ${part} failed: ${answer.error}` });
      }
      if (answer === "stalled") stalls++;
      yield* pause(20);
    }
    return yield* new Failure({ message: `The ${part} stopped ${TRIES} times on the same input.` });
  });

  // A caller may give up, but the child cannot: the call keeps its turn until it is answered.
  const inTurn = (method: string, input: unknown) =>
    Effect.uninterruptibleMask((restore) =>
      Effect.gen(function* () {
        yield* restore(turn.take(1));
        const answered = Deferred.makeUnsafe<unknown, Failure>();
        yield* call(method, input).pipe(
          Effect.onExit((exit) => Effect.andThen(turn.release(1), Deferred.done(answered, exit))),
          Effect.forkIn(scope, { startImmediately: true }),
        );
        return yield* restore(Deferred.await(answered));
      }),
    );

  // A frozen voice should be replaced before it is needed. All are asked at once, to wake Sotto less.
  if ((yield* Pace).live) {
    const untilPing = Effect.suspend(() => pause(PING_MS - (performance.now() % PING_MS)));
    yield* Effect.andThen(untilPing, Effect.ignore(inTurn(PING, undefined))).pipe(
      Effect.forever,
      Effect.forkScoped,
    );
  }

  return { call: inTurn, ready: Effect.asVoid(current) } as ModelProcess<W>;
});
