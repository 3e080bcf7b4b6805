// The product as users run it, on a home and sources of the benchmark's own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as Effect from "effect/Effect";
import type { Event } from "../../src/domain/events.ts";
import type { Address } from "../../src/layers/store/address.ts";
import { scratchFolder } from "./command.ts";
import { isRunning, runProgram, startProgram, waitFor } from "./programs.ts";

const SOTTO = join(import.meta.dirname, "../../bin/sotto.js");

/** Runs one command to its end. */
export const sotto = (home: string, ...args: ReadonlyArray<string>) =>
  runProgram(process.execPath, [SOTTO, ...args], { SOTTO_HOME: home });

/** Starts a command with `--json`, and hands over each event as it is printed. */
export const startSotto = Effect.fnUntraced(function* (
  home: string,
  args: ReadonlyArray<string>,
  onEvent: (event: Event) => void,
) {
  const child = yield* startProgram(process.execPath, [SOTTO, ...args, "--json"], {
    // What this machine happens to be playing is no part of the measure.
    env: {
      ...process.env,
      SOTTO_HOME: home,
      SOTTO_HEARING_ASK_TO_ENROLL: "false",
      PULSE_SERVER: `unix:${home}/none`,
    },
  });
  let stderr = "";
  child.stderr!.on("data", (text: Buffer) => (stderr = (stderr + text.toString()).slice(-1000)));
  createInterface({ input: child.stdout! }).on("line", (line) => {
    if (line.endsWith("}")) onEvent(JSON.parse(line) as Event);
  });
  const closed = once(child, "close");
  const broke = () => Effect.die(new Error(`sotto ${args[0]} stopped: ${stderr.trim()}`));
  return {
    pid: child.pid!,
    assertRunning: Effect.suspend(() => (isRunning(child) ? Effect.void : broke())),
    finished: Effect.flatMap(
      Effect.promise(() => closed),
      ([code]) => (code === 0 ? Effect.void : broke()),
    ),
  };
});

/** A stand-in for a network camera or microphone: the file in a loop, at its own speed, on loopback. */
export const broadcast = Effect.fnUntraced(function* (file: string) {
  // Sound goes out in packets of 32 ms, as from a microphone. The URL's ending has them taken so.
  const [packets, format] = file.endsWith(".wav") ? [["-max_size", "1024"], "wav"] : [[], "mpegts"];
  const server = createServer((_, response) => {
    const input = ["-v", "quiet", "-re", "-stream_loop", "-1", ...packets, "-i", file];
    const output = ["-c", "copy", "-flush_packets", "1", "-f", format, "-"];
    const sender = spawn("ffmpeg", [...input, ...output], { stdio: ["ignore", "pipe", "ignore"] });
    sender.stdout.pipe(response);
    response.on("close", () => sender.kill("SIGKILL"));
  });
  yield* Effect.acquireRelease(
    Effect.promise(() => once(server.listen(0, "127.0.0.1"), "listening")),
    () => Effect.sync(() => server.close().closeAllConnections()),
  );
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/live.${format}`;
});

export interface DaemonOptions {
  /** Files, which reach the daemon as network sources. */
  readonly video?: string;
  readonly audio?: string;
  readonly home?: string;
  readonly args?: ReadonlyArray<string>;
}

/** `sotto run`, from its first tick until the scope closes. */
export const startDaemon = Effect.fnUntraced(function* (options: DaemonOptions = {}) {
  const home = options.home ?? (yield* scratchFolder);
  const source = (file?: string) => (file ? broadcast(file) : Effect.succeed("none"));
  const sources = [
    "--video",
    yield* source(options.video),
    "--audio",
    yield* source(options.audio),
  ];
  const args = [
    "run",
    ...sources,
    "--port",
    "0",
    "--set",
    "hearing.askToEnroll=false",
    "--speech-out",
    join(home, "speech.wav"),
    ...(options.args ?? []),
  ];
  const events: Array<Event & { readonly printedMs: number }> = [];
  const startedMs = performance.now();
  const { pid, assertRunning } = yield* startSotto(home, args, (event) =>
    events.push({ ...event, printedMs: performance.now() }),
  );
  const until = <A>(what: string, ask: Effect.Effect<A | undefined | false>, seconds?: number) =>
    waitFor(what, Effect.andThen(assertRunning, ask), seconds);
  const first = yield* until(
    "the first tick",
    Effect.sync(() => events.find(({ type }) => type === "tick")),
    600,
  );

  const read = (name: string) => readFileSync(join(home, name), "utf8").trim();
  const url = `http://127.0.0.1:${(JSON.parse(read("daemon.json")) as Address).port}`;
  const headers = { authorization: `Bearer ${read("token")}` };
  const call = (method: string, path: string, body?: unknown) =>
    Effect.promise(async () => {
      const response = await fetch(url + path, {
        method,
        headers,
        ...(body !== undefined && { body: JSON.stringify(body) }),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`);
      return text;
    });

  /** How many pieces of work each operator has finished. */
  const workDone = Effect.map(
    call("GET", "/metrics"),
    (text) => (operator: string) =>
      Number(
        new RegExp(`^sotto_work_seconds_count\\{part="${operator}"\\} (\\d+)`, "m").exec(
          text,
        )?.[1] ?? 0,
      ),
  );

  return {
    pid,
    home,
    events,
    firstTickMs: first.printedMs - startedMs,
    call,
    workDone,
    until,
    assertRunning,
    /** Waits until each of these operators has worked, and so has its model loaded. */
    working: (...operators: ReadonlyArray<string>) =>
      until(
        operators.join(" and "),
        Effect.map(Effect.delay(workDone, 200), (done) => operators.every(done)),
        600,
      ),
  };
});

export type RunningDaemon = Effect.Success<ReturnType<typeof startDaemon>>;

/** How late each tick since then was printed, against the promptest. One that was skipped counts in the next. */
export const tickDelays = ({ events }: RunningDaemon, sinceMs: number): ReadonlyArray<number> => {
  const ticks = events.filter(({ type }) => type === "tick");
  const zero = Math.min(...ticks.map(({ t, printedMs }) => printedMs - t * 1000));
  return ticks.flatMap(({ printedMs }, at) =>
    at > 0 && printedMs > sinceMs ? [printedMs - zero - (ticks[at - 1]!.t + 1) * 1000] : [],
  );
};
