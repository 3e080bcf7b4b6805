import { HEARING_RATE } from "../../../domain/media.ts";
import { peakOf } from "../../../domain/numbers.ts";

/** Without some silence before it, the first word is often lost. */
const LEADING_SILENCE = HEARING_RATE / 4;
const PEAK = 0.5;

/** A clip as Whisper hears it best. */
export const prepare = (clip: Float32Array) => {
  const peak = Math.max(1e-4, peakOf(clip));
  const samples = new Float32Array(LEADING_SILENCE + clip.length);
  for (let i = 0; i < clip.length; i++) samples[LEADING_SILENCE + i] = (clip[i]! * PEAK) / peak;
  return samples;
};
