import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, it, vi } from "@effect/vitest";
import { isOlderMac } from "../../scripts/setup/onnxRuntime.js";
import { scratch, writeScratch } from "../support/cli.ts";

const script = (name) => new URL(`../../scripts/setup/${name}`, import.meta.url);

const plant = (file, content = "") => {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
};

const evaluate = (code, env, ...flags) =>
  execFileSync(process.execPath, [...flags, "--input-type=module", "-e", code], {
    env: { ...process.env, ...env },
    encoding: "utf8",
  }).trim();

it("finds the ffmpeg that winget has installed, before it is on the PATH", () => {
  const home = scratch();
  const winget = "Microsoft/WinGet/Packages/Gyan.FFmpeg_Microsoft.Winget.Source_8wekyb3d8bbwe";
  const bin = join(home, winget, "ffmpeg-9.0.2-full_build/bin");
  plant(join(bin, "ffmpeg.exe"));
  const code = `Object.defineProperty(process, "platform", { value: "win32" });
    await (await import("${script("programs.js")}")).ensureFfmpeg();
    console.log(process.env.PATH);`;
  expect(evaluate(code, { LOCALAPPDATA: home, PATH: home, SOTTO_FFMPEG: "" })).toContain(bin);
});

it("gives Intel Macs and macOS 13 an ONNX Runtime of their own", () => {
  expect(isOlderMac("darwin", "x64", "24.6.0")).toBe(true);
  expect(isOlderMac("darwin", "arm64", "22.6.0")).toBe(true);
  expect(isOlderMac("darwin", "arm64", "23.0.0")).toBe(false);
  expect(isOlderMac("linux", "x64", "6.1.0")).toBe(false);

  const folder = scratch();
  plant(join(folder, "node_modules/onnxruntime-node/dist/index.js"), 'module.exports = "private"');
  const code = 'import ort from "onnxruntime-node"; console.log(ort)';
  const preload = `--import=${script("useOnnxRuntime.js")}`;
  expect(evaluate(code, { SOTTO_ONNXRUNTIME: folder, NODE_OPTIONS: preload })).toBe("private");
});

const keeperFor = (source) => {
  const log = join(scratch(), "service.log");
  const program = writeScratch("program.cjs", source);
  return { log, args: [fileURLToPath(script("keepRunning.js")), log, process.execPath, program] };
};

it("restarts a service that crashes but not one that stops, and logs no timeline", async () => {
  const { log, args } = keeperFor(`const fs = require("fs"), mark = __filename + ".ran";
    console.log("overheard");
    if (!fs.existsSync(mark)) fs.writeFileSync(mark, ""), console.error("Ouch."), process.exit(1);`);
  expect(await once(spawn(process.execPath, args), "exit")).toEqual([0, null]);
  expect(readFileSync(log, "utf8")).toBe(
    "Ouch.\nSotto ended with code 1, and is being restarted.\n",
  );
});

it.skipIf(process.platform === "win32")(
  "stops a service when what started it is killed",
  async () => {
    const { args } =
      keeperFor(`const write = (end) => require("fs").writeFileSync(__filename + end, "");
    process.on("SIGTERM", () => (write(".stopped"), process.exit(130)));
    write(".started"); setInterval(() => {}, 1000);`);
    const starter = spawn("sh", ["-c", '"$@"; true', "sh", process.execPath, ...args]);
    await vi.waitUntil(() => existsSync(`${args.at(-1)}.started`), 60_000);
    starter.kill("SIGKILL");
    await expect.poll(() => existsSync(`${args.at(-1)}.stopped`), { timeout: 60_000 }).toBe(true);
  },
);

it("bundles a checkout again when a source has changed, with the programs that it starts", () => {
  const root = scratch();
  cpSync(fileURLToPath(script("")), join(root, "scripts/setup"), { recursive: true });
  symlinkSync(fileURLToPath(script("../../node_modules")), join(root, "node_modules"), "junction");
  plant(join(root, "tsconfig.json"), "{}");
  plant(join(root, "package.json"), '{ "type": "module", "dependencies": {} }');
  plant(
    join(root, "src/cli/main.ts"),
    `import { scriptBeside } from "./beside.ts";
    await import(String(scriptBeside(import.meta.url, "../parts/worker")));`,
  );
  cpSync(
    fileURLToPath(script("../../src/layers/runtime/beside.ts")),
    join(root, "src/cli/beside.ts"),
  );
  plant(join(root, "src/parts/data.txt"), "data");
  const run = (word) => {
    plant(
      join(root, "src/parts/worker.ts"),
      `import { readFileSync } from "node:fs";
      console.log("${word}", readFileSync(new URL("data.txt", import.meta.url), "utf8"));`,
    );
    const program = pathToFileURL(join(root, "scripts/setup/program.js")).href;
    const main = evaluate(`console.log(await (await import("${program}")).ensureProgram())`);
    return execFileSync(process.execPath, ["--no-strip-types", main], { encoding: "utf8" });
  };
  expect(["old", "new"].map(run)).toEqual(["old data\n", "new data\n"]);
});
