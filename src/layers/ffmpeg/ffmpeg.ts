import { basename, dirname, join, resolve } from "node:path";
import * as Effect from "effect/Effect";
import { Failure } from "../../domain/Failure.ts";
import { type Ending, runChild, spawnChild } from "./child.ts";

/** `SOTTO_FFMPEG`, or the one on the PATH, where the launcher puts a private one. */
const ffmpegPath = (): string => process.env["SOTTO_FFMPEG"] || "ffmpeg";

export const besideFfmpeg = (program: "ffprobe" | "ffplay"): string => {
  const ffmpeg = ffmpegPath();
  const name = basename(ffmpeg).replace("ffmpeg", program);
  return ffmpeg === basename(ffmpeg) ? name : join(dirname(ffmpeg), name);
};

export interface Ffmpeg {
  readonly version: string;
  /** The output options that neither repeat nor drop frames. Their name changed in 5.1. */
  readonly passthrough: ReadonlyArray<string>;
  /** Whether packets can be filtered before they are decoded, as from 7.0. */
  readonly filtersInput: boolean;
}

const known = new Map<string, Ffmpeg>();

/** Checks that ffmpeg can be run, or says how to get it. */
export const findFfmpeg: Effect.Effect<Ffmpeg, Failure> = Effect.gen(function* () {
  const path = ffmpegPath();
  const cached = known.get(path);
  if (cached) return cached;
  const { output } = yield* runChild(path, ["-version"]);
  // Builds from git have no release number, but their libraries do.
  const library = /^libavcodec\s+(\d+)/m.exec(output)?.[1];
  if (!library)
    return yield* new Failure({
      message: `Sotto needs ffmpeg, and "${path}" could not be run.`,
      hint: "Install ffmpeg 4.4 or later, or set SOTTO_FFMPEG to its path.",
    });
  const found = {
    version: /version (\S+)/.exec(output)?.[1] ?? "unknown",
    passthrough: [Number(library) >= 60 ? "-fps_mode" : "-vsync", "passthrough"],
    filtersInput: Number(library) >= 61,
  };
  known.set(path, found);
  return found;
});

const QUIET = ["-hide_banner", "-loglevel", "error"];

/** Starts ffmpeg for the life of the scope. It logs only errors, unless `args` set a level. */
export const spawnFfmpeg = (args: ReadonlyArray<string>) =>
  Effect.andThen(findFfmpeg, spawnChild(ffmpegPath(), ["-nostdin", ...QUIET, ...args]));

/** Runs ffmpeg to its end, for a listing. */
export const runFfmpeg = (args: ReadonlyArray<string>) =>
  Effect.suspend(() => runChild(ffmpegPath(), [...QUIET, ...args]));

export const runFfprobe = (args: ReadonlyArray<string>) =>
  Effect.suspend(() => runChild(besideFfmpeg("ffprobe"), [...QUIET, ...args]));

/** A file's name in the form that ffmpeg can take for neither an option nor a protocol. */
export const fileArgument = (file: string): string => `file:${resolve(file)}`;

/** After the cause, ffmpeg reports each step that it undid. Drivers list what they would accept. */
const NOT_THE_CAUSE = [
  /^Error opening (input|output)\b|: (I\/O|Input\/output) error$/,
  /^(Task finished with error|Terminating thread|Conversion failed|Nothing was written into)/,
  /^\s|:$|^Selected pixel format/,
];

/** Why a child ended, in its own words. Not for one that was given a URL, which it may quote. */
export const reasonOf = ({ code, signal, log }: Ending): string => {
  if (signal) return `ffmpeg was ended by ${signal}`;
  const lines = log
    .split(/\r?\n/)
    .map((line) => line.replace(/^(\[.*?\] )+|\.$/g, ""))
    .filter(Boolean);
  const cause = lines.findLast((line) => !NOT_THE_CAUSE.some((sign) => sign.test(line)));
  return cause ?? lines.at(-1)?.trim() ?? `ffmpeg exited with code ${code}`;
};
