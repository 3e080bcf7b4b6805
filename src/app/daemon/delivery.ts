import type { Sound } from "../../domain/media.ts";
import { peakOf } from "../../domain/numbers.ts";

/** A sense that pauses for longer than this, and than its own rhythm, has stopped. */
const LEAST_SECONDS = 1;
/** Some cameras send a photo only this often, and a first picture does not say which kind it is. */
const MOST_SECONDS = { video: 35, audio: 3 };
const GAPS_KEPT = 10;
const PEAK_HALF_LIFE_SECONDS = 0.15;

/** Follows what one opened sense delivers, so that its sign can be true at once. */
export const makeDelivery = (sense: "video" | "audio") => {
  let last: number | undefined;
  let gaps: ReadonlyArray<number> = [];
  let ended = false;
  let peak = 0;

  const note = (t: number) => {
    if (last !== undefined) gaps = [...gaps.slice(1 - GAPS_KEPT), t - last];
    last = t;
  };

  return {
    note,
    hear: ({ t, channels }: Sound) => {
      peak *= 0.5 ** (Math.max(0, t - (last ?? t)) / PEAK_HALF_LIFE_SECONDS);
      for (const samples of channels) peak = Math.max(peak, peakOf(samples));
      note(t);
    },
    end: () => void (ended = true),
    peak: () => Math.min(1, peak),
    stateAt: (t: number): "on" | "waiting" | "ended" => {
      if (ended) return "ended";
      // The median, since one long gap is a break and not a rhythm.
      const usual = gaps.toSorted((a, b) => a - b)[gaps.length >> 1] ?? Infinity;
      const patience = Math.min(MOST_SECONDS[sense], LEAST_SECONDS + 2 * usual);
      return t - (last ?? -Infinity) < patience ? "on" : "waiting";
    },
  };
};
