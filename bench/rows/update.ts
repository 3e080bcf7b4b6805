// The live graph under full load, with a clock on every piece of news that enters it.
import { join } from "node:path";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import type { Percept } from "../../src/domain/percepts.ts";
import type { Sifted } from "../../src/domain/sight/filter.ts";
import { layerCapture } from "../../src/layers/backends.ts";
import { makeLivePace, Pace } from "../../src/layers/runtime/Pace.ts";
import { Timings } from "../../src/layers/runtime/Timings.ts";
import { layerWav } from "../../src/layers/speaker/wav.ts";
import { detect } from "../../src/streams/sight/detect.ts";
import { filterFrames } from "../../src/streams/sight/filterFrames.ts";
import { think } from "../../src/streams/graph.ts";
import { rejectEcho } from "../../src/streams/hearing/rejectEcho.ts";
import { segment } from "../../src/streams/hearing/segment.ts";
import { track } from "../../src/streams/sight/track.ts";
import { transcribe } from "../../src/streams/hearing/transcribe.ts";
import { watchSources } from "../../src/streams/source/watchSources.ts";
import { type Options, type Part, scratchFolder } from "../support/command.ts";
import { busyRecording, INPUT_NOTE } from "../support/inputs.ts";
import { GREY, layerReadyModels } from "../support/models.ts";
import { startProgram } from "../support/programs.ts";
import { type Row, spread, timingRow } from "../support/report.ts";
import { identify } from "../../src/streams/hearing/identify.ts";
import { makeFinding } from "../../src/app/finding.ts";
import { Finder } from "../../src/layers/finder/Finder.ts";
import { OWL_MODEL } from "../../src/layers/finder/owl/model.ts";
import { fetchModel } from "../../src/layers/models/modelFiles.ts";
import { find } from "../../src/streams/sight/find.ts";

const BUDGET_MS = 1000;
const MESSAGE_EVERY_SECONDS = 10;

/** Milliseconds from each cause to the end of the step that acts on it. */
type Updates = Record<"look" | "utterance" | "tick" | "frame", Array<number>>;

const play = Effect.fnUntraced(function* (file: string, seconds: number) {
  const pace = yield* makeLivePace;
  const updates: Updates = { look: [], utterance: [], tick: [], frame: [] };
  const operators = new Map<string, Array<number>>();
  const record: Timings = (name, ms) =>
    (operators.get(name) ?? operators.set(name, []).get(name)!).push(ms);
  const since = (t: number) => Effect.map(pace.elapsed, (now) => (now - t) * 1000);
  const end = (kind: keyof Updates, cause: number) =>
    Effect.map(since(cause), (ms) => updates[kind].push(ms));

  // A percept's own time is moved up to keep the order, so each cause is noted where it arises.
  const completedAt = new Map<number, number>();
  const lookBehind = new WeakMap<object, number>();
  const lookOf = new WeakMap<object, number>();
  const examined = new WeakSet<Sifted>();
  const captures: Array<number> = [];
  /** The look now passing through `track`. If it changes the view, its clock runs on to that step. */
  let look: number | undefined;

  const graph = Effect.gen(function* () {
    const { frames, sound } = yield* watchSources({ video: file, audio: file });
    const sight = frames.pipe(
      filterFrames,
      detect,
      Stream.rechunk(1),
      Stream.tap((item) =>
        Effect.gen(function* () {
          if (item.type !== "look" || examined.has(item.of)) return;
          examined.add(item.of);
          lookOf.set(item, updates.look.length);
          captures[updates.look.length] = item.of.frame.t;
          yield* end("look", item.of.frame.t);
        }),
      ),
      find,
      Stream.rechunk(1),
      Stream.tap((item) =>
        Effect.sync(() => (look = item.type === "look" ? lookOf.get(item) : undefined)),
      ),
      track,
      Stream.tap((percept) =>
        Effect.sync(() => look !== undefined && lookBehind.set(percept, look)),
      ),
    );
    const hearing = sound.pipe(
      rejectEcho,
      segment,
      identify,
      Stream.tap((found) =>
        Effect.sync(() => "t" in found && completedAt.set(found.end, found.at)),
      ),
      transcribe,
    );
    const messages = Stream.tick(MESSAGE_EVERY_SECONDS * 1000).pipe(
      Stream.mapEffect(() => pace.elapsed),
      Stream.map((at): Percept => ({
        type: "told",
        at,
        text: `Job ${Math.round(at)} has finished.`,
        importance: 0.7,
        urgent: false,
      })),
    );
    let due: number | undefined;
    yield* sight.pipe(
      Stream.merge(hearing),
      Stream.merge(messages),
      think,
      Stream.takeWhile(({ t }) => t < seconds),
      Stream.runForEach(
        Effect.fnUntraced(function* ({ percept }) {
          const changedBy = lookBehind.get(percept);
          if (changedBy !== undefined) updates.look[changedBy] = yield* since(captures[changedBy]!);
          if (percept.type === "glance") yield* end("frame", percept.at);
          if (percept.type === "heard") yield* end("utterance", completedAt.get(percept.end)!);
          if (percept.type !== "tick") return;
          if (due !== undefined) yield* end("tick", due);
          due = percept.at + 1;
        }),
      ),
    );
  });
  const speaker = layerWav(join(yield* scratchFolder, "speech.wav"));
  yield* graph.pipe(
    Effect.provide([layerCapture, speaker]),
    Effect.provideService(Pace, pace),
    Effect.provideService(Timings, record),
  );
  return { updates, operators };
});

