import type * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Queue from "effect/Queue";
import * as Ref from "effect/Ref";
import * as Stream from "effect/Stream";
import {
  ignoreWordlessNoise,
  type Hearing,
  noNoise,
  type Wordless,
} from "../../domain/hearing/wordlessNoise.ts";
import type { Segment } from "../../domain/hearing/Segmenter.ts";
import type { Clip, Paused, Utterance } from "../../domain/hearing/utterance.ts";
import { isEchoOf } from "../../domain/hearing/ownLine.ts";
import { spellName } from "../../domain/hearing/words.ts";
import type { Heard } from "../../domain/percepts.ts";
import { notify } from "../../layers/runtime/Notices.ts";
import { OwnVoice } from "../../layers/runtime/OwnVoice.ts";
import { Pace } from "../../layers/runtime/Pace.ts";
import { timed } from "../../layers/runtime/Timings.ts";
import { Transcriber } from "../../layers/transcriber/Transcriber.ts";
import { makeTurnEnds, type VoiceNow } from "./turnEnds.ts";

export type { Hearing };

/** Minutes of talk: enough to ride out a restart of the transcriber. */
const WAITING_UTTERANCES = 32;
/** Live, ordinary talk is transcribed this far into a pause, so that its words are ready when it ends. */
const HEAD_START_SECONDS = 0.35;
/** The segments' lulls come several times a second, unless the source has stalled. */
const STALLED = "1500 millis";

const isSound = (segment: Segment) => "samples" in segment;

const follow = (voice: VoiceNow, segment: Segment): VoiceNow => {
  const at = Math.max(voice.at, segment.at);
  if (segment.type === "voiceStopped") return { at, speaking: false, end: segment.end };
  return { ...voice, at, speaking: voice.speaking || segment.type === "voiceStarted" };
};

const SILENT: VoiceNow = { at: 0, speaking: false, end: 0 };

const reportLoss = ({ t, end }: Utterance, cause: string) =>
  notify({
    part: "transcriber",
    level: "warning",
    text: `${(end - t).toFixed(1)} s of speech went unheard. ${cause}`,
  });

/** A draft made in the pause is used if the voice did not resume. */
const makeWordsOf = Effect.gen(function* () {
  const transcriber = yield* Transcriber;
  let draft: { readonly clip: Clip; readonly text: string } | undefined;
  let failing = false;

  return Effect.fnUntraced(function* (clip: Clip) {
    if (draft?.clip.id === clip.id && draft.clip.samples.length === clip.samples.length)
      return draft.text;
    const written = yield* timed("transcribe")(transcriber.transcribe(clip)).pipe(
      Effect.tapError(() => Effect.sync(() => (failing = true))),
    );
    draft = { clip, text: spellName(written) };
    if (failing)
      yield* notify({ part: "transcriber", level: "ok", text: "Speech is heard again." });
    failing = false;
    return draft.text;
  });
});

/** The last guard against answering itself, should an echo get past `rejectEcho`. */
const isOwnLine = Effect.fnUntraced(function* (found: Heard) {
  const ownVoice = yield* Effect.serviceOption(OwnVoice);
  if (Option.isNone(ownVoice)) return false;
  return (yield* Ref.get(ownVoice.value)).some((line) => isEchoOf(line, found));
});

const makeListener = Effect.gen(function* () {
  const { live } = yield* Pace;
  const transcriber = yield* Transcriber;
  const turns = yield* makeTurnEnds({
    wordsOf: yield* makeWordsOf,
    isEcho: live ? isOwnLine : () => Effect.succeed(false),
    takesDrafts: !transcriber.follow,
  });
  return {
    ...turns,
    paused: (speech: Paused) => Effect.as(Effect.ignore(turns.paused(speech)), []),
    ended: (speech: Utterance) =>
      Effect.catch(turns.ended(speech), ({ message }) =>
        Effect.andThen(reportLoss(speech, message), turns.flush),
      ),
  };
});

type Found = ReadonlyArray<Hearing | Wordless>;

