import { layerNorm, linear, type Precision, quantise } from "../onnx/blocks.ts";
import { DataType, GraphBuilder, type Value } from "../onnx/GraphBuilder.ts";
import type { Weights } from "../onnx/safetensors.ts";

/** The lowest and highest value that each of the backbone's activations takes, by name. */
export type Ranges = Readonly<Record<string, ReadonlyArray<number>>>;

export const WIDTH = 256;
const HEADS = 8;
const LAYERS = 6;
const BACKBONE = "model.backbone.conv_encoder.model";
const BLOCKS_IN_STAGES = [3, 4, 6, 3];
const STEM = "conv1";
/** The byte that stands for zero, near the mean of all three colours. */
const GREY = 114;
const PIXEL_MEAN = [0.485, 0.456, 0.406];
const PIXEL_DEVIATION = [0.229, 0.224, 0.225];

/** A tensor of the backbone. Once it has been rounded to 8 bits, it has a step. */
interface Activation {
  readonly value: Value;
  readonly step?: number;
}

type Round = (value: Value, name: string) => Activation;

const roundTo =
  (graph: GraphBuilder, ranges: Ranges): Round =>
  (value, name) => {
    const [low = 0, high = 1] = ranges[name] ?? [];
    const step = (high - low) / 255;
    const grid = [graph.constant(step), graph.constant(Math.round(-low / step), "uint8")];
    const rounded = graph.op("QuantizeLinear", [value, ...grid]);
    return { value: graph.op("DequantizeLinear", [rounded, ...grid]), step };
  };

/**
 * The first convolution's weights, with the scaling of the pixels folded in, so that it reads raw
 * bytes. A fourth channel of white carries what is left of the mean, and suits the fast kernels.
 */
const forRawPixels = (graph: GraphBuilder, weight: Value): Value => {
  const byChannel = (values: ReadonlyArray<number>) =>
    graph.constant(values, "float32", [1, 3, 1, 1]);
  const colours = graph.op("Div", [weight, byChannel(PIXEL_DEVIATION.map((share) => share * 255))]);
  const rest = byChannel(PIXEL_MEAN.map((share) => (GREY - share * 255) / (255 - GREY)));
  const white = graph.op("ReduceSum", [graph.op("Mul", [colours, rest]), graph.ints(1)]);
  return graph.op("Concat", [colours, white], { axis: 1 });
};

// ONNX Runtime keeps a pointer for each tap of each output, which for the first convolution's 49
// taps is more memory than all else. Over patches of 2 by 2 pixels, 16 taps give the same sums.
const PATCH_WINDOW = { kernel_shape: [4, 4], pads: [2, 2, 1, 1] };

/** From [count, height, width, 4] to [count, 16, height / 2, width / 2]. */
const patches = (graph: GraphBuilder, pixels: Value): Value => {
  const halves = graph.op("Div", [graph.op("Shape", [pixels], { end: 3 }), graph.ints(1, 2, 2)]);
  const [count = "", rows = "", columns = ""] = graph.ops("Split", [halves], 3);
  const shaped = (value: Value, ...sizes: ReadonlyArray<Value>) =>
    graph.op("Reshape", [value, graph.op("Concat", sizes, { axis: 0 })]);
  const pairs = shaped(pixels, count, rows, graph.ints(2), columns, graph.ints(8));
  const squares = graph.op("Transpose", [pairs], { perm: [0, 1, 3, 2, 4] });
  return graph.op("Transpose", [shaped(squares, halves, graph.ints(16))], { perm: [0, 3, 1, 2] });
};

const forPatches = (graph: GraphBuilder, weight: Value): Value => {
  const even = graph.op("Pad", [weight, graph.ints(0, 0, 1, 1, 0, 0, 0, 0)]);
  return patches(graph, graph.op("Transpose", [even], { perm: [0, 2, 3, 1] }));
};

