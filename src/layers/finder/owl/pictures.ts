import { join } from "node:path";
import type { Box, Frame } from "../../../domain/media.ts";
import { sigmoid } from "../../../domain/numbers.ts";
import { draw } from "../../onnx/pixels.ts";
import { readWeights } from "../../onnx/safetensors.ts";
import { openGraph } from "../../onnx/session.ts";
import { PATCH, pictureGraph, TRAINED_SIDE } from "./graphs.ts";
import { OWL_WEIGHTS } from "./model.ts";

const LEVELS = {
  mean: [0.48145466, 0.4578275, 0.40821073],
  deviation: [0.26862954, 0.26130258, 0.27577711],
};

const logit = (share: number) => Math.log(share + 1e-4) - Math.log1p(1e-4 - share);

export const openPictures = async (folder: string) => {
  const graph = pictureGraph(await readWeights(join(folder, OWL_WEIGHTS)));
  const session = await openGraph(folder, "owl", graph, { enableMemPattern: false });

  /** Looks at a part of a frame, in its own shape, with about `patches` patches. */
  return async (frame: Frame, part: Box, patches: number) => {
    const shape = (part[3] * frame.height) / (part[2] * frame.width);
    const across = Math.min(Math.sqrt(patches / shape), TRAINED_SIDE / Math.max(1, shape));
    const columns = Math.max(1, Math.round(across));
    const rows = Math.max(1, Math.round(across * shape));
    const size = { width: columns * PATCH, height: rows * PATCH };
    const outputs = await session.run({
      pixels: draw(frame, {
        from: part,
        to: [0, 0, size.width, size.height],
        size,
        filter: "cubic",
        levels: LEVELS,
      }),
    });
    const output = (name: string) => outputs[name]!.data as Float32Array;
    const offsets = output("boxes");
    const boxes = Array.from({ length: rows * columns }, (_, patch): Box => {
      const [column, row] = [patch % columns, Math.floor(patch / columns)];
      const [x, y, width, height] = [column + 1, row + 1, 1, 1].map((own, side) => {
        const share = sigmoid(offsets[4 * patch + side]! + logit(own / TRAINED_SIDE));
        return share * TRAINED_SIDE * (side % 2 ? part[3] / rows : part[2] / columns);
      });
      return [part[0] + x! - width! / 2, part[1] + y! - height! / 2, width!, height!];
    });
    return {
      boxes,
      vectors: output("vectors"),
      shifts: output("shifts"),
      scales: output("scales"),
    };
  };
};
