import * as Console from "effect/Console";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import type { Event } from "../../domain/events.ts";
import type { Given } from "../../domain/settings/resolve.ts";
import { Settings } from "../../domain/settings/Settings.ts";
import { compareRuns, makeTalkLog } from "../../domain/study/comparison.ts";
import { bearsOnFates } from "../../domain/study/fates.ts";
import { layerEmbedder, layerReasoning, layerSpeech } from "../../layers/backends.ts";
import { fixedLookout, Lookout } from "../../layers/finder/Lookout.ts";
import { type Notice, Notices } from "../../layers/runtime/Notices.ts";
import { OwnVoice } from "../../layers/runtime/OwnVoice.ts";
import { think } from "../../streams/graph.ts";
import { makeFinding, NOTHING_SOUGHT } from "../../app/finding.ts";
import { makeOpener, type Opened, originOf, piecesOf } from "../../app/recordings.ts";
import { makeProgress } from "../../terminal/progress.ts";
import { printable } from "../../terminal/text.ts";
import { asJson, asText } from "./present.ts";
import { type Variant, variantsOf } from "./variants.ts";
import { Pace } from "../../layers/runtime/Pace.ts";

export interface CompareOptions {
  readonly file: string;
  readonly policies: ReadonlyArray<string>;
  readonly withs: ReadonlyArray<string>;
  readonly goals: ReadonlyArray<string>;
  readonly given: ReadonlyArray<ReadonlyArray<Given>>;
  readonly start?: string | undefined;
  readonly json: boolean;
}

/** How far perception runs ahead of the slowest variant. Percepts hold frames, so none are kept. */
const CHUNKS_AHEAD = 16;

const tell = ({ text }: Notice) => Console.error(printable(text));

/** Each variant has a reasoner and a voice of its own. They share the embedder. */
const equip = ({ name, settings }: Variant, goals: ReadonlyArray<string>) =>
  Layer.mergeAll(layerReasoning(goals), layerSpeech("nowhere")).pipe(
    Layer.provideMerge([
      Layer.succeed(Settings, settings),
      Layer.succeed(Notices, (notice) => tell({ ...notice, text: `${name}: ${notice.text}` })),
    ]),
    Layer.fresh,
    Layer.build,
  );

const race = Effect.fnUntraced(function* (
  { percepts, durationSeconds }: Opened,
  goals: ReadonlyArray<string>,
  variants: ReadonlyArray<Variant>,
) {
  const minds = yield* Effect.forEach(variants, (variant) => equip(variant, goals));
  // There is one sight, and it looks for what the first variant wants.
  const lookout = yield* Lookout;
  const unheeded = fixedLookout(lookout.latest());
  const talk = makeTalkLog();
  const progress = makeProgress(durationSeconds);
  const copies = yield* percepts.pipe(
    Stream.map((percept) => {
      talk.add(percept);
      progress.update(percept.at);
      return percept;
    }),
    Stream.broadcastN({ n: variants.length, capacity: CHUNKS_AHEAD }),
  );
  const runs = yield* Effect.forEach(
    copies,
    (copy, at) =>
      think(copy).pipe(
        Stream.map(({ events }): ReadonlyArray<Event> => events.filter(bearsOnFates)),
        Stream.flattenIterable,
        Stream.runCollect,
        Effect.provideContext(Context.add(minds[at]!, Lookout, at === 0 ? lookout : unheeded)),
      ),
    { concurrency: "unbounded" },
  ).pipe(Effect.ensuring(Effect.sync(progress.clear)));
  return compareRuns(runs, talk);
}, Effect.scoped);

/** Perceives each recording once, and lets each variant think about it as a replay would. */
export const compare = Effect.fnUntraced(function* (options: CompareOptions) {
  const variants = yield* variantsOf(options.policies, options.withs, options.given.flat());
  const names = variants.map(({ name }) => name);
  const origin = yield* originOf(options.start);
  const pieces = yield* piecesOf([options.file]);
  yield* Effect.gen(function* () {
    const finding = yield* makeFinding(NOTHING_SOUGHT, false);
    const open = yield* makeOpener;
    for (const [index, { name, file, part }] of pieces.entries()) {
      const opened = yield* open(file, part);
      const sight = opened.hasPicture ? finding(() => true) : Context.empty();
      const comparison = yield* Effect.provideContext(race(opened, options.goals, variants), sight);
      const heading = pieces.length > 1 ? `${index > 0 ? "\n" : ""}${printable(name)}\n` : "";
      yield* Console.log(
        options.json ? asJson(name, names, comparison) : heading + asText(names, comparison),
      );
    }
  }).pipe(
    Effect.scoped,
    Effect.provide([layerEmbedder, OwnVoice.layer]),
    Effect.provideService(Pace, { live: false, origin }),
    Effect.provideService(Notices, tell),
    Effect.provideService(Settings, variants[0]!.settings),
  );
});
