import { join } from "node:path";
import ort from "onnxruntime-node";
import type { Precision } from "../../onnx/blocks.ts";
import { readWeights } from "../../onnx/safetensors.ts";
import { openGraph, UNPLANNED } from "../../onnx/session.ts";
import { encoderGraph, shapeOf } from "./graphs.ts";
import { FRAMES_PER_SECOND, padForFrames } from "./spectrogram.ts";

export const WEIGHTS = "model.safetensors";

/** The encoder halves the number of frames. */
export const positionsIn = (seconds: number): number =>
  Math.ceil((seconds * FRAMES_PER_SECOND) / 2);

export const openEncoder = async (folder: string, precision: Precision, lends = false) => {
  const weights = await readWeights(join(folder, WEIGHTS));
  const { width, caches } = shapeOf(weights);
  const graph = encoderGraph(weights, precision, lends);
  const session = await openGraph(folder, "encoder", graph, UNPLANNED);
  const kinds = lends ? ["own", "sound"] : ["sound"];
  const names = kinds.flatMap((kind) => caches.map((cache) => `${kind}_${cache}`));

  /**
   * Encodes the sound, padded with silence to `seconds`. It also attends to the part of `window`,
   * the `own` outputs of a longer sound, that lies beyond it. Gives any `own`, and then each `sound`.
   */
  const encode = async (
    samples: Float32Array,
    seconds: number,
    window?: ReadonlyArray<Float32Array>,
  ): Promise<ReadonlyArray<Float32Array>> => {
    const { padded, frames } = padForFrames(samples);
    const positions = Math.max(Math.ceil(frames / 2), positionsIn(seconds));
    const feeds: Record<string, ort.Tensor> = {
      samples: new ort.Tensor("float32", padded, [1, 1, padded.length]),
      silentFrames: new ort.Tensor("int64", [BigInt(2 * positions - frames)], [1]),
    };
    for (const [index, cache] of caches.entries()) {
      const tail = window?.[index]!.subarray(positions * width) ?? new Float32Array();
      feeds[`tail_${cache}`] = new ort.Tensor("float32", tail, [1, tail.length / width, width]);
    }
    const outputs = await session.run(feeds);
    return names.map((name) => outputs[name]!.data as Float32Array);
  };
  return { weights, graph, encode };
};

export type Encoder = Awaited<ReturnType<typeof openEncoder>>;
