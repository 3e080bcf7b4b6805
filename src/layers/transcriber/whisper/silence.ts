// Whisper needs a long window, but the silence that fills it is encoded much alike whatever was
// said. So it is encoded once, after a primer, kept beside the model, and lent to every clip.
import { openSync, readSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fromBytes, WAV_HEADER_BYTES } from "../../../domain/voice/pcm.ts";
import { ensureBuilt } from "../../models/built.ts";
import { runBeside } from "../../onnx/runBeside.ts";
import { type Encoder, positionsIn } from "./encoder.ts";
import { shapeOf } from "./graphs.ts";
import { prepare } from "./prepare.ts";

/** Whisper was trained on full windows. Much under half of one, it starts to repeat itself. */
export const SHORTEST_WINDOW_SECONDS = 15;
const PRIMER = new URL("../../../../assets/primer.wav", import.meta.url);

export const readPrimer = async (): Promise<Float32Array> =>
  prepare(fromBytes((await readFile(PRIMER)).subarray(WAV_HEADER_BYTES)));

/** Gives an encoding of a clip with the lent silence after it. Each result is overwritten by the next. */
export const openSilence = async (folder: string, { weights, graph, encode }: Encoder) => {
  const { width, heads, caches } = shapeOf(weights);
  const ingredients = [graph, await readPrimer(), String(SHORTEST_WINDOW_SECONDS)];
  const built = await ensureBuilt(folder, "silence", ingredients, (into) =>
    runBeside(import.meta.url, "encodeSilence", [folder, join(into, "window")]),
  );
  const file = openSync(join(built, "window"), "r");

  // The encoder needs the first half of the file and then the decoder the second, so they share a buffer.
  const size = positionsIn(SHORTEST_WINDOW_SECONDS) * width;
  const buffer = new Float32Array(size * caches.length);
  const window = caches.map((_, index) => buffer.subarray(index * size, (index + 1) * size));
  const read = (half: 0 | 1) => readSync(file, buffer, { position: half * buffer.byteLength });

  return async (samples: Float32Array, seconds: number): Promise<ReadonlyArray<Float32Array>> => {
    read(0);
    const sound = await encode(samples, seconds, window);
    if (sound[0]!.length >= size) return sound;
    read(1);
    for (const [index, own] of sound.entries()) {
      const length = own.length / heads;
      for (let head = 0; head < heads; head++)
        window[index]!.set(own.subarray(head * length, (head + 1) * length), (head * size) / heads);
    }
    return window;
  };
};
