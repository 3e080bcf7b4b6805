import { HEARING_RATE } from "../../../domain/media.ts";
import { decode, type Decoding } from "./decode.ts";
import { type Hear, openNetwork } from "./network.ts";
import { prepare } from "./prepare.ts";
import { openSilence } from "./silence.ts";
import { readVocabulary } from "./vocabulary.ts";
import { isSpeech } from "./isSpeech.ts";

const FULL_WINDOW_SECONDS = 30;
/** This much silence is computed after each clip. The rest of the window is lent. */
const TRAILING_SILENCE_SECONDS = 1.2;
const SURELY_NO_SPEECH = 0.9;

export interface Guess extends Decoding {
  readonly text: string;
}

/** Loads the model in `folder`, and gives its best guess at a clip of up to 29 s, speech or not. */
export const openGuesser = async (folder: string) => {
  const network = await openNetwork(folder, "int8");
  const { suppressed, textOf } = await readVocabulary(folder);
  const hearQuickly = network.hearWith(await openSilence(folder, network.encoder));

  return async (clip: Float32Array): Promise<Guess> => {
    const samples = prepare(clip);
    const attempt = (hear: Hear, windowSeconds: number) =>
      decode(hear, samples, { windowSeconds, suppressed, hopelessAbove: SURELY_NO_SPEECH });
    const needed = samples.length / HEARING_RATE + TRAILING_SILENCE_SECONDS;
    let decoding = await attempt(hearQuickly, Math.min(FULL_WINDOW_SECONDS, needed));
    if (decoding.looped) decoding = await attempt(network.hear, FULL_WINDOW_SECONDS);
    return { ...decoding, text: textOf(decoding.tokens).trim() };
  };
};

/** Gives the function from a clip to its words, which is "" for noise. */
export const openRecogniser = async (folder: string) => {
  const guessAt = await openGuesser(folder);
  return async (clip: Float32Array): Promise<string> => {
    const guess = await guessAt(clip);
    return isSpeech(guess) ? guess.text : "";
  };
};