const underLoad = Effect.fnUntraced(function* (
  options: Options,
  seconds: number,
  busyCores: 0 | 1,
) {
  const file = yield* busyRecording(options, seconds + 2);
  return yield* Effect.gen(function* () {
    if (busyCores)
      yield* startProgram(process.execPath, [
        "-e",
        "for (const parent = process.ppid; process.ppid === parent; ) for (let i = 0; i < 1e8; i++);",
      ]);
    // A quick pass does without the finder's large download.
    if (options.quick) return yield* play(file, seconds);
    yield* fetchModel(OWL_MODEL);
    const finding = yield* makeFinding({ find: ["keys"], things: [] }, true);
    const services = finding(() => true);
    // Loaded beforehand, as the other models are.
    yield* Context.get(services, Finder).search({ frame: GREY, names: ["keys"], lessons: [] });
    return yield* Effect.provideContext(play(file, seconds), services);
  }).pipe(Effect.scoped, Effect.provide(layerReadyModels));
});

/** Ticks and frames are many and quick, so each kind of update has to meet the target by itself. */
const rowsOf = (updates: Updates, p99Ms?: number): ReadonlyArray<Row> =>
  (
    [
      ["A frame that the detector looks at, from its capture", updates.look],
      ["An utterance, from the pause that completes it", updates.utterance],
      ["A tick, from its falling due", updates.tick],
      ["Any frame's motion, from its capture", updates.frame],
    ] as const
  ).map(([measure, samples]) => {
    const row = timingRow(measure, samples, "max", BUDGET_MS);
    const fails = samples.some((ms) => ms >= BUDGET_MS);
    if (!p99Ms) return { ...row, fails };
    const tail = timingRow(measure, samples, "p99", p99Ms);
    return { ...row, target: `${tail.target}, ${row.target}`, met: row.met && tail.met, fails };
  });

export const update: Part = Effect.fnUntraced(function* (options) {
  const seconds = options.quick ? 6 : 50;
  const { updates, operators } = yield* underLoad(options, seconds, 0);
  return [
    {
      title: "Updates under full load",
      rows: rowsOf(updates, 300),
      note: `${seconds} s of 1080p at 30 frames a second, a moving camera and constant talk. ${INPUT_NOTE}`,
    },
    {
      title: "Each operator under full load",
      rows: [...operators].map(([measure, samples]) => ({ measure, figures: spread(samples) })),
    },
  ];
});

export const contended: Part = Effect.fnUntraced(function* (options) {
  const seconds = options.quick ? 5 : 32;
  const { updates } = yield* underLoad(options, seconds, 1);
  return [
    {
      title: "Updates with one core kept busy",
      rows: rowsOf(updates),
      note: `${seconds} s of the same input.`,
    },
  ];
});
