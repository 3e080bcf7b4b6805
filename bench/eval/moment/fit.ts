import type { Cue } from "../../../src/domain/moment/features.ts";
import { type MomentModel, scoreOf } from "../../../src/domain/moment/moment.ts";
import { activation, type Input, standardise } from "../../../src/domain/moment/network.ts";
import { sigmoid } from "../../../src/domain/numbers.ts";
import { foldsOf, mean, quantile, seededRandom } from "../statistics.ts";
import { isQuiet, type Sample } from "./samples.ts";

/** Small networks from different starts are averaged, which is steadier than one larger one. */
const NETWORKS = 4;
const UNITS = 16;
const STEPS = 2500;
const BATCH = { size: 128, goodShare: 0.25 };
const RATE = 0.02;
const DECAY = 0.0005;
const RANKS = 99;
const FOLDS = 5;

type Values = ReadonlyArray<number>;

const inputFor = (samples: ReadonlyArray<Sample>, cue: Cue): Input => {
  const values = samples.map(({ evidence }) => evidence.cues[cue]);
  const centre = mean(values);
  return {
    cue,
    low: quantile(values, 0.002),
    high: quantile(values, 0.998),
    mean: centre,
    spread: Math.sqrt(mean(values.map((value) => (value - centre) ** 2))) || 1,
  };
};

/** Adam, over a list of numbers that it changes in place. */
const makeDescent = (values: Array<number>) => {
  const [gradient, drift, energy] = [0, 0, 0].map(() => new Float64Array(values.length));
  const step = (rate: number) =>
    values.forEach((value, at) => {
      const slope = gradient![at]! / BATCH.size + DECAY * value;
      drift![at] = 0.9 * drift![at]! + 0.1 * slope;
      energy![at] = 0.99 * energy![at]! + 0.01 * slope ** 2;
      values[at] = value - (rate * drift![at]) / (Math.sqrt(energy![at]) + 1e-8);
      gradient![at] = 0;
    });
  return { values, gradient: gradient!, step };
};

/** Minimises the logistic loss. Each row ends in a 1, whose weight becomes the unit's bias. */
const fitUnits = (goods: ReadonlyArray<Values>, bads: ReadonlyArray<Values>, seed: number) => {
  const random = seededRandom(seed);
  const start = (length: number) => makeDescent(Array.from({ length }, () => (random() - 0.5) / 2));
  const hidden = Array.from({ length: UNITS }, () => start(goods[0]!.length));
  const units = hidden.map(({ values }) => ({ weights: values, bias: 0, output: 0 }));
  const top = start(UNITS + 1);

  const learn = (row: Values, good: boolean) => {
    const levels = [...units.map((unit) => activation(unit, row)), 1];
    const odds = levels.reduce((sum, level, at) => sum + level * top.values[at]!, 0);
    const error = sigmoid(odds) - Number(good);
    levels.forEach((level, at) => (top.gradient[at]! += error * level));
    hidden.forEach(({ gradient }, unit) => {
      const blame = error * top.values[unit]! * (1 - levels[unit]! ** 2);
      for (let at = 0; at < row.length; at++) gradient[at]! += blame * row[at]!;
    });
  };

  for (let step = 0; step < STEPS; step++) {
    for (let drawn = 0; drawn < BATCH.size; drawn++) {
      const rows = drawn < BATCH.size * BATCH.goodShare ? goods : bads;
      learn(rows[Math.floor(random() * rows.length)]!, rows === goods);
    }
    for (const layer of [top, ...hidden]) layer.step(RATE * (1 - step / STEPS));
  }
  return hidden.map(({ values }, unit) => ({
    weights: values.slice(0, -1),
    bias: values.at(-1)!,
    output: top.values[unit]! / NETWORKS,
  }));
};

/** Fits the scorer on the quiet samples, leaving out the cues in `without`. It is repeatable. */
export const fitMoment = (
  all: ReadonlyArray<Sample>,
  without: ReadonlyArray<Cue> = [],
): MomentModel => {
  const samples = all.filter(isQuiet);
  const inputs = (Object.keys(samples[0]!.evidence.cues) as Array<Cue>)
    .filter((cue) => !without.includes(cue))
    .map((cue) => inputFor(samples, cue));
  const rowsWhere = (good: boolean) =>
    samples
      .filter((sample) => sample.good === good)
      .map(({ evidence }) => [...standardise(inputs, evidence.cues), 1]);
  const [goods, bads] = [rowsWhere(true), rowsWhere(false)];
  const units = Array.from({ length: NETWORKS }, (_, seed) => fitUnits(goods, bads, seed)).flat();
  const scores = all.map(({ evidence }) => scoreOf({ inputs, units }, evidence));
  const sorted = Float64Array.from(scores).sort();
  const ranks = Array.from(
    { length: RANKS },
    (_, rank) => sorted[Math.floor(((rank + 1) / (RANKS + 1)) * sorted.length)]!,
  );
  return { inputs, units, ranks };
};

/** For each group, a model that was fitted without it. */
export const fitOutOfFold = (
  samples: ReadonlyArray<Sample>,
  without: ReadonlyArray<Cue> = [],
): ((group: string) => MomentModel) => {
  const folds = foldsOf(
    samples.map(({ group }) => group),
    FOLDS,
  );
  const models = Array.from({ length: FOLDS }, (_, fold) =>
    fitMoment(
      samples.filter(({ group }) => folds.get(group) !== fold),
      without,
    ),
  );
  return (group) => models[folds.get(group) ?? 0]!;
};
