import { HEARING_RATE, type Sound } from "../media.ts";

/** Voices are looked for in frames of this many samples, the size that Silero takes. */
export const FRAME = 512;
export const FRAME_SECONDS = FRAME / HEARING_RATE;

/** A voice detector's score from which a frame surely holds a voice. */
export const VOICED = 0.5;
/** The score from which a frame belongs to a voice just before it, as a consonant does. */
export const AUDIBLE = 0.25;

/** A clock may jitter by this much without any sound having been lost. */
const GAP_SECONDS = 0.25;

export const powerOf = (samples: Float32Array): number => {
  let sum = 0;
  for (let i = 0; i < samples.length; i++) sum += samples[i]! * samples[i]!;
  return sum / Math.max(1, samples.length);
};

export const decibels = (power: number): number => 10 * Math.log10(power + 1e-12);

/** Moves `history` on by the new samples. */
export const slide = (history: Float32Array, samples: Float32Array): void => {
  history.copyWithin(0, samples.length).set(samples, history.length - samples.length);
};

export interface SoundFrame extends Sound {
  /** The first frame, or the first since a gap in time or a change in the number of channels. */
  readonly afterBreak: boolean;
}

/** Cuts chunks of any length into frames of one size. */
export class Framer {
  readonly #size: number;
  #channels: Array<Float32Array> = [];
  #filled = 0;
  #t = 0;
  #afterBreak = true;
  #expected = -Infinity;

  constructor(size: number) {
    this.#size = size;
  }

  push({ t, channels }: Sound): Array<SoundFrame> {
    const length = channels[0]?.length ?? 0;
    if (length === 0) return [];
    const broken =
      Math.abs(t - this.#expected) > GAP_SECONDS || channels.length !== this.#channels.length;
    const frames = broken ? this.flush() : [];
    this.#afterBreak ||= broken;
    this.#expected = t + length / HEARING_RATE;
    for (let from = 0; from < length;) {
      if (this.#filled === 0) {
        this.#channels = channels.map(() => new Float32Array(this.#size));
        // Whole samples, so that times do not depend on how the sound was chunked.
        this.#t = Math.round(t * HEARING_RATE + from) / HEARING_RATE;
      }
      const count = Math.min(this.#size - this.#filled, length - from);
      for (const [index, target] of this.#channels.entries()) {
        const source = channels[index]!;
        // One NaN in a float recording would stay in every running average for good.
        for (let i = 0; i < count; i++)
          target[this.#filled + i] = Number.isFinite(source[from + i]) ? source[from + i]! : 0;
      }
      from += count;
      this.#filled += count;
      if (this.#filled === this.#size) frames.push(...this.flush());
    }
    return frames;
  }

  /** The unfinished frame, if there is one, filled up with silence. */
  flush(): Array<SoundFrame> {
    if (this.#filled === 0) return [];
    const frame = { t: this.#t, channels: this.#channels, afterBreak: this.#afterBreak };
    this.#filled = 0;
    this.#afterBreak = false;
    return [frame];
  }
}
