import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Schedule from "effect/Schedule";
import * as Stream from "effect/Stream";
import { HEARING_RATE, type Sound } from "../../domain/media.ts";
import { chooseDevice } from "../../domain/sources/devices.ts";
import { CLIENT_NAME, playingIn } from "../../domain/sources/playback.ts";
import type { Source } from "../../domain/sources/source.ts";
import { runChild, spawnChild } from "../ffmpeg/child.ts";
import type { Read } from "../ffmpeg/reader.ts";
import { listDevices } from "./devices.ts";

const MOST_PROGRAMS = 8;
const CHUNK_SAMPLES = 512;
/** pactl translates its listings. */
const ENGLISH = { LC_ALL: "C" };
const RECORDING = [
  `--client-name=${CLIENT_NAME}`,
  "--format=float32le",
  "--channels=1",
  `--rate=${HEARING_RATE}`,
  "--latency-msec=32",
];

const piecesOf = (read: Read, bytes: number) =>
  Stream.takeWhile(Stream.fromEffectRepeat(read(bytes)), ({ length }) => length === bytes);

/** One program's sound alone, which ffmpeg cannot ask a sound server for. */
const soundOf = (stream: string): Stream.Stream<Sound> =>
  Stream.unwrap(
    Effect.map(spawnChild("parec", [`--monitor-stream=${stream}`, ...RECORDING]), ({ read }) =>
      Stream.map(piecesOf(read, CHUNK_SAMPLES * 4), (bytes, index) => ({
        t: (index * CHUNK_SAMPLES) / HEARING_RATE,
        channels: [new Float32Array(Uint8Array.from(bytes).buffer)],
      })),
    ),
  );

const list = (...words: ReadonlyArray<string>) =>
  Effect.map(runChild("pactl", ["list", ...words], ENGLISH), ({ output }) => output);

const idOf = (microphone: Source) =>
  microphone.kind === "device"
    ? Effect.map(listDevices("audio"), (devices) => chooseDevice(devices, microphone)?.id)
    : Effect.undefined;

/** Gives at once, and then whenever a program starts or stops playing. Ends with the server. */
const changes = Stream.unwrap(
  Effect.map(spawnChild("pactl", ["subscribe"], ENGLISH), ({ read }) =>
    piecesOf(read, 1).pipe(
      Stream.decodeText,
      Stream.splitLines,
      Stream.filter((event) => event.includes("sink-input")),
      Stream.prepend([""]),
      Stream.buffer({ capacity: 1, strategy: "sliding" }),
    ),
  ),
);

/** See `Capture.playback`. Nothing is recorded while nothing plays, so an output can still rest. */
export const playback = (microphone: Source) =>
  Stream.suspend(() => {
    const open = new Map<string, Deferred.Deferred<void>>();

    const begun = Effect.gen(function* () {
      const streams = yield* list("sink-inputs");
      const all = streams ? playingIn(streams, yield* list("short", "sinks")) : [];
      const heardAlready = all.length > 0 ? yield* idOf(microphone) : undefined;
      const playing = all.filter(({ monitor }) => monitor !== heardAlready).slice(0, MOST_PROGRAMS);
      // A recording does not follow its program to another output.
      const wanted = new Map(playing.map(({ id, monitor }) => [`${id} ${monitor}`, id]));
      for (const [key, stopped] of open) {
        if (wanted.has(key)) continue;
        open.delete(key);
        yield* Deferred.succeed(stopped, undefined);
      }
      return [...wanted].flatMap(([key, id]) => {
        if (open.has(key)) return [];
        const stopped = Deferred.makeUnsafe<void>();
        open.set(key, stopped);
        return [Stream.interruptWhen(soundOf(id), Deferred.await(stopped))];
      });
    });

    if (process.platform !== "linux") return Stream.empty;
    return changes.pipe(
      Stream.flatMap(() => Stream.fromIterableEffect(begun)),
      Stream.repeat(Schedule.spaced("30 seconds")),
    );
  });