/** A convolution with its batch norm folded in. ONNX Runtime fuses the int8 form into one step. */
const convolve = (
  graph: GraphBuilder,
  input: Activation,
  conv: string,
  norm: string,
  stride = 1,
) => {
  const weightOf = (name: string) => graph.weight(`${BACKBONE}.${name}`);
  const [count = 0, , size = 1] = graph.weights.tensor(`${BACKBONE}.${conv}.weight`).shape;
  const variance = graph.op("Add", [weightOf(`${norm}.running_var`), graph.constant(1e-5)]);
  const gain = graph.op("Div", [weightOf(`${norm}.weight`), graph.op("Sqrt", [variance])]);
  let weight = graph.op("Mul", [
    weightOf(`${conv}.weight`),
    graph.op("Reshape", [gain, graph.ints(-1, 1, 1, 1)]),
  ]);
  if (conv === STEM) weight = forPatches(graph, forRawPixels(graph, weight));
  let bias = graph.op("Sub", [
    weightOf(`${norm}.bias`),
    graph.op("Mul", [weightOf(`${norm}.running_mean`), gain]),
  ]);
  if (input.step !== undefined) {
    // The least scale keeps the bias of a dead channel within 32 bits.
    const { values, scales, zeros } = quantise(graph, weight, {
      axis: 0,
      count,
      otherAxes: [1, 2, 3],
      leastScale: conv === STEM ? 1e-8 : 1e-6,
    });
    const biasScales = graph.op("Mul", [scales, graph.constant(input.step)]);
    const steps = graph.op("Round", [graph.op("Div", [bias, biasScales])]);
    weight = graph.op("DequantizeLinear", [values, scales, zeros], { axis: 0 });
    bias = graph.op(
      "DequantizeLinear",
      [graph.op("Cast", [steps], { to: DataType.int32 }), biasScales],
      { axis: 0 },
    );
  }
  const pad = (size - 1) / 2;
  const window =
    conv === STEM
      ? PATCH_WINDOW
      : { kernel_shape: [size, size], strides: [stride, stride], pads: [pad, pad, pad, pad] };
  return graph.op("Conv", [input.value, weight, bias], window);
};

const resnet = (graph: GraphBuilder, pixels: Activation, round: Round): Value => {
  const relu = (value: Value, name: string) => round(graph.op("Relu", [value]), name);
  const stem = relu(convolve(graph, pixels, STEM, "bn1"), "stem");
  const pool = { kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1] };
  const pooled = graph.op("MaxPool", [stem.value], pool);
  let trunk = stem.step === undefined ? { value: pooled } : round(pooled, "stem");

  for (const [stage, blocks] of BLOCKS_IN_STAGES.entries()) {
    for (let block = 0; block < blocks; block++) {
      const at = `layer${stage + 1}.${block}`;
      const stride = block === 0 && stage > 0 ? 2 : 1;
      const narrow = relu(convolve(graph, trunk, `${at}.conv1`, `${at}.bn1`), `${at}.conv1`);
      const mixed = relu(
        convolve(graph, narrow, `${at}.conv2`, `${at}.bn2`, stride),
        `${at}.conv2`,
      );
      const wide = round(convolve(graph, mixed, `${at}.conv3`, `${at}.bn3`), `${at}.conv3`);
      const skip = `${at}.downsample`;
      const shortcut =
        block > 0 ? trunk : round(convolve(graph, trunk, `${skip}.0`, `${skip}.1`, stride), skip);
      trunk = relu(graph.op("Add", [shortcut.value, wide.value]), at);
    }
  }
  return trunk.value;
};

/** DETR's sine code for each cell of a [1, rows, columns, channels] map, as [1, cells, WIDTH]. */
const positions = (graph: GraphBuilder, map: Value): Value => {
  const half = Array.from({ length: WIDTH / 2 }, (_, index) => index);
  const rates = graph.constant(
    half.map((i) => (2 * Math.PI) / 10_000 ** ((i - (i % 2)) / half.length)),
  );
  const phases = graph.constant(half.map((i) => ((i % 2) * Math.PI) / 2));
  const grid = graph.op("Shape", [map], { start: 1, end: 3 });
  const cells = graph.op("Concat", [grid, graph.ints(1)], { axis: 0 });
  const one = graph.constant(1);
  const along = (axis: number, shape: Value) => {
    const size = graph.op("Gather", [grid, graph.constant(axis, "int64")]);
    const count = graph.op("Cast", [size], { to: DataType.float32 });
    const places = graph.op("Range", [one, graph.op("Add", [count, one]), one]);
    const shares = graph.op("Reshape", [graph.op("Div", [places, count]), shape]);
    const waves = graph.op("Sin", [graph.op("Add", [graph.op("Mul", [shares, rates]), phases])]);
    return graph.op("Expand", [waves, cells]);
  };
  const code = [along(0, graph.ints(-1, 1, 1)), along(1, graph.ints(1, -1, 1))];
  return graph.op("Reshape", [graph.op("Concat", code, { axis: 2 }), graph.ints(1, -1, WIDTH)]);
};

