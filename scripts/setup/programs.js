import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import {
  findIn,
  fromConda,
  inRuntime,
  onPath,
  provide,
  runtime,
  say,
  SetupFailure,
  step,
  windows,
} from "./system.js";

const NODE = 24;
const DOWNLOAD_MILLISECONDS = 15 * 60_000;

const get = async (url) => {
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MILLISECONDS) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
};

const fromNodejsOrg = async () => {
  const mirror = process.env.NODEJS_ORG_MIRROR || "https://nodejs.org/dist";
  const release = `${mirror.replace(/\/+$/, "")}/latest-v${NODE}.x`;
  const ending = `-${windows ? "win" : process.platform}-${process.arch}.${windows ? "zip" : "tar.gz"}`;
  const sums = (await get(`${release}/SHASUMS256.txt`)).toString().split("\n");
  const [sum, name] = sums.find((line) => line.endsWith(ending))?.split(/\s+/) ?? [];
  if (!name) throw new Error("there is no build for this system");
  say(`Downloading ${name} into ${runtime}. This happens once.`);
  const archive = await get(`${release}/${name}`);
  const { createHash } = await import("node:crypto");
  if (createHash("sha256").update(archive).digest("hex") !== sum)
    throw new Error("the download's SHA-256 is not the published one");
  const cwd = join(runtime, "node");
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "archive"), archive);
  // Windows' own tar reads zip files; the one that comes with Git does not.
  const tar = windows ? join(process.env.SystemRoot, "System32", "tar.exe") : "tar";
  if (!step(tar, ["-xf", "archive", "--strip-components=1"], { cwd }))
    throw new Error("tar could not unpack it");
  rmSync(join(cwd, "archive"));
  return true;
};

/** The path of a Node that is new enough: this one, or else a private one, put first on the PATH. */
export const ensureNode = async () => {
  if (parseInt(process.versions.node) >= NODE) return process.execPath;
  const install = async () => fromConda("node", `nodejs=${NODE}`) || fromNodejsOrg();
  await provide("node", install).catch((error) => {
    throw new SetupFailure(
      `Sotto needs Node ${NODE}, and could not get it: ${(error.cause ?? error).message}.\n` +
        `Install Node ${NODE} or later from https://nodejs.org and try again.`,
    );
  });
  const node = inRuntime("node", "node");
  process.env.PATH = `${dirname(node)}${delimiter}${process.env.PATH}`;
  return node;
};

const PACKAGE_MANAGERS = [
  ["brew", "install", "ffmpeg"],
  ["winget", "install", "--exact", "--id", "Gyan.FFmpeg"],
  ["apt-get", "install", "-y", "ffmpeg"],
  ["dnf", "install", "-y", "ffmpeg-free"],
  ["pacman", "-S", "--noconfirm", "ffmpeg"],
  ["zypper", "install", "-y", "ffmpeg"],
];

const agreed = async (question) => {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  return /^y/i.test(answer.trim());
};

const fromPackageManager = async () => {
  const found = PACKAGE_MANAGERS.find(([manager]) => onPath(manager));
  if (!found) return say("ffmpeg is missing. Install it from https://ffmpeg.org/download.html.");
  const command = found[0] === "brew" || windows || !process.getuid() ? found : ["sudo", ...found];
  const typed = command.join(" ");
  if (!(await agreed(`Sotto needs ffmpeg. Run "${typed}"?`)))
    return say(`ffmpeg is missing. Install it with: ${typed}`);
  spawnSync(command[0], command.slice(1), { stdio: ["inherit", 2, 2] });
};

const foldersIn = (folder) => {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
};

/** winget adds its programs to the PATH of terminals that are opened later, not to this one's. */
const fromWinget = () => {
  if (!windows) return undefined;
  const packages = join(process.env.LOCALAPPDATA ?? "", "Microsoft", "WinGet", "Packages");
  const builds = foldersIn(packages)
    .filter((folder) => folder.includes("Gyan.FFmpeg"))
    .flatMap(foldersIn);
  return findIn(
    builds.map((build) => join(build, "bin")),
    "ffmpeg",
  );
};

const privateFfmpeg = async () =>
  (await provide("ffmpeg", () => fromConda("ffmpeg", "ffmpeg")))
    ? inRuntime("ffmpeg", "ffmpeg")
    : undefined;

/** Puts ffmpeg on the PATH if it can. Without it, whatever needs it says so, and the rest works. */
export const ensureFfmpeg = async () => {
  if (process.env.SOTTO_FFMPEG || (onPath("ffmpeg") && onPath("ffprobe"))) return;
  const ffmpeg =
    fromWinget() ?? (await privateFfmpeg()) ?? (await fromPackageManager().then(fromWinget));
  if (ffmpeg) process.env.PATH = `${process.env.PATH}${delimiter}${dirname(ffmpeg)}`;
};
