import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { Failure } from "../../domain/Failure.ts";
import { HEARING_RATE, WORKING_PIXELS } from "../../domain/media.ts";
import { Settings } from "../../domain/settings/Settings.ts";
import { secondsOf } from "../../domain/sources/soundClock.ts";
import { AS_IS, keepChannel, type View } from "../../domain/sources/view.ts";
import type { Ending } from "../ffmpeg/child.ts";
import type { Read } from "../ffmpeg/reader.ts";
import { findFfmpeg, reasonOf, spawnFfmpeg } from "../ffmpeg/ffmpeg.ts";
import type { Recording } from "./Capture.ts";
import { type Contents, cutOff, type PictureTrack, probe, type Track } from "./probe.ts";
import * as Wire from "./wire.ts";

/** A photo is shown for this long, since objects are confirmed over several frames. */
const STILL_SECONDS = 3;
/** A stream that ends this close to where the file says is whole. */
const SLACK_SECONDS = 0.25;
/** Containers of sound alone, whose header has the exact length. */
const EXACT_FORMAT = /^(flac|mp3|aiff|caf)$/;

/** Decoding work that cannot show in a few small frames a second. */
const shortcuts = (picture: PictureTrack, rate: number) =>
  [
    // Frames that no other depends on: a near neighbour stands in.
    picture.framesPerSecond >= 4 * rate ? ["-skip_frame", "noref"] : [],
    // Block edges, which shrinking smooths anyway.
    picture.pixels >= 8 * WORKING_PIXELS ? ["-skip_loop_filter", "all"] : [],
    // Each further thread holds frames of the full size.
    ["-threads", "2", "-filter_threads", "1"],
  ].flat();

/** Why a stream that got as far as `reached` is not whole, if it is not. */
const faultOf = (file: string, contents: Contents, track: Track, reached: number, end: Ending) => {
  const failed = new Failure({ message: `${file} could not be decoded: ${reasonOf(end)}.` });
  if (end.signal) return failed;
  const early = track.end !== undefined && reached < track.end - SLACK_SECONDS;
  const broken =
    /partial file|ended prematurely/.test(end.log) ||
    (contents.format === "flv" && /Packet corrupt|corrupt input/.test(end.log)) ||
    EXACT_FORMAT.test(contents.format);
  const photo = contents.picture?.still && /EOI missing|overread|chunk too big/.test(end.log);
  if (photo) return cutOff(file, "part of the picture is missing");
  if (contents.short || (early && broken)) {
    const whole = early ? ` of ${track.end.toFixed(1)} s` : "";
    return cutOff(file, `its data stops at ${reached.toFixed(1)} s${whole}`);
  }
  const nothing = reached === 0 && (!contents.picture || !contents.sound);
  if (end.code !== 0) return failed;
  return nothing ? new Failure({ message: `${file} holds no picture and no sound.` }) : undefined;
};

/** Opens a file. Each stream has an ffmpeg of its own, so neither waits for the other's reader. */
export const openRecording = Effect.fnUntraced(function* (file: string, view: View = AS_IS) {
  const [{ passthrough }, probed] = yield* Effect.all([findFfmpeg, Effect.result(probe(file))], {
    concurrency: 2,
  });
  const contents: Contents = yield* Effect.fromResult(probed);
  const rate = (yield* Settings).sight.framesPerSecond;

  /** Gives all that can be decoded, and only then fails if the track is not whole. */
  const decode = <A>(
    track: Track,
    options: { before: ReadonlyArray<string>; after: ReadonlyArray<string> },
    parse: (read: Read) => Stream.Stream<A>,
    endOf: (item: A) => number,
  ) =>
    Stream.unwrap(
      Effect.gen(function* () {
        const input = ["-loglevel", "warning", ...options.before, ...contents.input];
        const output = ["-map", `0:${track.index}`, "-map_metadata", "-1", ...options.after];
        const child = yield* spawnFfmpeg([...input, ...output, "pipe:1"]);
        let reached = 0;
        const verdict = Effect.flatMap(child.ended, (ending) => {
          const fault = faultOf(file, contents, track, reached, ending);
          return fault ? Effect.fail(fault) : Effect.void;
        });
        return parse(child.read).pipe(
          Stream.map((item) => {
            reached = endOf(item);
            return item;
          }),
          Stream.concat(Stream.fromEffectDrain(verdict)),
        );
      }),
    );

  const framesOf = (picture: PictureTrack) => {
    const first = Math.round(picture.start * rate);
    const stills = Math.ceil(STILL_SECONDS * rate);
    const sized = Wire.sizeAndTurn((picture.turn ?? 0) + view.rotation);
    // Rounding up takes the frame that is on show at each instant, never a later one.
    const filters = picture.still
      ? `${sized},loop=${stills - 1}:1,setpts=N/TB`
      : `setpts=PTS-STARTPTS,fps=${rate}:round=up,${sized}`;
    // ffmpeg's own rotation would turn every frame, at full size.
    const before = [...shortcuts(picture, rate), ...(picture.turn ? ["-noautorotate"] : [])];
    const after = ["-vf", filters, ...passthrough, ...Wire.PICTURE_CODEC];
    return decode(
      picture,
      { before, after: [...after, "-f", Wire.PICTURE_FORMAT] },
      (read) => Wire.readFrames(read, (index) => (first + index) / rate),
      (frame) => frame.t + 1 / rate,
    );
  };

  const soundOf = (track: Track) => {
    // Silence fills a late start and any gap, so that the count of samples is the time.
    const shift = `asetpts=PTS-STARTPTS+${track.start.toFixed(6)}/TB`;
    const filters = `${shift},aresample=${HEARING_RATE}:async=1:first_pts=0`;
    const after = ["-af", filters, ...Wire.SOUND_CODEC, "-flush_packets", "0"];
    return decode(
      track,
      { before: [], after: [...after, "-f", Wire.SOUND_FORMAT] },
      Wire.readSound,
      (sound) => sound.t + secondsOf(sound),
    ).pipe(Stream.map((sound) => keepChannel(sound, view.channel)));
  };

  return {
    durationSeconds: contents.picture?.still ? STILL_SECONDS : contents.durationSeconds,
    frames: contents.picture && framesOf(contents.picture),
    sound: contents.sound && soundOf(contents.sound),
  } satisfies Recording;
});
