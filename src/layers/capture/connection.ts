import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Stream from "effect/Stream";
import { Failure } from "../../domain/Failure.ts";
import { type Frame, HEARING_RATE, type Sound } from "../../domain/media.ts";
import { Settings } from "../../domain/settings/Settings.ts";
import { makeHush } from "../../domain/sources/hush.ts";
import type { LiveSource, Sense } from "../../domain/sources/source.ts";
import type { Rotation } from "../../domain/sources/view.ts";
import { findFfmpeg, reasonOf, spawnFfmpeg } from "../ffmpeg/ffmpeg.ts";
import { deviceInputs } from "./devices.ts";
import { networkCause, networkInputs } from "./network.ts";
import { dropUndecoded, THIN_AT_REST, thinTo } from "./thinning.ts";
import * as Wire from "./wire.ts";

const decodingOf = Effect.fnUntraced(function* (source: LiveSource) {
  const { filtersInput } = yield* findFfmpeg;
  const rate = (yield* Settings).sight.framesPerSecond;
  return [
    // Threads that work on whole frames each hold one back.
    ["-thread_type", "slice", "-filter_threads", "1"],
    // A device is asked for small frames, but a stream comes as its sender likes.
    source.kind === "network" && filtersInput ? dropUndecoded(rate) : [],
  ].flat();
});

const outputOf = Effect.fnUntraced(function* (senses: ReadonlyArray<Sense>, rotation: Rotation) {
  const { passthrough } = yield* findFfmpeg;
  const rate = (yield* Settings).sight.framesPerSecond;
  const filters = `${thinTo(rate)},${Wire.sizeAndTurn(rotation)},${THIN_AT_REST}`;
  const picture = ["-vf", filters, ...passthrough, ...Wire.PICTURE_CODEC];
  const sound = ["-ar", String(HEARING_RATE), ...Wire.SOUND_CODEC];
  if (senses.length === 1)
    return senses[0] === "video"
      ? ["-map", "0:v:0", ...picture, "-f", Wire.PICTURE_FORMAT, "pipe:1"]
      : ["-map", "0:a:0", ...sound, "-f", Wire.SOUND_FORMAT, "pipe:3"];
  // Unlike two outputs, the tee carries on when the stream turns out to lack one of the senses.
  const prompt = "onfail=ignore:flush_packets=1";
  const tee = `[select=v:f=${Wire.PICTURE_FORMAT}:${prompt}]pipe:1|[select=a:f=${Wire.SOUND_FORMAT}:${prompt}]pipe:3`;
  const both = ["-map", "0:v:0?", "-map", "0:a:0?", ...picture, ...sound];
  return [...both, "-max_interleave_delta", "1", "-f", "tee", tee];
});

/** One connection to a device or a URL: see `Capture.connect`. */
export const connect = (source: LiveSource, senses: ReadonlyArray<Sense>, rotation: Rotation) => {
  const attempt = ([input = [], ...others]: string[][]): Stream.Stream<Frame | Sound, Failure> =>
    Stream.unwrap(
      Effect.gen(function* () {
        const decoding = yield* decodingOf(source);
        const output = ["-map_metadata", "-1", "-flush_packets", "1"];
        const wanted = yield* outputOf(senses, rotation);
        const child = yield* spawnFfmpeg([...decoding, ...input, ...output, ...wanted]);
        // A listener is silent until someone calls, so no time limit can tell that it was stopped.
        const waking = yield* child.resume.pipe(
          Effect.delay("1 second"),
          Effect.forever,
          Effect.forkScoped,
        );
        let delivered = false;
        const afterwards = Effect.map(child.ended, (ending) => {
          if (!delivered && !ending.signal && others.length > 0) return attempt(others);
          const cause = source.kind === "network" ? networkCause(ending) : reasonOf(ending);
          return Stream.fail(new Failure({ message: cause }));
        });
        const frames = Wire.readFrames(child.read, () => 0);
        const sound = Wire.readSound(child.readSecond, makeHush());
        const alone = senses[0] === "video" ? frames : sound;
        const items: Stream.Stream<Frame | Sound> =
          senses.length > 1 ? Stream.merge(frames, sound) : alone;
        return items.pipe(
          Stream.onFirst(() => {
            delivered = true;
            return Fiber.interrupt(waking);
          }),
          Stream.concat(Stream.unwrap(afterwards)),
        );
      }),
    );

  return source.kind === "network"
    ? attempt(networkInputs(source))
    : Stream.unwrap(Effect.map(deviceInputs(source, senses[0] ?? "video"), attempt));
};
