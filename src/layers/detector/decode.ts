import type { Box, Detection } from "../../domain/media.ts";
import { sigmoid, softmax } from "../../domain/numbers.ts";
import { boxAround, intersection, overlap, WHOLE_FRAME } from "../../domain/sight/boxes.ts";
import { COCO_LABELS } from "../../domain/vocabulary.ts";

// From the networks' outputs to detections, best first.

/** A model's output for one picture. */
export interface Output {
  readonly dims: ReadonlyArray<number>;
  readonly data: Float32Array;
}

/** By class number. A class without a name is never reported. */
export type Labels = ReadonlyArray<string | undefined>;

/** Far below what tracking believes, so that the same detections can be scored for precision. */
const LEAST_SCORE = 0.001;
const MOST_DETECTIONS = 100;
const SAME_OBJECT_OVERLAP = 0.7;

const UNUSED_COCO_IDS = new Set([0, 12, 26, 29, 30, 45, 66, 68, 69, 71, 83]);

/** The original DETR numbers its classes by COCO's ids, which have gaps. */
export const LABELS_BY_COCO_ID: Labels = Array.from({ length: 91 }, (_, id) => id)
  .filter((id) => !UNUSED_COCO_IDS.has(id))
  .reduce<Array<string | undefined>>(
    (labels, id, index) => labels.with(id, COCO_LABELS[index]),
    Array.from({ length: 91 }),
  );

const likeliest = (labels: Labels, scoreOf: (index: number) => number) => {
  let label: string | undefined;
  let score = LEAST_SCORE;
  for (let index = 0; index < labels.length; index++) {
    if (labels[index] === undefined || !(scoreOf(index) > score)) continue;
    label = labels[index];
    score = scoreOf(index);
  }
  return label === undefined ? undefined : { label, score };
};

const byScore = (a: Detection, b: Detection) => b.score - a.score;

/** The DETR family. The original has a last class for "nothing"; its heirs score each class alone. */
export const decodeQueries = (logits: Output, boxes: Output, labels: Labels): Array<Detection> => {
  const [, queries = 0, classes = 0] = logits.dims;
  const toScores = classes > labels.length ? softmax : (row: Array<number>) => row.map(sigmoid);
  const detections: Array<Detection> = [];
  for (let query = 0; query < queries; query++) {
    const scores = toScores(
      Array.from(logits.data.subarray(query * classes, (query + 1) * classes)),
    );
    const best = likeliest(labels, (index) => scores[index]!);
    const [x = 0, y = 0, width = 0, height = 0] = boxes.data.subarray(query * 4, query * 4 + 4);
    if (best) detections.push({ ...best, box: boxAround(x, y, width, height) });
  }
  return detections.sort(byScore).slice(0, MOST_DETECTIONS);
};

/** A box given within `picture`, the part of the network's input that the frame was drawn on. */
const inFrame = ([x, y, width, height]: Box, picture: Box): Box =>
  intersection(
    [
      (x - picture[0]) / picture[2],
      (y - picture[1]) / picture[3],
      width / picture[2],
      height / picture[3],
    ],
    WHOLE_FRAME,
  );

/** YOLO: a row for each box coordinate and each class, a column for each anchor. */
export const decodeAnchors = (
  { dims: [, , anchors = 0], data }: Output,
  labels: Labels,
  picture: Box,
): Array<Detection> => {
  const candidates: Array<Detection> = [];
  for (let anchor = 0; anchor < anchors; anchor++) {
    const row = (index: number) => data[index * anchors + anchor]!;
    const best = likeliest(labels, (index) => row(4 + index));
    if (best)
      candidates.push({ ...best, box: [row(0) - row(2) / 2, row(1) - row(3) / 2, row(2), row(3)] });
  }
  const kept: Array<Detection> = [];
  for (const candidate of candidates.sort(byScore)) {
    const repeats = ({ label, box }: Detection) =>
      label === candidate.label && overlap(box, candidate.box) > SAME_OBJECT_OVERLAP;
    if (kept.length < MOST_DETECTIONS && !kept.some(repeats)) kept.push(candidate);
  }
  return kept.map((found) => ({ ...found, box: inFrame(found.box, picture) }));
};

/** Exports that choose their own boxes: rows of left, top, right, bottom, score and class. */
export const decodeRows = (
  rows: ReadonlyArray<Iterable<number>>,
  labels: Labels,
  picture: Box,
): Array<Detection> =>
  rows
    .flatMap(([left = 0, top = 0, right = 0, bottom = 0, score = 0, index = 0]) => {
      const label = labels[index];
      const box = inFrame([left, top, right - left, bottom - top], picture);
      return label !== undefined && score > LEAST_SCORE ? [{ label, score, box }] : [];
    })
    .sort(byScore)
    .slice(0, MOST_DETECTIONS);

/**
 * Tracking is tuned to DETR, which gives a clear object 0.95 where models that score each class
 * alone give 0.65. This moves their scores to its scale, keeping their order.
 */
export const onDetrScale = (found: Detection): Detection => ({
  ...found,
  score: 1 / (1 + Math.exp(-2) * (1 / found.score - 1) ** 1.5),
});
