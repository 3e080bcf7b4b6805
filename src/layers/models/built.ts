import { createHash } from "node:crypto";
import {
  mkdir,
  open,
  readdir,
  readFile,
  rename,
  rm,
  stat,
  utimes,
  writeFile,
} from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";

const SEAL = "checksums";
const CHUNK_BYTES = 1 << 20;
/** Another release, voice or processor may share the folder, so its builds do not go at once. */
const UNUSED_MS = 30 * 86_400_000;

/** CRC-32 finds damage as surely as SHA-256 does, and is quick enough for every start. */
const checksumsOf = async (folder: string): Promise<string> => {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let lines = "";
  for (const name of (await readdir(folder)).filter((name) => name !== SEAL).sort()) {
    await using file = await open(join(folder, name));
    let [sum, size] = [0, 0];
    for (let read; (read = (await file.read(chunk)).bytesRead) > 0; size += read)
      sum = crc32(chunk.subarray(0, read), sum);
    lines += `${sum} ${size} ${name}\n`;
  }
  return lines;
};

const isIntact = (folder: string): Promise<boolean> =>
  Promise.all([readFile(join(folder, SEAL), "utf8"), checksumsOf(folder)]).then(
    ([sealed, found]) => sealed !== "" && sealed === found,
    () => false,
  );

/** Sees that `target` holds just what `build` wrote into a folder: if not, it is built again. */
const ensureIntact = async (
  target: string,
  build: (folder: string) => Promise<void>,
): Promise<void> => {
  if (await isIntact(target)) return;
  const partial = `${target}.${process.pid}.part`;
  try {
    await mkdir(partial, { recursive: true });
    await build(partial);
    await writeFile(join(partial, SEAL), await checksumsOf(partial));
    // Another run may finish the same work at any moment.
    if (await isIntact(target)) return;
    await rm(target, { recursive: true, force: true });
    await rename(partial, target).catch(async (error: unknown) => {
      if (!(await isIntact(target))) throw error;
    });
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
};

/** The seal's time says when a build was last used. */
const pruneBuilds = async (folder: string, name: string) => {
  for (const other of await readdir(folder)) {
    if (!other.startsWith(`${name}.`)) continue;
    const seal = await stat(join(folder, other, SEAL)).catch(() => undefined);
    if (seal && seal.mtimeMs < Date.now() - UNUSED_MS)
      await rm(join(folder, other), { recursive: true, force: true });
  }
};

/**
 * Gives the path, within `folder`, of what `build` makes of `ingredients`. It is built once, and
 * other builds of that name go when they have long been unused.
 */
export const ensureBuilt = async (
  folder: string,
  name: string,
  ingredients: ReadonlyArray<string | NodeJS.ArrayBufferView>,
  build: (into: string, target: string) => Promise<void>,
): Promise<string> => {
  const hash = ingredients.reduce((sum, each) => sum.update(each), createHash("sha256"));
  const target = join(folder, `${name}.${hash.digest("hex").slice(0, 12)}`);
  await ensureIntact(target, (into) => build(into, target));
  // The folder may be read-only.
  await utimes(join(target, SEAL), new Date(), new Date())
    .then(() => pruneBuilds(folder, name))
    .catch(() => {});
  return target;
};
