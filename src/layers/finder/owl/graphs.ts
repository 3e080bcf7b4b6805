import { layerNorm, linear } from "../../onnx/blocks.ts";
import { GraphBuilder, type Value } from "../../onnx/GraphBuilder.ts";
import type { Weights } from "../../onnx/safetensors.ts";

// OWL-ViT B/32's two towers, over the publisher's weights.

/** One patch covers this many pixels each way. */
export const PATCH = 32;
/** It was trained on this many patches each way. */
export const TRAINED_SIDE = 24;
const LAYERS = 12;
const PICTURE_WIDTH = 768;

interface Tower {
  readonly name: string;
  readonly attention: { readonly num_heads: number; readonly unidirectional?: 1 };
  readonly dense: (input: Value, name: string) => Value;
}

const encoder = (graph: GraphBuilder, input: Value, { name, attention, dense }: Tower) => {
  let x = input;
  for (let layer = 0; layer < LAYERS; layer++) {
    const at = `${name}.encoder.layers.${layer}`;
    const normal = layerNorm(graph, x, `${at}.layer_norm1`);
    const projected = ["q", "k", "v"].map((part) => dense(normal, `${at}.self_attn.${part}_proj`));
    const attended = graph.op("com.microsoft:MultiHeadAttention", projected, attention);
    x = graph.op("Add", [x, dense(attended, `${at}.self_attn.out_proj`)]);
    const wide = dense(layerNorm(graph, x, `${at}.layer_norm2`), `${at}.mlp.fc1`);
    const active = graph.op("com.microsoft:QuickGelu", [wide], { alpha: { float: 1.702 } });
    x = graph.op("Add", [x, dense(active, `${at}.mlp.fc2`)]);
  }
  return x;
};

/** A few patches have huge activations, which would leave the others no levels, so each is scaled by itself. */
const linearByPatch = (graph: GraphBuilder, input: Value, name: string) => {
  const bias = graph.weight(`${name}.bias`);
  const peaks = graph.op("Max", [
    graph.op("ReduceMax", [input], { axes: [-1] }),
    graph.constant(0.5),
  ]);
  const product = linear(graph, graph.op("Div", [input, peaks]), name, "int8");
  const unbiased = graph.op("Sub", [product, bias]);
  return graph.op("Add", [graph.op("Mul", [unbiased, peaks]), bias]);
};

/**
 * From `pixels` [1, 3, height, width], in whole patches, to each patch's box (before its place is
 * added), unit vector, and the shift and scale of its logits.
 */
export const pictureGraph = (weights: Weights): Uint8Array => {
  const graph = new GraphBuilder(weights);
  const name = "owlvit.vision_model";
  const slice = (value: Value, from: number, to: number, axis: number) =>
    graph.op("Slice", [value, graph.ints(from), graph.ints(to), graph.ints(axis)]);
  const reshape = (value: Value, ...shape: Array<number>) =>
    graph.op("Reshape", [value, graph.ints(...shape)]);
  const END = 2 ** 30;

  const pixels = graph.input("pixels", "float32", [1, 3, "height", "width"]);
  const grid = graph.op("Div", [graph.op("Shape", [pixels], { start: 2 }), graph.ints(PATCH)]);
  const [rows = "", columns = ""] = graph.ops("Split", [grid], 2);
  const shape = [graph.ints(3), rows, graph.ints(PATCH), columns, graph.ints(PATCH)];
  const cut = graph.op("Reshape", [pixels, graph.op("Concat", shape, { axis: 0 })]);
  const flat = reshape(
    graph.op("Transpose", [cut], { perm: [1, 3, 0, 2, 4] }),
    1,
    -1,
    3 * PATCH ** 2,
  );
  // In int8 this one layer doubles the error of all the rest, and finds four times as much that is not there.
  const patches = linear(graph, flat, `${name}.embeddings.patch_embedding`, "float32");
  const positions = graph.weight(`${name}.embeddings.position_embedding.weight`);
  const trained = reshape(slice(positions, 1, END, 0), TRAINED_SIDE, TRAINED_SIDE, PICTURE_WIDTH);
  // It was trained on pictures padded to a square, so a smaller grid is the corner of that square.
  const corner = graph.op("Slice", [trained, graph.ints(0, 0), grid]);
  const placed = graph.op("Add", [patches, reshape(corner, 1, -1, PICTURE_WIDTH)]);
  const first = graph.op("Add", [
    graph.weight(`${name}.embeddings.class_embedding`),
    slice(positions, 0, 1, 0),
  ]);
  const tokens = graph.op("Concat", [reshape(first, 1, 1, PICTURE_WIDTH), placed], { axis: 1 });
  const encoded = encoder(graph, layerNorm(graph, tokens, `${name}.pre_layernorm`), {
    name,
    attention: { num_heads: 12 },
    dense: (input, layer) =>
      layer.endsWith("fc2")
        ? linearByPatch(graph, input, layer)
        : linear(graph, input, layer, "int8"),
  });
  const states = layerNorm(graph, encoded, `${name}.post_layernorm`);
  const whole = slice(states, 0, 1, 1);
  const merged = layerNorm(graph, graph.op("Mul", [slice(states, 1, END, 1), whole]), "layer_norm");

  const head = (input: Value, layer: string) => linear(graph, input, layer, "float32");
  const hidden = (input: Value, layer: string) =>
    graph.op("com.microsoft:Gelu", [head(input, layer)]);
  const boxes = hidden(hidden(merged, "box_head.dense0"), "box_head.dense1");
  graph.output("boxes", head(boxes, "box_head.dense2"));
  graph.output("vectors", graph.op("LpNormalization", [head(merged, "class_head.dense0")]));
  graph.output("shifts", head(merged, "class_head.logit_shift"));
  const scales = graph.op("Elu", [head(merged, "class_head.logit_scale")]);
  graph.output("scales", graph.op("Add", [scales, graph.constant(1)]));
  return graph.encode();
};

/** From the `ids` of one phrase to its vector. It reads the weights where they lie, and so needs no compiling. */
export const phraseGraph = (weights: Weights): Uint8Array => {
  const graph = new GraphBuilder(weights);
  const name = "owlvit.text_model";
  const dense = (input: Value, layer: string) => {
    const bias = weights.has(`${layer}.bias`) ? [graph.weight(`${layer}.bias`)] : [];
    const rows = graph.op("Squeeze", [input, graph.ints(0)]);
    const product = graph.op("Gemm", [rows, graph.weight(`${layer}.weight`), ...bias], {
      transB: 1,
    });
    return graph.op("Unsqueeze", [product, graph.ints(0)]);
  };
  const embedded = (table: string, input: string) =>
    graph.op("Gather", [
      graph.weight(`${name}.embeddings.${table}_embedding.weight`),
      graph.input(input, "int32", [1, "length"]),
    ]);
  const tokens = graph.op("Add", [embedded("token", "ids"), embedded("position", "positions")]);
  const encoded = encoder(graph, tokens, {
    name,
    attention: { num_heads: 8, unidirectional: 1 },
    dense,
  });
  const last = graph.op("Gather", [encoded, graph.ints(-1)], { axis: 1 });
  const projected = dense(
    layerNorm(graph, last, `${name}.final_layer_norm`),
    "owlvit.text_projection",
  );
  graph.output("vector", graph.op("LpNormalization", [projected]));
  return graph.encode();
};
