import proto from "onnx-proto";
import { inHalves } from "./halves.ts";

// A Piper voice is one network: text encoder, flow, vocoder. The last two are convolutions over
// time and take most of the work, so cut apart from the first they can run a window at a time.

const { onnx } = proto;
const { FLOAT, FLOAT16, INT64 } = onnx.TensorProto.DataType;
type Node = proto.onnx.INodeProto;

export const PARTS = ["encoder", "flow", "vocoder"] as const;
export type Part = (typeof PARTS)[number];

/** A prime, so that the table does not repeat in step with any tensor's rows. */
const NOISE_SAMPLES = 8191;

const noiseTable = (): Float32Array => {
  let seed = 1;
  const uniform = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  for (let skipped = 0; skipped < 8; skipped++) uniform();
  return Float32Array.from(
    { length: NOISE_SAMPLES },
    () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
  );
};

const noiseTensors = (): Array<proto.onnx.ITensorProto> => [
  { name: "noise", dataType: FLOAT, dims: [NOISE_SAMPLES], floatData: [...noiseTable()] },
  { name: "noise_count", dataType: INT64, int64Data: [NOISE_SAMPLES] },
  { name: "noise_start", dataType: INT64, int64Data: [0] },
  { name: "noise_step", dataType: INT64, int64Data: [1] },
];

/** Reads noise from a table: a line then sounds the same, and lasts as long, in every replay. */
const withFixedNoise = (node: Node): Array<Node> => {
  if (node.opType !== "RandomNormalLike") return [node];
  const [like, out] = [node.input![0]!, node.output![0]!];
  const step = (opType: string, ...input: Array<string>) => ({
    opType,
    input,
    output: [out + opType],
  });
  return [
    step("Size", like),
    step("Shape", like),
    step("Range", "noise_start", `${out}Size`, "noise_step"),
    step("Mod", `${out}Range`, "noise_count"),
    step("Gather", "noise", `${out}Mod`),
    { ...step("Reshape", `${out}Gather`, `${out}Shape`), output: [out] },
  ];
};

const NOT_PIPER = "the file is not a whole Piper voice";

const decode = (file: Uint8Array) => {
  try {
    return onnx.ModelProto.decode(file);
  } catch {
    throw new Error(NOT_PIPER);
  }
};

/** Three small graphs, and their `weights`, which they expect at `location`. */
export const splitVoice = (
  file: Uint8Array,
  location: string,
): Record<Part | "weights", Uint8Array> => {
  const model = decode(file);
  const { graph } = model;
  if (!graph) throw new Error(NOT_PIPER);
  const nodes = graph.node!.flatMap(withFixedNoise);
  const makers = new Map(nodes.flatMap((node) => node.output!.map((name) => [name, node])));

  const fedTo = (weight: RegExp): string => {
    const node = nodes.find(({ input }) => weight.test(input?.[1] ?? ""));
    if (!node) throw new Error(NOT_PIPER);
    return node.input![0]!;
  };
  const before = (name: string, index = 0) => makers.get(name)!.input![index]!;
  const latent = fedTo(/^dec\.conv_pre\.weight$/);
  const mask = before(latent, 1);
  const prior = before(before(fedTo(/^flow\.flows\.\d+\.pre\.weight$/)));

  const { tensors, widening, weights } = inHalves(graph.initializer!, location);
  tensors.push(...noiseTensors());
  nodes.unshift(...widening);
  const floats = (name: string) => ({ name, type: { tensorType: { elemType: FLOAT } } });
  const halves = (name: string) => ({ name, type: { tensorType: { elemType: FLOAT16 } } });

  /** All that `output` needs, back to the given tensors, which become inputs under new names. */
  const extract = (inputs: Record<string, string>, output: string): Uint8Array => {
    const given = new Set(Object.values(inputs));
    const needed = new Set([output]);
    const kept = nodes.toReversed().filter((node) => {
      if (!node.output!.some((name) => needed.has(name) && !given.has(name))) return false;
      for (const name of node.input!) needed.add(name);
      return true;
    });
    const rename = (from: string, to: string) => ({
      opType: "Identity",
      input: [from],
      output: [to],
    });
    return onnx.ModelProto.encode({
      irVersion: model.irVersion,
      opsetImport: model.opsetImport,
      graph: {
        name: "piper",
        node: [
          ...Object.entries(inputs).map(([name, inner]) => rename(name, inner)),
          ...kept.reverse(),
          rename(output, "result"),
        ],
        initializer: tensors.filter(({ name }) => needed.has(name!)),
        input: [
          ...Object.keys(inputs).map(floats),
          ...graph.input!.filter(({ name }) => needed.has(name!)),
          // A weight that may be overridden is no constant, and so is not widened for good.
          ...widening.flatMap(({ input }) => input!.filter((name) => needed.has(name))).map(halves),
        ],
        output: [floats("result")],
      },
    }).finish();
  };

  return {
    weights,
    encoder: extract({}, prior),
    flow: extract({ frames: prior, mask }, latent),
    vocoder: extract({ frames: latent }, graph.output![0]!.name!),
  };
};
