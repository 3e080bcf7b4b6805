import { type ChildProcess, type IOType, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import { type Read, reader } from "./reader.ts";

export interface Ending {
  /** Null when a signal ended it. */
  readonly code: number | null;
  readonly signal: string | null;
  /** The end of what it wrote to stderr. It may quote the arguments, URLs among them. */
  readonly log: string;
}

export interface Child {
  /** Writing to a child that has gone does nothing: `ended` tells. */
  readonly stdin: Writable;
  /** Reads stdout. The child waits while nobody does. */
  readonly read: Read;
  /** Reads the second output, which is `pipe:3` to ffmpeg. */
  readonly readSecond: Read;
  /** Waits until it has exited. A program that could not be started ends with a non-zero code. */
  readonly ended: Effect.Effect<Ending>;
  /** Lets it go on, if a signal has stopped it. */
  readonly resume: Effect.Effect<void>;
}

const LOG_CHARACTERS = 32_768;
const STDIO: IOType[] = ["pipe", "pipe", "pipe", "pipe"];
const windows = process.platform === "win32";

/** The guard reads a process id, and kills that process when its input closes: when we die. */
const GUARD = "read pid && { read _; kill -9 $pid; }";
/** The child names itself before it becomes the program, so it is never unguarded. */
const GUARDED = 'echo $$ >&4 && exec "$@" 4>&-';

const ignore = () => {};

/** The program's process, then any that serve it. */
const launch = (
  program: string,
  args: ReadonlyArray<string>,
  env: NodeJS.ProcessEnv,
): [ChildProcess, ...ChildProcess[]] => {
  // On Windows, Node's children are in a job object that dies with it.
  if (windows) return [spawn(program, args, { stdio: STDIO, env, windowsHide: true })];
  // Detached, so that Ctrl-C reaches us alone and is never taken for a source's crash.
  const guard = spawn("/bin/sh", ["-c", GUARD], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  const child = spawn("/bin/sh", ["-c", GUARDED, "sotto", program, ...args], {
    stdio: [...STDIO, guard.stdin],
    env,
    detached: true,
  });
  guard.once("exit", () => child.kill("SIGKILL"));
  child.once("exit", () => guard.kill("SIGKILL"));
  return [child, guard];
};

const gone = (child: ChildProcess) =>
  new Promise<Error | void>((resolve) => child.once("exit", () => resolve()).on("error", resolve));

const start = (program: string, args: ReadonlyArray<string>, env: NodeJS.ProcessEnv) => {
  const processes = launch(program, args, { ...process.env, ...env });
  const [main] = processes;
  const exits = Promise.all(processes.map(gone));
  for (const pipe of main.stdio) pipe?.on("error", ignore);

  let log = "";
  const stderr = main.stderr!.setEncoding("utf8");
  stderr.on("data", (text: string) => (log = (log + text).slice(-LOG_CHARACTERS)));
  const logged = new Promise((resolve) => stderr.once("close", resolve));
  const ending = Deferred.makeUnsafe<Ending>();
  void Promise.all([exits, logged]).then(([[error]]) =>
    Deferred.doneUnsafe(
      ending,
      Effect.succeed({ code: main.exitCode, signal: main.signalCode, log: error?.message ?? log }),
    ),
  );

  const child: Child = {
    stdin: main.stdin!,
    read: reader(main.stdout!),
    readSecond: reader(main.stdio[3] as Readable),
    ended: Deferred.await(ending),
    resume: windows ? Effect.void : Effect.sync(() => void main.kill("SIGCONT")),
  };
  const stop = Effect.promise(async () => {
    // ffmpeg ignores gentler signals while it waits on a pipe or a device.
    for (const each of processes) each.kill("SIGKILL");
    await exits;
    for (const pipe of main.stdio) pipe?.destroy();
  });
  return { child, stop };
};

/** Starts a program that is killed when the scope closes, or when this process dies in any way. */
export const spawnChild = (
  program: string,
  args: ReadonlyArray<string>,
  env: NodeJS.ProcessEnv = {},
) =>
  Effect.acquireRelease(
    Effect.sync(() => start(program, args, env)),
    ({ stop }) => stop,
  ).pipe(Effect.map(({ child }) => child));

const OUTPUT_BYTES = 4 << 20;

/** Runs a program to its end, for the little that it prints. */
export const runChild = (
  program: string,
  args: ReadonlyArray<string>,
  env: NodeJS.ProcessEnv = {},
): Effect.Effect<Ending & { readonly output: string }> =>
  Effect.scoped(
    Effect.gen(function* () {
      const child = yield* spawnChild(program, args, env);
      // Windows PowerShell may wait for the end of its input.
      child.stdin.end();
      const output = (yield* child.read(OUTPUT_BYTES)).toString();
      if (output.length >= OUTPUT_BYTES) return { code: 1, signal: null, log: "", output: "" };
      return { ...(yield* child.ended), output };
    }),
  );
