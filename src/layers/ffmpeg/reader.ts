import type { Readable } from "node:stream";
import * as Effect from "effect/Effect";

/**
 * The next `bytes` bytes of a pipe. Fewer, or none, means that the pipe has closed. Given `canWait`,
 * it reads on, in pieces of that size, for as long as that says so of the latest.
 */
export type Read = (bytes: number, canWait?: (piece: Buffer) => boolean) => Effect.Effect<Buffer>;

const READ_AHEAD_BYTES = 65_536;

/** Listens for `data`, as waking for `readable` costs twice as much, and a microphone wakes us all day. */
export const reader = (pipe: Readable): Read => {
  let held: Array<Buffer> = [];
  let length = 0;
  let wake: (() => void) | undefined;
  pipe.on("data", (piece: Buffer) => {
    held.push(piece);
    length += piece.length;
    wake?.();
    if (!wake && length >= READ_AHEAD_BYTES) pipe.pause();
  });
  for (const event of ["end", "close"]) pipe.on(event, () => wake?.());

  const joined = () => (held.length === 1 ? held : (held = [Buffer.concat(held)]))[0]!;

  return (bytes, canWait) =>
    Effect.callback((resume) => {
      let wanted = bytes;
      wake = () => {
        while (length >= wanted && canWait?.(joined().subarray(wanted - bytes, wanted)))
          wanted += bytes;
        if (length < wanted && pipe.readable) return void pipe.resume();
        const all = joined();
        held = wanted < length ? [all.subarray(wanted)] : [];
        length = Math.max(0, length - wanted);
        wake = undefined;
        resume(Effect.succeed(all.subarray(0, wanted)));
      };
      wake();
      return Effect.sync(() => void (wake = undefined));
    });
};
