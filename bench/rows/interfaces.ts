// Reading, recalling, identifying and finding, as long as each takes whoever asks for it.
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { firstValueFrom, share, Subject } from "rxjs";
import { HEARING_RATE } from "../../src/domain/media.ts";
import { ALONE } from "../../src/domain/requests/understood.ts";
import { layerThought } from "../../src/layers/backends.ts";
import { makeOwlFinder } from "../../src/layers/finder/owl.ts";
import { Reasoner } from "../../src/layers/reasoner/Reasoner.ts";
import { encodeJpeg } from "../../src/layers/remote/jpeg.ts";
import { layerWebRtc } from "../../src/layers/voice-detector/webrtc.ts";
import { ofType, type Row as LogRow, sotto as mind } from "../../src/rxjs.ts";
import { identify } from "../../src/streams/hearing/identify.ts";
import { segment } from "../../src/streams/hearing/segment.ts";
import { readPhoto } from "../accuracy/photos.ts";
import { readSentences } from "../eval/language/everyday.ts";
import { readDays } from "../eval/recall/days.ts";
import { clocked, type Part, scratchFolder } from "../support/command.ts";
import { sotto, startDaemon } from "../support/daemon.ts";
import {
  INPUT_NOTE,
  photos,
  spaced,
  utterances,
  wearerSample,
  writeWav,
} from "../support/inputs.ts";
import { type Row, spread } from "../support/report.ts";

const NOTES = 100;

/** The first input is tried once beforehand, and that does not count. */
const timing = Effect.fnUntraced(function* <A, E, R>(
  measure: string,
  inputs: ReadonlyArray<A>,
  work: (input: A) => Effect.Effect<unknown, E, R>,
) {
  yield* work(inputs[0]!);
  const runs = yield* Effect.forEach(inputs, (input) => clocked(work(input)));
  return { measure, figures: spread(runs.map(({ ms }) => ms)) } satisfies Row;
});

const reading = Effect.fnUntraced(
  function* (count: number) {
    const { home, call } = yield* startDaemon();
    const { understand } = yield* Reasoner;
    const all = readSentences().flatMap(({ text }) =>
      /remind|timer|list/i.test(text) ? text : [],
    );
    // Each has sentences of its own, as a daemon keeps what it has lately read.
    const own = (part: number) =>
      spaced(
        all.filter((_, at) => at % 2 === part),
        count,
      );
    return [
      // What is declined has been read all the same.
      yield* timing("Read and act: sotto say", own(0), (text) =>
        Effect.exit(sotto(home, "say", text)),
      ),
      yield* timing("Read and act: POST /v1/say", own(1), (text) =>
        Effect.exit(call("POST", "/v1/say", { text })),
      ),
      yield* timing("Read: Reasoner.understand", own(0), (text) => understand(text, ALONE)),
    ];
  },
  (work) => Effect.scoped(Effect.provide(work, layerThought())),
);

const recalling = Effect.fnUntraced(function* (count: number) {
  const days = readDays("days.txt");
  const notes = [
    ...new Set(days.flatMap(({ passages }) => passages.map(({ text }) => text))),
  ].slice(0, NOTES);
  const asked = days.flatMap(({ questions }) => questions.map(({ question }) => question));
  const { home, call } = yield* startDaemon();
  for (const text of notes) yield* call("POST", "/v1/notes", { text });
  const served = [
    yield* timing("Recall: sotto recall", asked.slice(0, count), (question) =>
      sotto(home, "recall", question),
    ),
    yield* timing("Recall: POST /v1/recall", asked.slice(count, 2 * count), (question) =>
      call("POST", "/v1/recall", { question }),
    ),
  ];

  const rows = new Subject<LogRow>();
  const answers = rows.pipe(mind({ live: true }), ofType("recalled"), share());
  yield* Effect.acquireRelease(
    Effect.sync(() => answers.subscribe()),
    (running) => Effect.sync(() => running.unsubscribe()),
  );
  yield* Effect.sleep("1 second");
  const say = (text: string) => rows.next({ type: "heard", speaker: "wearer", text });
  for (const text of notes) say(`Sotto, make a note: ${text}`);
  const topics = [
    "car",
    "key",
    "passport",
    "dentist",
    "parcel",
    "meeting",
    "train",
    "birthday",
    "code",
    "gift",
  ];
  const embedded = yield* timing("Recall: sotto() in rxjs", topics.slice(0, count), (topic) =>
    Effect.promise(() => {
      const answer = firstValueFrom(answers);
      say(`Sotto, what did I tell you about the ${topic}?`);
      return answer;
    }).pipe(Effect.timeout("1 minute")),
  );
  return [...served, embedded];
}, Effect.scoped);

const identifying = Effect.fnUntraced(
  function* (count: number) {
    const [home, wearer, speech] = [
      yield* scratchFolder,
      yield* wearerSample,
      yield* utterances(count),
    ];
    const clips = speech.map(({ samples }, at) => {
      const file = join(home, `${at}.wav`);
      writeWav(file, HEARING_RATE, samples);
      return file;
    });
    return [
      yield* timing("Learn a voice: sotto enroll FILE", clips.slice(0, 3), () =>
        sotto(home, "enroll", wearer),
      ),
      yield* timing("Identify and transcribe: sotto replay CLIP --wearer FILE", clips, (clip) =>
        sotto(home, "replay", clip, "--wearer", wearer),
      ),
      yield* timing("Identify: segment, then identify", speech, ({ samples }) =>
        Stream.succeed({ t: 0, channels: [samples] }).pipe(segment, identify, Stream.runDrain),
      ),
    ];
  },
  (work) => Effect.scoped(Effect.provide(work, layerWebRtc)),
);

const finding = Effect.fnUntraced(function* (count: number) {
  const { files } = yield* photos(count);
  const frames = files.map(readPhoto);
  const jpegs = yield* Effect.forEach(frames, encodeJpeg);
  const finder = yield* makeOwlFinder({ waits: true });
  const { home, call } = yield* startDaemon();
  return [
    yield* timing("Find: Finder.search", frames, (frame) =>
      finder.search({ frame, names: ["passport"], lessons: [] }),
    ),
    yield* timing("Find: sotto replay PHOTO --find NAME", files, (file) =>
      sotto(home, "replay", file, "--find", "passport"),
    ),
    yield* timing("Learn a place: sotto teach", files, (file) =>
      sotto(home, "teach", "--place", "porch", file),
    ),
    yield* timing("Learn a place: POST /v1/things", jpegs, (jpeg) =>
      call("POST", "/v1/things", {
        name: "shed",
        kind: "place",
        photos: [jpeg.toString("base64")],
      }),
    ),
  ];
}, Effect.scoped);

export const interfaces: Part = Effect.fnUntraced(function* ({ quick }) {
  const count = quick ? 1 : 10;
  const rows = [
    ...(yield* reading(count)),
    ...(yield* recalling(count)),
    ...(yield* identifying(count)),
    // A quick pass does without the finder's large download.
    ...(quick ? [] : yield* finding(count)),
  ];
  const note = `Commands are timed from start to end, and a replay loads its models. Recall is among ${NOTES} notes. ${INPUT_NOTE}`;
  return [{ title: "Through each interface", rows, note }];
});
