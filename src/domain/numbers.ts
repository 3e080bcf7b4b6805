export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

/** Nothing for an empty list. */
export const meanOf = <A>(
  list: ReadonlyArray<A>,
  measure: (item: A) => number,
): number | undefined =>
  list.length === 0 ? undefined : list.reduce((sum, item) => sum + measure(item), 0) / list.length;

export interface Measured<A> {
  readonly item: A;
  readonly score: number;
}

/** The first item with the highest score. */
export const highest = <A>(
  list: ReadonlyArray<A>,
  measure: (item: A) => number,
): Measured<A> | undefined =>
  list.reduce<Measured<A> | undefined>((best, item) => {
    const score = measure(item);
    return best && best.score >= score ? best : { item, score };
  }, undefined);

/** The first item with the lowest score. */
export const lowest = <A>(
  list: ReadonlyArray<A>,
  measure: (item: A) => number,
): Measured<A> | undefined => {
  const found = highest(list, (item) => -measure(item));
  return found && { item: found.item, score: -found.score };
};

/** The largest magnitude, or 0. */
export const peakOf = (values: Float32Array): number => {
  let peak = 0;
  for (let i = 0; i < values.length; i++) peak = Math.max(peak, Math.abs(values[i]!));
  return peak;
};

/** From log odds to a chance. */
export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export const softmax = (logits: ReadonlyArray<number>): Array<number> => {
  const peak = Math.max(...logits);
  const weights = logits.map((logit) => Math.exp(logit - peak));
  const sum = weights.reduce((a, b) => a + b, 0);
  return weights.map((weight) => weight / sum);
};