const transformer = (graph: GraphBuilder, cells: Value, places: Value, precision: Precision) => {
  const add = (a: Value, b: Value) => graph.op("Add", [a, b]);
  const attend = (state: Value, name: string, query: Value, key: Value, value: Value) => {
    const projected = Object.entries({ q: query, k: key, v: value }).map(([role, input]) =>
      linear(graph, input, `${name}.${role}_proj`, precision),
    );
    const mixed = graph.op("com.microsoft:MultiHeadAttention", projected, { num_heads: HEADS });
    const update = linear(graph, mixed, `${name}.out_proj`, precision);
    return layerNorm(graph, add(state, update), `${name}_layer_norm`);
  };
  const attendToSelf = (state: Value, layer: string, code: Value) => {
    const placed = add(state, code);
    return attend(state, `${layer}.self_attn`, placed, placed, state);
  };
  const feedForward = (state: Value, layer: string) => {
    const hidden = graph.op("Relu", [linear(graph, state, `${layer}.fc1`, precision)]);
    const update = linear(graph, hidden, `${layer}.fc2`, precision);
    return layerNorm(graph, add(state, update), `${layer}.final_layer_norm`);
  };

  let scene = cells;
  for (let index = 0; index < LAYERS; index++) {
    const layer = `model.encoder.layers.${index}`;
    scene = feedForward(attendToSelf(scene, layer, places), layer);
  }
  const keys = add(scene, places);
  const queries = graph.op("Unsqueeze", [
    graph.weight("model.query_position_embeddings.weight"),
    graph.ints(0),
  ]);
  let objects = graph.op("Mul", [queries, graph.constant(0)]);
  for (let index = 0; index < LAYERS; index++) {
    const layer = `model.decoder.layers.${index}`;
    objects = attendToSelf(objects, layer, queries);
    objects = attend(objects, `${layer}.encoder_attn`, add(objects, queries), keys, scene);
    objects = feedForward(objects, layer);
  }
  return layerNorm(graph, objects, "model.decoder.layernorm");
};

const detr = (graph: GraphBuilder, round: Round, precision: Precision): void => {
  const picture = graph.input("rgba", "uint8", [1, "height", "width", 4]);
  const size = graph.input("size", "int64", [4]);
  const scaled = graph.op("Resize", [picture, "", "", size], { mode: "linear" });
  const value = graph.op("DequantizeLinear", [
    patches(graph, scaled),
    graph.constant(1),
    graph.constant(GREY, "uint8"),
  ]);
  const pixels = precision === "int8" ? { value, step: 1 } : { value };

  const map = graph.op("Transpose", [resnet(graph, pixels, round)], { perm: [0, 2, 3, 1] });
  const features = linear(graph, map, "model.input_projection", precision);
  const cells = graph.op("Reshape", [features, graph.ints(1, -1, WIDTH)]);
  const objects = transformer(graph, cells, positions(graph, features), precision);

  const boxes = ["Relu", "Relu", "Sigmoid"].reduce(
    (value, activation, index) =>
      graph.op(activation, [linear(graph, value, `bbox_predictor.layers.${index}`, "float32")]),
    objects,
  );
  graph.output("logits", linear(graph, objects, "class_labels_classifier", "float32"));
  graph.output("pred_boxes", boxes);
  graph.output("features", features);
};

/** DETR-R50 in int8. It scales `rgba`, a picture of any shape, to `size`. */
export const detrGraph = (weights: Weights, ranges: Ranges): Uint8Array => {
  const graph = new GraphBuilder(weights);
  detr(graph, roundTo(graph, ranges), "int8");
  return graph.encode();
};

/** The same network unrounded, with an output for each activation that needs a range. */
export const detrCalibrationGraph = (weights: Weights) => {
  const graph = new GraphBuilder(weights);
  const activations: Array<string> = [];
  const expose: Round = (value, name) => {
    graph.output(name, value);
    activations.push(name);
    return { value };
  };
  detr(graph, expose, "float32");
  return { graph: graph.encode(), activations };
};
