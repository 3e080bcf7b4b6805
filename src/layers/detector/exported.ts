import { basename } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Failure } from "../../domain/Failure.ts";
import { startModelProcess } from "../models/modelProcess.ts";
import { scriptBeside } from "../runtime/beside.ts";
import { onTheCores } from "../runtime/Cores.ts";
import { locateModel } from "../onnx/locate.ts";
import { Detector, SIGHT_NICENESS } from "./Detector.ts";
import type { worker } from "./exportedWorker.ts";

const HUB_FILES = ["onnx/model.onnx", "config.json", "preprocessor_config.json"];

/** A YOLO11 or DETR-family ONNX model, from a file, a folder or a name on huggingface.co. */
export const layerExportedDetector = (source: string) =>
  Layer.effect(
    Detector,
    Effect.gen(function* () {
      const files = yield* locateModel("sight.detector", source, HUB_FILES);
      const file =
        files.length === 1 ? files[0] : files.find((path) => basename(path) === "model.onnx");
      if (!file) {
        return yield* new Failure({
          message: `${source} holds ${files.length === 0 ? "no ONNX file" : "several ONNX files"}.`,
          hint: "Set sight.detector to the model's own file.",
        });
      }
      const model = yield* startModelProcess<typeof worker>({
        part: "detector",
        worker: scriptBeside(import.meta.url, "exportedWorker"),
        options: { file },
        niceness: SIGHT_NICENESS,
      });
      // A wrong file should stop the start, not leave Sotto running blind.
      yield* model.ready;
      return { detect: (frame) => onTheCores("look")(model.call("detect", frame)) };
    }),
  );
