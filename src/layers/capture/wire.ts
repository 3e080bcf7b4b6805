/** How pictures and sound travel from ffmpeg: PPM and WAV, whose headers tell their own shape. */
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { type Frame, HEARING_RATE, type Sound, WORKING_PIXELS } from "../../domain/media.ts";
import type { Read } from "../ffmpeg/reader.ts";

const SHRINK = `min(1,sqrt(${WORKING_PIXELS}/(iw*sar*ih)))`;
const even = (size: string) => `'max(2,2*round(${size}*${SHRINK}/2))'`;
const TURNS: Record<number, string> = {
  90: "transpose=clock",
  180: "hflip,vflip",
  270: "transpose=cclock",
};

/** Shrinking and changing colours apart each have fast code. Together they take three times as long. */
const TO_RGB = "format=yuv420p,scale,format=rgb24";

/** Filters to the working size, with square pixels. Turning comes last, when it is cheap. */
export const sizeAndTurn = (degrees: number): string =>
  [`scale=${even("iw*sar")}:${even("ih")}:flags=area`, TO_RGB, TURNS[degrees % 360]]
    .filter(Boolean)
    .join(",");

// The encoder's own threads would each hold a frame back.
export const PICTURE_CODEC = ["-c:v", "ppm", "-threads:v", "1"];
export const SOUND_CODEC = ["-c:a", "pcm_f32le"];
export const PICTURE_FORMAT = "image2pipe";
export const SOUND_FORMAT = "wav";

const CHUNK_SAMPLES = 512;
/** Longer than any PPM header, and no longer than the smallest picture with its header. */
const HEAD_BYTES = 20;

/** The pictures on a pipe. `timeOf` is given each one's number. */
export const readFrames = (read: Read, timeOf: (index: number) => number): Stream.Stream<Frame> =>
  Stream.unwrap(
    Effect.gen(function* () {
      const head = yield* read(HEAD_BYTES);
      const header = /^P6\n(\d+) (\d+)\n255\n/.exec(head.toString("latin1"));
      if (!header) return Stream.empty;
      // ffmpeg keeps the first picture's size to the end, so all headers are alike.
      const [width, height] = [Number(header[1]), Number(header[2])];
      const pixelBytes = width * height * 3;
      const size = header[0].length + pixelBytes;
      const first = Effect.map(read(size - HEAD_BYTES), (rest) => Buffer.concat([head, rest]));
      return Stream.unfold(0, (index) =>
        Effect.map(index === 0 ? first : read(size), (data) => {
          if (data.length < size) return undefined;
          const rgb = new Uint8Array(data.buffer, data.byteOffset + size - pixelBytes, pixelBytes);
          return [{ t: timeOf(index), width, height, rgb }, index + 1];
        }),
      );
    }),
  );

/** Reads up to the samples of a WAV, and gives its number of channels: 0 if there is no WAV. */
const readWavHeader = Effect.fnUntraced(function* (read: Read) {
  yield* read(12);
  let channels = 0;
  while (true) {
    const chunk = yield* read(8);
    if (chunk.length < 8) return 0;
    const name = chunk.toString("latin1", 0, 4);
    if (name === "data") return channels;
    const size = chunk.readUInt32LE(4);
    const body = yield* read(size + (size % 2));
    if (name === "fmt " && body.length >= 4) channels = body.readUInt16LE(2);
  }
});

const splitChannels = (data: Buffer, count: number): Float32Array[] => {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  return Array.from({ length: count }, (_, channel) => {
    const samples = new Float32Array(Math.floor(data.length / 4 / count));
    for (let i = 0; i < samples.length; i++) {
      const sample = view.getFloat32((i * count + channel) * 4, true);
      // One NaN in a floating-point file would poison every filter downstream.
      samples[i] = Number.isFinite(sample) ? sample : 0;
    }
    return samples;
  });
};

/** The sound on a pipe, timed from 0 by its count of samples, in chunks of 32 ms or a few that `canWait`. */
export const readSound = (
  read: Read,
  canWait?: (channels: Sound["channels"]) => boolean,
): Stream.Stream<Sound> =>
  Stream.unwrap(
    Effect.map(readWavHeader(read), (count) => {
      if (count === 0) return Stream.empty;
      const chunk = read(
        CHUNK_SAMPLES * count * 4,
        canWait && ((piece) => canWait(splitChannels(piece, count))),
      );
      return Stream.unfold(0, (samples) =>
        Effect.map(chunk, (data) => {
          const channels = splitChannels(data, count);
          const { length } = channels[0]!;
          return length > 0
            ? [{ t: samples / HEARING_RATE, channels }, samples + length]
            : undefined;
        }),
      );
    }),
  );
