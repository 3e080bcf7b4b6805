import { fileURLToPath } from "node:url";
import ort from "onnxruntime-node";
import type { Scores } from "../../domain/language/reading.ts";
import { type MiniLm, STATE_WIDTH } from "../embedder/miniLmNetwork.ts";
import { openSession } from "../onnx/session.ts";

const HEAD = fileURLToPath(new URL("fitted/head.onnx", import.meta.url));

/** The fitted head, over MiniLM's states. `npm run fit` writes it. */
export const openHead = async (miniLm: MiniLm) => {
  const session = await openSession(HEAD, {
    intraOpNumThreads: 1,
  });
  return async (words: ReadonlyArray<string>): Promise<Scores> => {
    const { states, starts } = await miniLm.statesOf(words);
    const outputs = await session.run({
      states: new ort.Tensor(states, [1, states.length / STATE_WIDTH, STATE_WIDTH]),
      starts: new ort.Tensor(BigInt64Array.from(starts, BigInt), [1, starts.length]),
    });
    const of = (name: keyof Scores) => outputs[name]!.data as Float32Array;
    return { votes: of("votes"), marks: of("marks"), weights: of("weights"), begins: of("begins") };
  };
};