const inOrder = Effect.fnUntraced(function* <E, R>(segments: Stream.Stream<Segment, E, R>) {
  const listener = yield* makeListener;
  let voice = SILENT;
  const take = (segment: Segment): Effect.Effect<Found> => {
    voice = follow(voice, segment);
    if (segment.type === "utterance") return listener.ended(segment);
    if (segment.type === "paused" && listener.isWorthDrafting(segment))
      return listener.paused(segment);
    if (isSound(segment)) return Effect.succeed([]);
    return Effect.map(listener.release(voice), (found) => [segment, ...found]);
  };
  return segments.pipe(
    Stream.flatMap((segment) => Stream.fromIterableEffect(take(segment))),
    Stream.concat(Stream.fromIterableEffect(listener.flush)),
  );
});

const alongside = Effect.fnUntraced(function* <E, R>(segments: Stream.Stream<Segment, E, R>) {
  const transcriber = yield* Transcriber;
  const listener = yield* makeListener;
  /** Any other segment only says that time has passed. */
  const waiting = yield* Queue.dropping<Segment, Cause.Done>(WAITING_UTTERANCES);
  const isIdle = () => Queue.sizeUnsafe(waiting) === 0;
  let voice = SILENT;
  /** The latest pause, until it has been transcribed or the voice goes on. */
  let pause: Paused | undefined;

  const handOver = Effect.fnUntraced(function* (segment: Segment) {
    voice = follow(voice, segment);
    if (segment.type === "speaking" || (segment.type === "paused" && transcriber.follow))
      return yield* transcriber.follow?.(segment) ?? Effect.void;
    if (segment.type === "paused") pause = segment;
    if (segment.type === "voiceStarted" || segment.type === "utterance") pause = undefined;
    if (segment.type !== "utterance" && !isIdle()) return;
    if (!(yield* Queue.offer(waiting, segment)) && segment.type === "utterance")
      yield* reportLoss(segment, "The transcriber is too far behind.");
  });

  const isDue = (speech: Paused) =>
    listener.isWorthDrafting(speech) ||
    (!voice.speaking && voice.end <= speech.end && voice.at - speech.end >= HEAD_START_SECONDS);

  const next = Effect.gen(function* () {
    const segment = yield* Effect.timeoutOption(Queue.take(waiting), STALLED);
    if (Option.isNone(segment)) return yield* listener.flush;
    const found = segment.value.type === "utterance" ? yield* listener.ended(segment.value) : [];
    const speech = pause;
    // Words that are ready must not wait behind a draft.
    if (speech && found.length === 0 && isIdle() && isDue(speech)) {
      pause = undefined;
      yield* listener.paused(speech);
    }
    return isIdle() ? [...found, ...(yield* listener.release(voice))] : found;
  });

  const prompt = segments.pipe(
    Stream.tap(handOver),
    Stream.filter((segment) => !isSound(segment)),
    Stream.ensuring(Queue.end(waiting)),
  );
  const words = Stream.concat(
    Stream.fromIterableEffectRepeat(next),
    Stream.fromIterableEffect(listener.flush),
  );
  return Stream.merge(prompt, words);
});

/**
 * Turns utterances into words. A replay waits for each. Live, starts and stops pass at once and
 * the words follow in order. Given a `Reader`, a whole request comes at its first pause, and again,
 * marked `amends`, if the voice goes on. Speech that could not be transcribed is a notice, never a failure.
 */
export const transcribe = <E, R>(
  segments: Stream.Stream<Segment, E, R>,
): Stream.Stream<Hearing, E, R | Transcriber> =>
  Stream.unwrap(Pace.use(({ live }) => (live ? alongside(segments) : inOrder(segments)))).pipe(
    Stream.mapAccum(
      () => 0,
      (now, found: Hearing | Wordless) => [
        Math.max(now, found.at),
        [{ ...found, at: Math.max(now, found.at) }],
      ],
    ),
    Stream.mapAccum(() => noNoise, ignoreWordlessNoise),
  );
