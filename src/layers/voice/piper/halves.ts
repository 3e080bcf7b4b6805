import proto from "onnx-proto";

// A voice's large weights are kept in 16 bits, and widened as each is used. That halves their
// memory, and what it changes in the sound is 40 dB down.

const { onnx } = proto;
const { FLOAT, FLOAT16 } = onnx.TensorProto.DataType;
const LARGE_BYTES = 65_536;

/** The tensors with the large ones moved to `weights`, and the nodes that give those their old names. */
export const inHalves = (all: ReadonlyArray<proto.onnx.ITensorProto>, location: string) => {
  const widening: Array<proto.onnx.INodeProto> = [];
  const pieces: Array<Uint8Array> = [];
  let offset = 0;
  const tensors = all.map((tensor): proto.onnx.ITensorProto => {
    const { name, dataType, dims, rawData } = tensor;
    if (dataType !== FLOAT || !rawData || rawData.length < LARGE_BYTES) return tensor;
    const { buffer } = new Float16Array(new Float32Array(new Uint8Array(rawData).buffer));
    const place = { location, offset, length: buffer.byteLength };
    offset += buffer.byteLength;
    pieces.push(new Uint8Array(buffer));
    widening.push({
      opType: "Cast",
      input: [`${name}_halved`],
      output: [name!],
      attribute: [{ name: "to", type: onnx.AttributeProto.AttributeType.INT, i: FLOAT }],
    });
    return {
      name: `${name}_halved`,
      dataType: FLOAT16,
      dims,
      dataLocation: onnx.TensorProto.DataLocation.EXTERNAL,
      externalData: Object.entries(place).map(([key, at]) => ({ key, value: String(at) })),
    };
  });
  return { tensors, widening, weights: Buffer.concat(pieces) };
};
