import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { Failure } from "../../domain/Failure.ts";
import type { Frame, Sound } from "../../domain/media.ts";
import { Settings } from "../../domain/settings/Settings.ts";
import { chooseDevice } from "../../domain/sources/devices.ts";
import { applyPreset, type Sources, viewOf } from "../../domain/sources/presets.ts";
import { PART, type Sense, type Source } from "../../domain/sources/source.ts";
import { isSound } from "../../domain/sources/view.ts";
import { Capture } from "../../layers/capture/Capture.ts";
import { notify } from "../../layers/runtime/Notices.ts";
import { atOwnSpeed, liveClock } from "./atOwnSpeed.ts";
import { supervise } from "./supervise.ts";

export interface Watched {
  readonly frames: Stream.Stream<Frame>;
  readonly sound: Stream.Stream<Sound>;
}

/** Items that one sense's reader may fall behind before the shared connection waits for it. */
const SHARED_ITEMS = 64;

/** A file's clock starts this much later, or its first frames would be late and be dropped. */
const DECODER_START_SECONDS = 0.3;

const NOTHING: Watched = { frames: Stream.empty, sound: Stream.empty };

/** The newest frame wins, so a slow reader meets no backlog. */
const framesIn = (items: Stream.Stream<Frame | Sound>) =>
  items.pipe(
    Stream.filter((item): item is Frame => !isSound(item)),
    Stream.buffer({ capacity: 1, strategy: "sliding" }),
  );

const split = (items: Stream.Stream<Frame | Sound>): Watched => ({
  frames: framesIn(items),
  sound: Stream.filter(items, isSound),
});

const playFile = Effect.fnUntraced(function* (path: string, senses: ReadonlyArray<Sense>) {
  const view = viewOf((yield* Settings).sources);
  const { frames, sound } = yield* Capture.use((capture) => capture.open(path, view));
  if (senses.length === 1 && !(senses[0] === "video" ? frames : sound))
    return yield* new Failure({
      message: `${path} has no ${senses[0] === "video" ? "picture" : "sound"}.`,
      hint: `Use --${senses[0]} none to do without.`,
    });
  const origin = Effect.map(yield* liveClock, (now) => now + DECODER_START_SECONDS);
  const play = <A extends Frame | Sound>(sense: Sense, items?: Stream.Stream<A, Failure>) =>
    Stream.catch(atOwnSpeed(items ?? Stream.empty, origin), ({ message }) =>
      Stream.fromEffectDrain(notify({ part: PART[sense], level: "warning", text: message })),
    );
  return { frames: framesIn(play("video", frames)), sound: play("audio", sound) };
});

const watch = (source: Source, senses: ReadonlyArray<Sense>) => {
  if (source.kind === "none") return Effect.succeed(NOTHING);
  if (source.kind === "file") return playFile(source.path, senses);
  return Effect.map(supervise(source, senses), split);
};

const locate = (text: string) => Capture.use((capture) => capture.locate(text));

/**
 * Frames on the live clock. Fails only when the source can never work. A file plays at its own
 * speed and ends; a device or URL is kept open, and mended, for as long as the stream runs.
 */
export const watchVideo = (source: string): Effect.Effect<Stream.Stream<Frame>, Failure, Capture> =>
  Effect.flatMap(locate(source), (found) => Effect.map(watch(found, ["video"]), (w) => w.frames));

/** Sound on the live clock, in chunks of 32 ms, or up to 0.2 s of silence. Otherwise as `watchVideo`. */
export const watchAudio = (source: string): Effect.Effect<Stream.Stream<Sound>, Failure, Capture> =>
  Effect.flatMap(locate(source), (found) => Effect.map(watch(found, ["audio"]), (w) => w.sound));

/**
 * Both senses, with the preset applied. When they name one URL they share one connection, which is
 * open while either stream runs. A file or URL named for both may lack one of them.
 */
export const watchSources = Effect.fnUntraced(function* (chosen: Sources) {
  const { video, audio } = applyPreset((yield* Settings).sources.preset, chosen);
  const source = yield* locate(video);
  if (video === audio && source.kind === "file")
    return yield* playFile(source.path, ["video", "audio"]);
  if (video === audio && source.kind === "network") {
    const items = yield* supervise(source, ["video", "audio"]);
    return split(yield* Stream.share(items, { capacity: SHARED_ITEMS, strategy: "suspend" }));
  }
  const { frames } = yield* watch(source, ["video"]);
  return { frames, sound: yield* watchAudio(audio) } satisfies Watched;
});

const hasDefault = (sense: Sense) =>
  Capture.use((capture) => capture.devices(sense)).pipe(
    Effect.map((devices) => !!chooseDevice(devices, { kind: "device", name: "default" })),
  );

/** Whether there is a default camera and a default microphone. Opens neither. */
export const hasDefaultDevices = Effect.all(
  { camera: hasDefault("video"), microphone: hasDefault("audio") },
  { concurrency: 2 },
);
