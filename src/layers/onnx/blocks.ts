import type { GraphBuilder, Value } from "./GraphBuilder.ts";

// Layers that the networks share. Quantising is written as graph nodes over constants, which
// ONNX Runtime folds once, when the graph is compiled. It holds every step's result until the
// end, so no step makes a needless copy of a whole weight.

export type Precision = "float32" | "int8";

interface Slices {
  readonly axis: number;
  readonly count: number;
  readonly otherAxes: ReadonlyArray<number>;
  readonly leastScale?: number;
}

export interface Quantised {
  readonly values: Value;
  readonly scales: Value;
  readonly zeros: Value;
}

/** Symmetric int8, with one scale for each of the `count` slices along `axis`. */
export const quantise = (
  graph: GraphBuilder,
  weight: Value,
  { axis, count, otherAxes, leastScale = 1e-8 }: Slices,
): Quantised => {
  const extreme = (type: string) =>
    graph.op("Abs", [graph.op(type, [weight], { axes: otherAxes, keepdims: 0 })]);
  const peaks = graph.op("Max", [extreme("ReduceMax"), extreme("ReduceMin")]);
  const scales = graph.op("Max", [
    graph.op("Div", [peaks, graph.constant(127)]),
    graph.constant(leastScale),
  ]);
  const zeros = graph.constant(
    Array.from({ length: count }, () => 0),
    "int8",
  );
  return { values: graph.op("QuantizeLinear", [weight, scales, zeros], { axis }), scales, zeros };
};

/** PyTorch's `Linear`, named by the prefix of its weights. A convolution's serve too, on flattened patches. */
export const linear = (
  graph: GraphBuilder,
  input: Value,
  name: string,
  precision: Precision,
): Value => {
  const [count = 0, ...rest] = graph.weights.tensor(`${name}.weight`).shape;
  const stored = graph.weight(`${name}.weight`);
  const weight = rest.length > 1 ? graph.op("Flatten", [stored]) : stored;
  const turned = (matrix: Value) => graph.op("Transpose", [matrix], { perm: [1, 0] });
  const bias = graph.weights.has(`${name}.bias`) ? [graph.weight(`${name}.bias`)] : [];
  if (precision === "float32") {
    const product = graph.op("MatMul", [input, turned(weight)]);
    return bias.length > 0 ? graph.op("Add", [product, ...bias]) : product;
  }
  const { values, scales, zeros } = quantise(graph, weight, { axis: 0, count, otherAxes: [1] });
  return graph.op("com.microsoft:DynamicQuantizeMatMul", [
    input,
    turned(values),
    scales,
    zeros,
    ...bias,
  ]);
};

export const layerNorm = (graph: GraphBuilder, input: Value, name: string): Value =>
  graph.op("LayerNormalization", [
    input,
    graph.weight(`${name}.weight`),
    graph.weight(`${name}.bias`),
  ]);
