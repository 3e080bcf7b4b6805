import { readFile } from "node:fs/promises";
import { peakOf } from "../../../domain/numbers.ts";
import { spellOutEnglish } from "../../../domain/voice/speakable.ts";
import { serveModel } from "../../models/modelWorker.ts";
import type { PiperConfig } from "./config.ts";
import { frameCount, type Frames, openNetwork } from "./network.ts";
import { loadPhonemiser, phonemeIds } from "./phonemes.ts";

// The first piece is short, so that it comes soon. Each then plays while a longer one is made.
const FIRST_FRAMES = 16;
const MOST_FRAMES = 64;

/** One line may be spoken while another is prepared. */
const SENTENCES_AT_ONCE = 3;

/** Where the loudest sample of the warm-up line is put, leaving room for louder lines. */
const PEAK = 0.6;

const worker = serveModel(async ({ file, speed }: { file: string; speed: number }) => {
  const config = JSON.parse(await readFile(`${file}.json`, "utf8")) as PiperConfig;
  const phonemise = await loadPhonemiser(config);
  const network = await openNetwork(file, config, speed);
  const isEnglish = config.espeak.voice.startsWith("en");

  const encoded = new Map<string, Frames>();
  const framesOf = async (phonemes: string) => {
    const frames = encoded.get(phonemes) ?? (await network.encode(phonemeIds(phonemes, config)));
    encoded.set(phonemes, frames);
    if (encoded.size > SENTENCES_AT_ONCE) encoded.delete(encoded.keys().next().value!);
    return frames;
  };

  // Piper scales each sentence by its peak, which a stream cannot know. One gain serves instead.
  const sample = await framesOf(phonemise("Hello, 1 2.")[0] ?? "");
  const sound = await network.render(sample, 0, frameCount(sample));
  const gain = PEAK / Math.max(0.05, peakOf(sound));

  return {
    sentences: (text: string) => phonemise(isEnglish ? spellOutEnglish(text) : text),
    /** The same request always gives the same sound, so a restart in mid-line does no harm. */
    piece: async ({ phonemes, start }: { phonemes: string; start: number }) => {
      const frames = await framesOf(phonemes);
      const count = frameCount(frames);
      const end = Math.min(count, start + Math.min(MOST_FRAMES, FIRST_FRAMES + start));
      const samples = (await network.render(frames, start, end)).map((x) => x * gain);
      return {
        pcm: { rate: config.audio.sample_rate, samples },
        next: end < count ? end : undefined,
      };
    },
  };
});

export type PiperWorker = typeof worker;
