// Waking for every chunk of a silent room costs more than all the work on it. So chunks in which
// nothing stands out are passed on together, and the first in which anything does goes at once.
import { HEARING_RATE, type Sound } from "../media.ts";

const LONGEST_HELD_SECONDS = 0.19;
/** After a sound, each chunk goes at once for this long: the end of a request is being timed. */
const ALERT_SECONDS = 2;
/** In power. A steady noise seldom strays this far, 2 dB, above its usual level. */
const STANDS_OUT = 1.6;
/** The usual level falls quickly, and rises so slowly that talk never passes for it. */
const RATES = { down: 0.1, up: 0.02 };
/** Rumble below 300 Hz would hide a soft voice. */
const HIGH_PASS = Math.exp((-2 * Math.PI * 300) / HEARING_RATE);
/** About the rounding noise of 16-bit sound. */
const LEAST_POWER = 1e-10;

const powerAboveRumble = (samples: Float32Array) => {
  let [passed, sum] = [0, 0];
  for (let i = 1; i < samples.length; i++) {
    passed = HIGH_PASS * (passed + samples[i]! - samples[i - 1]!);
    sum += passed * passed;
  }
  return LEAST_POWER + sum / samples.length;
};

/** Gives the function that takes each chunk in turn, and says whether it can wait for the next. */
export const makeHush = () => {
  /** The usual power in each channel. */
  const levels: Array<number> = [];
  let [calmSeconds, heldSeconds] = [0, 0];
  return (channels: Sound["channels"]): boolean => {
    const seconds = channels[0]!.length / HEARING_RATE;
    calmSeconds += seconds;
    heldSeconds += seconds;
    for (let at = 0; at < channels.length; at++) {
      const power = powerAboveRumble(channels[at]!);
      const usual = levels[at] ?? power;
      if (power > STANDS_OUT * usual) calmSeconds = 0;
      const rate = power < usual ? RATES.down : RATES.up;
      levels[at] = usual + rate * (Math.min(power, 2 * usual) - usual);
    }
    const canWait = calmSeconds >= ALERT_SECONDS && heldSeconds < LONGEST_HELD_SECONDS;
    if (!canWait) heldSeconds = 0;
    return canWait;
  };
};
