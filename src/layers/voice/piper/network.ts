import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import ort from "onnxruntime-node";
import { ensureBuilt } from "../../models/built.ts";
import { runBeside } from "../../onnx/runBeside.ts";
import { openGraph, UNPLANNED } from "../../onnx/session.ts";
import type { PiperConfig } from "./config.ts";
import type { Part } from "./split.ts";

/** Raise it when split.ts changes, so that voices are cut again. */
const SPLIT_VERSION = "2";

// Frames of context on either side, with which windows join without a seam. The flow could look
// 32 frames away, but what lies beyond 20 is lost in the rounding to 16 bits.
const FLOW_REACH = 20;
const VOCODER_REACH = 14;

// A reminder is a few words with no context, and is misheard less when said this way.
const STEADIER = 0.5;
const SLOWER = 1.1;

/** One vector a frame, shaped [1, channels, frames]. A frame is 256 samples. */
export type Frames = ort.Tensor;

export const frameCount = (frames: Frames): number => frames.dims[2]!;

const openPart = async (parts: string, part: Part) =>
  openGraph(dirname(parts), part, await readFile(join(parts, part)), {
    ...UNPLANNED,
    // Beyond this level, ONNX Runtime 1.23 crashes on weights that are widened as they are used.
    graphOptimizationLevel: "extended",
  });

/** The frames from `start` to `end`, with up to `reach` more on each side. */
const windowOf = (frames: Frames, start: number, end: number, reach: number) => {
  const [channels, count] = [frames.dims[1]!, frameCount(frames)];
  const from = Math.max(0, start - reach);
  const width = Math.min(count, end + reach) - from;
  const data = new Float32Array(channels * width);
  for (let channel = 0; channel < channels; channel++) {
    const at = channel * count + from;
    data.set((frames.data as Float32Array).subarray(at, at + width), channel * width);
  }
  return { from, frames: new ort.Tensor(data, [1, channels, width]) };
};

export const openNetwork = async (file: string, { inference }: PiperConfig, speed: number) => {
  const name = `${basename(file)}.parts`;
  const parts = await ensureBuilt(dirname(file), name, [SPLIT_VERSION], (into, target) =>
    runBeside(import.meta.url, "splitFile", [file, into, `${basename(target)}/weights`]),
  );
  const encoder = await openPart(parts, "encoder");
  const flow = await openPart(parts, "flow");
  const vocoder = await openPart(parts, "vocoder");

  const integers = (values: ReadonlyArray<number>, shape: ReadonlyArray<number>) =>
    new ort.Tensor(BigInt64Array.from(values, BigInt), shape);
  const run = async (session: ort.InferenceSession, feeds: Record<string, ort.Tensor>) => {
    // Of a model with many speakers, the first.
    if (session.inputNames.includes("sid")) feeds["sid"] = integers([0], [1]);
    return (await session.run(feeds))["result"]!;
  };

  const encode = (ids: ReadonlyArray<number>): Promise<Frames> =>
    run(encoder, {
      input: integers(ids, [1, ids.length]),
      input_lengths: integers([ids.length], [1]),
      scales: new ort.Tensor(
        Float32Array.of(
          inference.noise_scale * STEADIER,
          (inference.length_scale * SLOWER) / speed,
          inference.noise_w,
        ),
      ),
    });

  /** The sound of some of a sentence's frames. */
  const render = async (sentence: Frames, start: number, end: number): Promise<Float32Array> => {
    const wide = windowOf(sentence, start, end, FLOW_REACH + VOCODER_REACH);
    const width = frameCount(wide.frames);
    const mask = new ort.Tensor(new Float32Array(width).fill(1), [1, 1, width]);
    const latent = await run(flow, { frames: wide.frames, mask });
    const narrow = windowOf(latent, start - wide.from, end - wide.from, VOCODER_REACH);
    const sound = (await run(vocoder, { frames: narrow.frames })).data as Float32Array;
    const hop = sound.length / frameCount(narrow.frames);
    const from = wide.from + narrow.from;
    return sound.slice((start - from) * hop, (end - from) * hop);
  };

  return { encode, render };
};
