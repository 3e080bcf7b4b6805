import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureProgram } from "../../scripts/setup/program.js";

/** The bundle that users run. */
const MAIN = await ensureProgram();

/** Every home is new, and a daemon would begin by offering to learn the wearer's voice. */
const NO_OFFER = { SOTTO_HEARING_ASK_TO_ENROLL: "false" };

/** The finder is then loaded only by the tests that want something found. */
const NO_FINDER = { SOTTO_SIGHT_EVERYDAY: "false" };

export const scratch = () => mkdtempSync(join(tmpdir(), "sotto-test-"));

export const writeScratch = (name, content) => {
  const file = join(scratch(), name);
  writeFileSync(file, content);
  return file;
};

export const writeLog = (rows) =>
  writeScratch("log.jsonl", rows.map((row) => JSON.stringify(row)).join("\n"));

export const ffmpeg = (...args) => execFileSync("ffmpeg", ["-v", "error", "-y", ...args]);

/** Starts the real CLI, in a process group of its own and with an empty home. */
export const startSotto = (args, env = {}) => {
  const child = spawn(process.execPath, [MAIN, ...args], {
    env: {
      ...process.env,
      ...NO_FINDER,
      SOTTO_HOME: scratch(),
      ...(args[0] === "run" && NO_OFFER),
      ...env,
    },
    detached: true,
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const events = () =>
    output.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const of = (type) => events().filter((event) => event.type === type);
  const ended = once(child, "close").then(([code]) => ({ code, ...output, events, of }));
  const until = async (found) => {
    for (const end = Date.now() + 120_000; !events().some(found);) {
      if (Date.now() > end) throw new Error(`This never came: ${String(found)}`);
      if (child.exitCode !== null) throw new Error(`Sotto ended early: ${output.stderr}`);
      await sleep(50);
    }
    return events().find(found);
  };
  return { child, ended, until, of };
};

export const sotto = (args, env = {}) => startSotto(args, env).ended;
