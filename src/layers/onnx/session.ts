import { mkdir, rm, writeFile } from "node:fs/promises";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import ort from "onnxruntime-node";
import { ensureBuilt } from "../models/built.ts";
import { modelCache } from "../models/cache.ts";
import { int8Overflows } from "./overflow.ts";
import { runBeside } from "./runBeside.ts";

export type SessionOptions = ort.InferenceSession.SessionOptions;

/** Sotto shares the machine, so a model takes two cores at most. */
export const THREADS = Math.min(2, availableParallelism());

/** For a graph whose shapes differ from run to run: memory set aside for one would mostly lie idle. */
export const UNPLANNED: SessionOptions = { enableMemPattern: false, enableCpuMemArena: false };

let overflows: Promise<boolean> | undefined;

const withDefaults = async (options: SessionOptions): Promise<SessionOptions> => ({
  intraOpNumThreads: THREADS,
  logSeverityLevel: 3,
  ...options,
  extra: {
    ...options.extra,
    session: {
      // Idle threads would otherwise spin between runs.
      force_spinning_stop: "1",
      // Within a run, a long spin waits for a thread that another model has pushed off its core.
      intra_op: { spin_duration_us: "50" },
      // Unsigned weights cannot overflow, but take twice as long.
      x64quantprecision: (await (overflows ??= int8Overflows())) ? "1" : "0",
      ...(options.extra?.["session"] as object | undefined),
    },
  },
});

/** Asked for some of its outputs, 1.23 gives them the wrong names. Older Macs have no later one. */
const withOutputsPicked = (session: ort.InferenceSession) => {
  const run = session.run.bind(session);
  session.run = async (feeds: ort.InferenceSession.FeedsType, names?: object) => {
    if (!Array.isArray(names)) return run(feeds, names ?? {});
    const all = await run(feeds);
    return Object.fromEntries(names.map((name: string) => [name, all[name]!]));
  };
  return session;
};

export const openSession = async (model: string | Uint8Array, options: SessionOptions = {}) => {
  const session = await ort.InferenceSession.create(model as string, await withDefaults(options));
  return ort.env.versions.common.startsWith("1.23.") ? withOutputsPicked(session) : session;
};

const GRAPH_FILE = "graph.onnx";

/** The folded weights get a file of their own, which is mapped into memory and not copied. */
const compile = async (graph: Uint8Array, options: SessionOptions, into: string) => {
  // Beside the publisher's weights, which it names by a relative path.
  const source = `${into}.source`;
  const session = {
    ...(options.extra?.["session"] as object),
    optimized_model_external_initializers_file_name: "weights",
    disable_prepacking: "1",
  };
  const settings = {
    ...options,
    enableCpuMemArena: false,
    optimizedModelFilePath: join(into, GRAPH_FILE),
    extra: { ...options.extra, session },
  };
  const lock = join(modelCache(), "compiling.lock");
  try {
    await mkdir(modelCache(), { recursive: true });
    await writeFile(source, graph);
    await runBeside(import.meta.url, "compile", [source, JSON.stringify(settings), lock]);
  } finally {
    await rm(source, { force: true });
  }
};

/**
 * Opens a graph that points into the weights in `folder`. The first time, or if the result has
 * been damaged since, it is folded and optimised for this processor. A process of its own does
 * that, so that the memory it takes is given back.
 */
export const openGraph = async (
  folder: string,
  name: string,
  graph: Uint8Array,
  options: SessionOptions = {},
): Promise<ort.InferenceSession> => {
  const complete = await withDefaults(options);
  const machine = `${ort.env.versions.common} ${cpus()[0]?.model} ${JSON.stringify(complete.extra)}`;
  const compiled = await ensureBuilt(folder, name, [graph, machine], (into) =>
    compile(graph, complete, into),
  );
  return openSession(join(compiled, GRAPH_FILE), {
    ...options,
    graphOptimizationLevel: "disabled",
  });
};
