import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { fetchModel } from "../models/modelFiles.ts";
import { startModelProcess } from "../models/modelProcess.ts";
import { scriptBeside } from "../runtime/beside.ts";
import { onTheCores } from "../runtime/Cores.ts";
import { Detector, SIGHT_NICENESS } from "./Detector.ts";
import { DETR_MODEL } from "./detrModel.ts";
import type { worker } from "./detrWorker.ts";

/** DETR-R50 in int8, which finds objects and describes their appearance in one pass. */
export const layerDetr = Layer.effect(
  Detector,
  Effect.gen(function* () {
    const model = yield* startModelProcess<typeof worker>({
      part: "detector",
      worker: scriptBeside(import.meta.url, "detrWorker"),
      options: { folder: yield* fetchModel(DETR_MODEL) },
      niceness: SIGHT_NICENESS,
    });
    return { detect: (frame) => onTheCores("look")(model.call("detect", frame)) };
  }),
);
