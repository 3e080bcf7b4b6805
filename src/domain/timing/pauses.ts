// Which pauses in talk are likely to last.
import fitted from "./fitted/egocom.json" with { type: "json" };
import { type Floor, liveliness, silenceAt } from "./floor.ts";
import { sigmoid } from "../numbers.ts";

/** The weights of a logistic regression on `pauseFeatures`. */
export type PauseModel = ReadonlyArray<number>;

export const shippedPauses: PauseModel = fitted;

/** A gap shorter than this is a breath within a sentence. */
export const LEAST_PAUSE_SECONDS = 0.3;
/** After this much silence the talk is over. */
export const TALK_OVER_SECONDS = 6;

export const pauseFeatures = (floor: Floor, t: number): ReadonlyArray<number> => [
  1,
  Math.log(silenceAt(floor, t)),
  liveliness(floor, t),
];

export const predict = (model: PauseModel, features: ReadonlyArray<number>): number =>
  sigmoid(features.reduce((sum, value, at) => sum + value * model[at]!, 0));

/** The share of a short line, begun now in a pause, that a voice is expected to run over. */
export const overlapRisk = (model: PauseModel, floor: Floor, t: number): number =>
  silenceAt(floor, t) >= TALK_OVER_SECONDS ? 0 : predict(model, pauseFeatures(floor, t));
