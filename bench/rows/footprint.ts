// What the daemon takes from the laptop, and how soon it starts.
import { join } from "node:path";
import * as Effect from "effect/Effect";
import type { Options, Part } from "../support/command.ts";
import type { Status } from "../../src/app/shapes.ts";
import { type RunningDaemon, startDaemon, tickDelays } from "../support/daemon.ts";
import { movingVideo, silence, stillVideo, talk, wearerSample } from "../support/inputs.ts";
import {
  coresUsed,
  kindOf,
  type Member,
  peak,
  type Sample,
  sampleFamily,
} from "../support/processes.ts";
import { runProgram } from "../support/programs.ts";
import { megabytes, ms, percent, plain, type Row, spread, timingRow } from "../support/report.ts";

const isFfmpeg = (member: Member) => kindOf(member).endsWith("ffmpeg");

const byProcess = (samples: ReadonlyArray<Sample>): ReadonlyArray<Row> =>
  [...new Set(samples.at(-1)!.family.map(kindOf))].map((measure) => {
    const own = samples.map(({ seconds, family }) => ({
      seconds,
      family: family.filter((member) => kindOf(member) === measure),
    }));
    return { measure, figures: costOf(own) };
  });

const costOf = (samples: ReadonlyArray<Sample>) => ({
  "CPU s/s": plain(coresUsed(samples)),
  "peak RSS": megabytes(peak(samples, "rssMb")),
  "peak PSS": megabytes(peak(samples, "pssMb")),
});

/** A daemon that has lost a source would seem light. */
const assertSensing = Effect.fnUntraced(function* ({ call }: RunningDaemon) {
  const { camera, microphone } = JSON.parse(yield* call("GET", "/v1/status")) as Status;
  if (camera.state === "waiting" || microphone.state !== "on")
    return yield* Effect.die(new Error("A source did not deliver"));
});

const MOST_MB = { withCamera: 900, without: 500 };

/** Constant talk, with a known wearer, a line to say and a question to answer. */
const inUse = Effect.fnUntraced(function* (options: Options, video: string | undefined) {
  const daemon = yield* startDaemon({
    ...(video && { video }),
    audio: yield* talk(options),
    args: ["--wearer", yield* wearerSample],
  });
  yield* daemon.working("transcribe", ...(video ? ["detect"] : []));
  // A quick pass does without the finder's large download.
  if (video && !options.quick) yield* daemon.working("find");
  const start = performance.now();
  const samples = yield* sampleFamily(daemon.pid);
  yield* daemon.call("POST", "/v1/notes", { text: "The spare key is with the neighbours." });
  yield* daemon.call("POST", "/v1/recall", { question: "Who has the spare key?" });
  yield* daemon.call("POST", "/v1/messages", {
    text: "The build has finished, and all of its tests have passed.",
    urgent: true,
  });
  yield* Effect.sleep(options.quick ? "3 seconds" : "25 seconds");
  yield* assertSensing(daemon);
  const all = costOf(samples);
  const latest = spread(tickDelays(daemon, start)).max;
  const most = video ? MOST_MB.withCamera : MOST_MB.without;
  return {
    title: video ? "The daemon with everything in use" : "The same with no camera",
    rows: [
      {
        measure: "All processes",
        figures: { ...all, "latest tick": ms(latest.value) },
        target: `PSS under ${most} MB`,
        met: all["peak PSS"].value < most,
        fails: latest.value >= 1000,
      },
      ...byProcess(samples),
    ],
  };
}, Effect.scoped);

export const load: Part = Effect.fnUntraced(function* (options) {
  const whole = yield* inUse(options, yield* movingVideo(options));
  return options.quick ? [whole] : [whole, yield* inUse(options, undefined)];
});

export const idle: Part = Effect.fnUntraced(function* ({ quick }) {
  const daemon = yield* startDaemon({ video: yield* stillVideo, audio: yield* silence });
  yield* daemon.working("detect", "segment", ...(quick ? [] : ["find"]));
  // The first looks confirm the scene, and the other models finish loading.
  yield* Effect.sleep(quick ? 0 : "8 seconds");
  const samples = yield* sampleFamily(daemon.pid);
  yield* Effect.sleep(quick ? "2500 millis" : "20 seconds");
  yield* assertSensing(daemon);
  const own = coresUsed(samples, (member) => !isFfmpeg(member));
  return [
    {
      title: "A still scene and silence",
      rows: [
        {
          measure: "All but ffmpeg",
          figures: { "of one core": percent(own) },
          target: "under 2%",
          met: own < 0.02,
        },
        ...byProcess(samples).map(({ measure, figures }) => ({
          measure,
          figures: { "of one core": percent(figures["CPU s/s"]!.value) },
        })),
      ],
    },
  ];
});

export const start: Part = Effect.fnUntraced(function* ({ quick }) {
  const sources = { video: yield* stillVideo, audio: yield* silence };
  const ready = Effect.map(
    runProgram(process.execPath, [join(import.meta.dirname, "../support/models.ts")]),
    ({ stdout }) => Number(stdout.toString()),
  );
  const firstTick = Effect.scoped(
    Effect.map(startDaemon(sources), ({ firstTickMs }) => firstTickMs),
  );
  // One start that does not count fills the caches.
  if (!quick) yield* Effect.andThen(ready, firstTick);
  return [
    {
      title: "Start, with the models cached",
      rows: [
        timingRow(
          "To the first tick",
          yield* Effect.replicateEffect(firstTick, quick ? 1 : 5),
          "p50",
          2000,
        ),
        {
          measure: "To every model ready",
          figures: spread(yield* Effect.replicateEffect(ready, quick ? 1 : 3)),
        },
      ],
    },
  ];
});
