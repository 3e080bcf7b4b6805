import { expect, it } from "@effect/vitest";
import { makeHush } from "../../../src/domain/sources/hush.ts";
import { chunksOf, hum } from "../../support/hearing.ts";

const RATE = 16_000;

const room = (seconds, { hiss = 0.002, rumble = 0 } = {}) => {
  let seed = 1;
  return Float32Array.from({ length: seconds * RATE }, (_, i) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return hiss * (seed / 2_147_483_647 - 0.5) + rumble * Math.sin((2 * Math.PI * 40 * i) / RATE);
  });
};

const withVoice = (samples, from, gain) => {
  const mixed = samples.slice();
  hum(0.5).forEach((sample, i) => (mixed[from * RATE + i] += gain * sample));
  return mixed;
};

/** The times of the chunks that go at once, and take those before them along. */
const passed = (...channels) => {
  const canWait = makeHush();
  return chunksOf(channels, 512).flatMap((chunk) => (canWait(chunk.channels) ? [] : chunk.t));
};

const between = (times, from, to) => times.filter((t) => t >= from && t < to).length;

it.each([{}, { hiss: 0 }, { hiss: 0.2 }])(
  "passes a steady room on five times a second: %o",
  (noise) => {
    expect(between(passed(room(8, noise)), 4, 8)).toBeOneOf([20, 21]);
  },
);

it.each([{}, { hiss: 0 }, { rumble: 0.005 }])(
  "never holds a soft voice, or the silence after it: %o",
  (noise) => {
    const times = passed(withVoice(room(8, noise), 4, 0.03));
    expect(between(times, 4, 6.4)).toBe(75);
  },
);

it("heeds each channel by itself", () => {
  const times = passed(room(8, { hiss: 0.2 }), withVoice(room(8), 4, 0.03));
  expect(between(times, 4, 6.4)).toBe(75);
});
