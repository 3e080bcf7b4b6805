import { layerNorm, linear, type Precision } from "../../onnx/blocks.ts";
import { GraphBuilder, type Value } from "../../onnx/GraphBuilder.ts";
import type { Weights } from "../../onnx/safetensors.ts";
import { logMel } from "./spectrogram.ts";

export const TOKEN_EMBEDDINGS = "model.decoder.embed_tokens";
export const HEAD_WIDTH = 64;

export const shapeOf = (weights: Weights) => {
  const width = weights.tensor(`${TOKEN_EMBEDDINGS}.weight`).shape[1]!;
  let depth = 0;
  while (weights.has(`model.encoder.layers.${depth}.fc1.weight`)) depth++;
  const layers = Array.from({ length: depth }, (_, layer) => layer);
  /** The names of each layer's keys and values. */
  const caches = layers.flatMap((layer) => [`k${layer}`, `v${layer}`]);
  return { width, heads: width / HEAD_WIDTH, layers, caches };
};

const network = (weights: Weights, precision: Precision) => {
  const graph = new GraphBuilder(weights);
  const shape = shapeOf(weights);
  const dense = (input: Value, name: string) => linear(graph, input, name, precision);
  const gelu = (input: Value) => graph.op("com.microsoft:Gelu", [input]);
  const add = (a: Value, b: Value) => graph.op("Add", [a, b]);
  return {
    ...shape,
    graph,
    dense,
    gelu,
    add,
    queryKeyValue: (input: Value, layer: string) => {
      const normal = layerNorm(graph, input, `${layer}.self_attn_layer_norm`);
      return ["q", "k", "v"].map((part) => dense(normal, `${layer}.self_attn.${part}_proj`));
    },
    feedForward: (input: Value, layer: string) => {
      const normal = layerNorm(graph, input, `${layer}.final_layer_norm`);
      return add(input, dense(gelu(dense(normal, `${layer}.fc1`)), `${layer}.fc2`));
    },
  };
};

const ATTENTION = "com.microsoft:MultiHeadAttention";

/**
 * From sound of any length up to 30 s to the keys and values that each decoder layer attends to.
 * Its own keys and values are extended by the input `tail_NAME`, so that later positions can be
 * attended to without being computed. One that `lends` them gives them out as `own_NAME`, which
 * keeps them all in memory until the end.
 */
export const encoderGraph = (
  weights: Weights,
  precision: Precision,
  lends: boolean,
): Uint8Array => {
  const { graph, width, heads, layers, dense, gelu, add, queryKeyValue, feedForward } = network(
    weights,
    precision,
  );
  let x = logMel(
    graph,
    graph.input("samples", "float32", [1, 1, "samples"]),
    graph.input("silentFrames", "int64", [1]),
  );
  for (const stride of [1, 2]) {
    const kernel = ["weight", "bias"].map((part) =>
      graph.weight(`model.encoder.conv${stride}.${part}`),
    );
    x = gelu(graph.op("Conv", [x, ...kernel], { strides: [stride], pads: [1, 1] }));
  }
  x = graph.op("Transpose", [x], { perm: [0, 2, 1] });
  const positions = graph.op("Slice", [
    graph.weight("model.encoder.embed_positions.weight"),
    graph.ints(0),
    graph.op("Shape", [x], { start: 1, end: 2 }),
  ]);
  x = add(x, positions);
  const withTail = (own: Value, name: string) => {
    if (lends) graph.output(`own_${name}`, own);
    return graph.op("Concat", [own, graph.input(`tail_${name}`, "float32", [1, "tail", width])], {
      axis: 1,
    });
  };
  for (const index of layers) {
    const layer = `model.encoder.layers.${index}`;
    const [query = "", keys = "", values = ""] = queryKeyValue(x, layer);
    const attended = graph.op(
      ATTENTION,
      [query, withTail(keys, `k${index}`), withTail(values, `v${index}`)],
      { num_heads: heads },
    );
    x = feedForward(add(x, dense(attended, `${layer}.self_attn.out_proj`)), layer);
  }
  x = layerNorm(graph, x, "model.encoder.layer_norm");
  for (const index of layers)
    for (const part of ["k", "v"]) {
      const projected = dense(x, `model.decoder.layers.${index}.encoder_attn.${part}_proj`);
      const split = graph.op("Reshape", [projected, graph.ints(1, -1, heads, HEAD_WIDTH)]);
      graph.output(`sound_${part}${index}`, graph.op("Transpose", [split], { perm: [0, 2, 1, 3] }));
    }
  return graph.encode();
};

/**
 * One step over new tokens, giving logits for those at the indices in `wanted`. Tokens come in
 * already embedded, which keeps the largest table of the model out of memory.
 */
export const decoderGraph = (weights: Weights, precision: Precision): Uint8Array => {
  const { graph, width, heads, layers, dense, add, queryKeyValue, feedForward } = network(
    weights,
    precision,
  );
  const keysAndValues = (kind: string, index: number) =>
    ["k", "v"].map((part) =>
      graph.input(`${kind}_${part}${index}`, "float32", [1, heads, kind, HEAD_WIDTH]),
    );
  let x = add(
    graph.input("embedded", "float32", [1, "tokens", width]),
    graph.op("Gather", [
      graph.weight("model.decoder.embed_positions.weight"),
      graph.input("positions", "int32", [1, "tokens"]),
    ]),
  );
  for (const index of layers) {
    const layer = `model.decoder.layers.${index}`;
    const [attended = "", keys = "", values = ""] = graph.ops(
      ATTENTION,
      [...queryKeyValue(x, layer), "", "", "", ...keysAndValues("past", index)],
      3,
      { num_heads: heads, unidirectional: 1 },
    );
    graph.output(`next_k${index}`, keys);
    graph.output(`next_v${index}`, values);
    x = add(x, dense(attended, `${layer}.self_attn.out_proj`));
    const normal = layerNorm(graph, x, `${layer}.encoder_attn_layer_norm`);
    const query = dense(normal, `${layer}.encoder_attn.q_proj`);
    const heard = graph.op(ATTENTION, [query, ...keysAndValues("sound", index)], {
      num_heads: heads,
    });
    x = feedForward(add(x, dense(heard, `${layer}.encoder_attn.out_proj`)), layer);
  }
  x = graph.op("Gather", [x, graph.input("wanted", "int32", ["wanted"])], { axis: 1 });
  graph.output("logits", dense(layerNorm(graph, x, "model.decoder.layer_norm"), TOKEN_EMBEDDINGS));
  return graph.encode();
};
