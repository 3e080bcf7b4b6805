import { spawn } from "node:child_process";
import { cpSync, rmSync, statSync } from "node:fs";
import nodeModule from "node:module";
import { constants } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { binOf, ensureDependencies } from "./dependencies.js";
import { ensureOnnxRuntime } from "./onnxRuntime.js";
import { ensureProgram, packageProgram } from "./program.js";
import { ensureFfmpeg, ensureNode } from "./programs.js";
import { checkout, root, runtime, say, SetupFailure, step, windows } from "./system.js";

const ENTRIES = {
  bench: "bench/main.ts",
  "bench:peers": "bench/peers/main.ts",
  eval: "bench/eval/main.ts",
  fit: "scripts/reader/fit.ts",
  soak: "bench/soak/main.ts",
};

/** Each is a list of tools to run in turn: the package, its command, and the arguments. */
const CHORES = {
  check: [
    ["typescript", "tsc"],
    ["typescript", "tsc", "-p", "src/dashboard"],
    ["oxlint", "oxlint", "--type-aware", "--deny-warnings"],
    ["oxfmt", "oxfmt", "--check"],
  ],
  format: [["oxfmt", "oxfmt"]],
  build: [["typescript", "tsc", "-p", "tsconfig.build.json"]],
};

/** Runs a program in this very process, which saves starting Node a second time. */
const become = async (node, [entry, ...args]) => {
  nodeModule.enableCompileCache(process.env.NODE_COMPILE_CACHE);
  if (process.env.SOTTO_ONNXRUNTIME) await import("./useOnnxRuntime.js");
  process.argv = [node, entry, ...args];
  await import(pathToFileURL(entry).href);
};

/** Runs a program as a child, and passes signals down and its exit code up. */
const waitFor = (node, [entry, ...args]) => {
  const preload = ["--import", pathToFileURL(join(root, "scripts/setup/followParent.js")).href];
  const env = { ...process.env, SOTTO_LAUNCHER: String(process.pid) };
  const child = spawn(node, [...preload, entry, ...args], { stdio: "inherit", env });
  // On Windows, kill() ends a process outright; the console gives it Ctrl-C itself.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(signal, () => windows || child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
};

const doChore = async (node, task) => {
  const dist = join(root, "dist");
  if (task === "build") rmSync(dist, { recursive: true, force: true });
  const results = CHORES[task].map(([name, command, ...args]) =>
    step(node, [binOf(name, command), ...args], { cwd: root }),
  );
  if (results.includes(false)) process.exit(1);
  if (task !== "build") return;
  const isData = (path) =>
    path !== join(root, "src", "dashboard") &&
    (statSync(path).isDirectory() || !path.endsWith(".ts"));
  cpSync(join(root, "src"), dist, { recursive: true, filter: isData });
  if (!step(node, [join(dist, "server/web/prebuild.js")])) process.exit(1);
  await packageProgram();
};

const prepare = async (task, args) => {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  // The compiler runs on any Node, so an install from git needs no second one to build.
  const node = task === "build" ? process.execPath : await ensureNode();
  if (checkout) ensureDependencies();
  if (task in CHORES) return doChore(node, task);
  await ensureFfmpeg();
  await ensureOnnxRuntime();
  if (task === "test") return [node, [binOf("vitest"), "run", ...args]];
  process.env.NODE_COMPILE_CACHE ??= join(runtime, "compiled");
  if (task === "start") return [node, [await ensureProgram(), ...args]];
  if (task !== "script") return [node, [join(root, ENTRIES[task]), ...args]];
  if (!args[0]) throw new SetupFailure("Name the file to run: npm run script -- FILE.ts");
  // So that an example's `import "sotto"` finds the source, with no build.
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ""} --conditions=sotto-source`;
  return [node, [resolve(args[0]), ...args.slice(1)]];
};

/** Gets whatever a task needs and is missing, then runs it. */
export const launch = async (task, args) => {
  const program = await prepare(task, args).catch((error) => {
    say(error instanceof SetupFailure ? error.message : `Set-up failed: ${error.message}`);
    process.exit(1);
  });
  if (!program) return;
  if (task === "start" && program[0] === process.execPath) await become(...program);
  else waitFor(...program);
};
