// What becomes of spoken requests with a pause inside, through hearing and the whole mind.
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import type { Event } from "../../../src/domain/events.ts";
import { HEARING_RATE } from "../../../src/domain/media.ts";
import { isOpen, nearestTime } from "../../../src/domain/reminders/Reminder.ts";
import { joinSamples } from "../../../src/domain/voice/pcm.ts";
import { REPLAY_ORIGIN } from "../../../src/layers/runtime/Pace.ts";
import { hearing, think } from "../../../src/streams/graph.ts";
import { hush } from "../../support/inputs.ts";
import { type Figure, row } from "../report.ts";
import { bootstrap, share } from "../statistics.ts";
import { type PausedRequest, withPauses, writtenRequests } from "./cases.ts";
import type { Mind } from "../../../src/domain/Mind.ts";

const [BEFORE_SECONDS, AFTER_SECONDS] = [1, 1.6];
/** As between two words that are spoken without a pause. */
const NO_PAUSE_SECONDS = 0.05;
const SAME_TIME_MS = 3000;
/** An answer that begins sooner than this did not wait for the usual silence. */
const EARLY_SECONDS = 0.5;

const setIn = ({ reminders }: Mind) =>
  reminders.filter(isOpen).map((each) => ({
    what: `${each.kind} ${each.list ?? ""} ${each.cue.on}`,
    words: each.text.toLowerCase().replaceAll(/\W/g, ""),
    due: nearestTime(each) ?? REPLAY_ORIGIN,
  }));

/** What the words themselves set, with no hearing in between. */
const setByWriting = (text: string, end: number) =>
  think(Stream.succeed({ type: "heard", at: end, t: 0, end, speaker: "unknown", text })).pipe(
    Stream.filter(({ percept }) => percept.type === "heard"),
    Stream.runHead,
    Effect.map((step) => ({ set: setIn(Option.getOrThrow(step).mind) })),
  );

/** Speaks a request with this pause inside. Gives what was set, and when Sotto spoke. */
export const speakWithPause = Effect.fnUntraced(function* (
  { first, rest }: PausedRequest,
  pauseSeconds: number,
) {
  const pieces = [hush(BEFORE_SECONDS), first.samples, hush(pauseSeconds), rest.samples];
  const end = joinSamples(pieces).length / HEARING_RATE;
  const sound = { t: 0, channels: [joinSamples([...pieces, hush(AFTER_SECONDS)])] };
  const steps = yield* think(hearing(Stream.succeed(sound))).pipe(
    Stream.takeWhile(({ t }) => t <= end + AFTER_SECONDS),
    Stream.runCollect,
  );
  const events: ReadonlyArray<Event> = steps.flatMap((step) => step.events);
  const begun = events.filter((event) => event.type === "decision" && event.action === "deliver");
  const heard = events.filter((event) => event.type === "heard");
  // A synthetic line may end in a breath.
  const lastWord = heard.at(-1)?.end ?? end;
  return {
    heard: heard.map(({ text }) => text),
    set: setIn(steps.at(-1)!.mind),
    end,
    tooEarly: begun.some(({ t }) => t < lastWord),
    wait: (begun.find(({ t }) => t >= lastWord)?.t ?? Infinity) - lastWord,
  };
});

interface Result {
  readonly set: ReturnType<typeof setIn>;
}

export const isAlike = (a: Result, b: Result, inWords: boolean): boolean =>
  a.set.length === b.set.length &&
  a.set.every(({ what, words, due }, at) => {
    const other = b.set[at]!;
    const isSameTime = Math.abs(due - other.due) <= SAME_TIME_MS;
    return what === other.what && isSameTime && (!inWords || words === other.words);
  });

/** Each request is compared with the same sound without the pause, if that set anything. */
export const tryPauses = Effect.fnUntraced(function* (half: "tuned" | "scored", most: number) {
  const cases = yield* withPauses((yield* writtenRequests(half)).slice(0, most));
  const tried = [];
  for (const request of cases) {
    const plain = yield* speakWithPause(request, NO_PAUSE_SECONDS);
    if (plain.set.length === 0) continue;
    const paused = yield* speakWithPause(request, request.pauseSeconds);
    tried.push({ request, plain, paused, written: yield* setByWriting(request.text, plain.end) });
  }
  return tried;
});

type Tried = Effect.Success<ReturnType<typeof tryPauses>>[number];

const MEASURES: Readonly<Record<string, (tried: Tried) => boolean>> = {
  "wrong or doubled": ({ plain, paused }) => !isAlike(plain, paused, false),
  "right as written, with the pause": ({ paused, written }) => isAlike(paused, written, false),
  "right as written, without it": ({ plain, written }) => isAlike(plain, written, false),
  doubled: ({ plain, paused }) => paused.set.length > plain.set.length,
  "only worded otherwise": ({ plain, paused }) =>
    isAlike(plain, paused, false) && !isAlike(plain, paused, true),
  "answered too early": ({ paused }) => paused.tooEarly,
  "with no pause, answered at once": ({ plain }) => plain.wait < EARLY_SECONDS,
};

/** Hearing errs without any pause too, so the requests that it gets right are also scored apart. */
export const scorePauses = (all: ReadonlyArray<Tried>): ReadonlyArray<Figure> => {
  const right = all.filter(({ plain, written }) => isAlike(plain, written, false));
  const groups = [
    [`the ${right.length} that are right with no pause`, right] as const,
    ...Map.groupBy(all, ({ request }) => `intonation ${request.intonation}`),
  ];
  const targets = { "wrong or doubled": { atMost: 0.01 }, "answered too early": { atMost: 0.1 } };
  return [["all", all] as const, ...groups].flatMap(([variant, own]) =>
    row(
      `a pause inside, ${all.length} requests`,
      variant,
      Object.fromEntries(
        Object.entries(MEASURES).map(([name, holds]) => [
          name,
          bootstrap(
            own,
            (tried) => tried,
            (drawn) => share(drawn, holds),
          ),
        ]),
      ),
      variant === "all" ? targets : {},
    ),
  );
};
