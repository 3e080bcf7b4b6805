import { openSync, readSync } from "node:fs";
import { join } from "node:path";
import ort from "onnxruntime-node";
import type { Precision } from "../../onnx/blocks.ts";
import { openGraph, UNPLANNED } from "../../onnx/session.ts";
import { openEncoder, WEIGHTS } from "./encoder.ts";
import { decoderGraph, HEAD_WIDTH, shapeOf, TOKEN_EMBEDDINGS } from "./graphs.ts";

/** Feeds the decoder more tokens, and gives the logits that follow those at the indices in `wanted`. */
export type Step = (
  tokens: ReadonlyArray<number>,
  wanted: ReadonlyArray<number>,
) => Promise<Array<Float32Array>>;

/** Encodes the sound, padded with silence to the window's length, and starts a decoding of it. */
export type Hear = (samples: Float32Array, windowSeconds: number) => Promise<Step>;

type Encode = (...clip: Parameters<Hear>) => Promise<ReadonlyArray<Float32Array>>;

const indices = (values: ReadonlyArray<number>, shape: ReadonlyArray<number>) =>
  new ort.Tensor("int32", Int32Array.from(values), shape);

export const openNetwork = async (folder: string, precision: Precision) => {
  const encoder = await openEncoder(folder, precision);
  const { weights } = encoder;
  const { width, heads, caches } = shapeOf(weights);
  const decoder = await openGraph(folder, "decoder", decoderGraph(weights, precision), UNPLANNED);
  const byHead = (data: Float32Array) =>
    new ort.Tensor("float32", data, [1, heads, data.length / width, HEAD_WIDTH]);

  const descriptor = openSync(join(folder, WEIGHTS), "r");
  const { offset } = weights.tensor(`${TOKEN_EMBEDDINGS}.weight`);
  const rowBytes = width * Float32Array.BYTES_PER_ELEMENT;
  const embed = (tokens: ReadonlyArray<number>) => {
    const rows = new Float32Array(tokens.length * width);
    for (const [index, token] of tokens.entries())
      readSync(descriptor, rows, index * rowBytes, rowBytes, offset + token * rowBytes);
    return new ort.Tensor("float32", rows, [1, tokens.length, width]);
  };

  const startDecoding = (sound: ReadonlyArray<Float32Array>): Step => {
    const feeds: Record<string, ort.Tensor> = {};
    for (const [index, cache] of caches.entries()) {
      feeds[`sound_${cache}`] = byHead(sound[index]!);
      feeds[`past_${cache}`] = byHead(new Float32Array());
    }
    let position = 0;

    return async (tokens, wanted) => {
      const outputs = await decoder.run({
        ...feeds,
        embedded: embed(tokens),
        positions: indices(
          tokens.map(() => position++),
          [1, tokens.length],
        ),
        wanted: indices(wanted, [wanted.length]),
      });
      for (const cache of caches) feeds[`past_${cache}`] = outputs[`next_${cache}`]!;
      const logits = outputs["logits"]!.data as Float32Array;
      const size = logits.length / wanted.length;
      return wanted.map((_, row) => logits.subarray(row * size, (row + 1) * size));
    };
  };

  const hearWith =
    (encode: Encode): Hear =>
    async (samples, seconds) =>
      startDecoding(await encode(samples, seconds));

  return {
    encoder,
    hearWith,
    hear: hearWith(encoder.encode),
  };
};
