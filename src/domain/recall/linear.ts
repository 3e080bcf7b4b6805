export type Weights<Name extends string> = Readonly<Partial<Record<Name | "bias", number>>>;

export const weigh = <Name extends string>(
  weights: Weights<NoInfer<Name>>,
  clues: Readonly<Record<Name, number>>,
): number => {
  let sum = weights.bias ?? 0;
  for (const name in clues) sum += (weights[name] ?? 0) * clues[name];
  return sum;
};
