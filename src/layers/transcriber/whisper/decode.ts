import { HEARING_RATE } from "../../../domain/media.ts";
import type { Hear } from "./network.ts";

const END = 50_257;
const NO_SPEECH = 50_362;
/** Start of transcript, English, transcribe, no timestamps. */
export const OPENING = [50_258, 50_259, 50_359, 50_363];

const TOKENS_PER_SECOND = 8;
const SPARE_TOKENS = 12;

export interface Decoding {
  readonly tokens: ReadonlyArray<number>;
  readonly noSpeechProbability: number;
  /** The mean over the tokens and the end mark. */
  readonly logProbability: number;
  /** It went round in circles, or on for longer than anyone could have spoken. */
  readonly looped: boolean;
}

const indexOfLargest = (values: Float32Array) => {
  let best = 0;
  for (let i = 1, largest = values[0]!; i < values.length; i++)
    if (values[i]! > largest) largest = values[(best = i)]!;
  return best;
};

const logProbabilityOf = (logits: Float32Array, token: number, largest: number) => {
  let sum = 0;
  // Nearly all are too small to count, and their exponentials would cost as much as a decoder layer.
  for (let i = 0; i < logits.length; i++)
    if (logits[i]! > largest - 12) sum += Math.exp(logits[i]! - largest);
  return logits[token]! - largest - Math.log(sum);
};

/** How many tokens at the end only repeat a phrase, if there are more than people would say. */
export const loopLength = (tokens: ReadonlyArray<number>): number => {
  for (let period = 1; period <= tokens.length / 3; period++) {
    let repeated = 0;
    while (tokens.at(-1 - repeated) === tokens.at(-1 - repeated - period)) repeated++;
    if (repeated >= Math.max(2 * period, 12)) return repeated;
  }
  return 0;
};

/** Greedy decoding, which gives up at once on a clip that is surely not speech. */
export const decode = async (
  hear: Hear,
  samples: Float32Array,
  options: {
    readonly windowSeconds: number;
    readonly suppressed: ReadonlyArray<number>;
    readonly hopelessAbove: number;
  },
): Promise<Decoding> => {
  const step = await hear(samples, options.windowSeconds);
  const [atStart, first] = await step(OPENING, [0, OPENING.length - 1]);
  const noSpeechProbability = Math.exp(
    logProbabilityOf(atStart!, NO_SPEECH, atStart![indexOfLargest(atStart!)]!),
  );
  const tokens: Array<number> = [];
  let total = 0;
  const result = (looped: boolean, kept = tokens.length): Decoding => ({
    tokens: tokens.slice(0, kept),
    noSpeechProbability,
    logProbability: total / (tokens.length + 1),
    looped,
  });
  if (noSpeechProbability > options.hopelessAbove) return result(false);

  const limit = (samples.length / HEARING_RATE) * TOKENS_PER_SECOND + SPARE_TOKENS;
  for (let logits = first!; tokens.length < limit;) {
    const allowed = logits.subarray(0, END + 1);
    for (const token of options.suppressed) allowed[token] = -Infinity;
    // Whether there are any words is for the caller to judge, from the whole.
    if (tokens.length === 0) allowed[END] = -Infinity;
    const token = indexOfLargest(allowed);
    total += logProbabilityOf(allowed, token, allowed[token]!);
    if (token === END) return result(false);
    tokens.push(token);
    const repeated = loopLength(tokens);
    if (repeated > 0) return result(true, tokens.length - repeated);
    logits = (await step([token], [0]))[0]!;
  }
  return result(true);
};
