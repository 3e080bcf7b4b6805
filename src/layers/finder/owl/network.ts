import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { SIGN_WORDS } from "../../../domain/sight/placing.ts";
import type { Vector } from "../../../domain/vector.ts";
import { ensureBuilt } from "../../models/built.ts";
import { WIDTH } from "./ordinary.ts";
import { embedPhrases } from "./phrases.ts";
import { openPictures } from "./pictures.ts";
import { DESCRIPTIONS, phraseFor, PORTABLE, SURROUNDINGS } from "./words.ts";

export const floatsIn = async (file: string | URL): Promise<Float32Array> =>
  new Float32Array(Uint8Array.from(await readFile(file)).buffer);

export const rowsIn = (matrix: Float32Array): Array<Vector> =>
  Array.from({ length: matrix.length / WIDTH }, (_, row) =>
    matrix.subarray(row * WIDTH, (row + 1) * WIDTH),
  );

const NAMES_KEPT = 1000;

/** The words that every run needs take seconds to embed, so they are kept beside the model. */
const standingWords = async (folder: string) => {
  const words = [
    ...new Set([
      ...PORTABLE,
      ...SURROUNDINGS,
      ...SIGN_WORDS,
      ...Object.values(DESCRIPTIONS).flat(),
    ]),
  ];
  const phrases = words.map(phraseFor);
  const built = await ensureBuilt(folder, "words", [phrases.join("\n")], async (into) =>
    writeFile(join(into, "vectors"), await embedPhrases(folder, phrases)),
  );
  return new Map(
    rowsIn(await floatsIn(join(built, "vectors"))).map((row, at) => [words[at]!, row]),
  );
};

/** OWL-ViT's two towers. */
export const openNetwork = async (folder: string) => {
  const standing = await standingWords(folder);
  let known = new Map(standing);
  return {
    look: await openPictures(folder),
    embed: async (names: ReadonlyArray<string>): Promise<ReadonlyArray<Vector>> => {
      if (known.size > NAMES_KEPT) known = new Map(standing);
      const fresh = [...new Set(names)].filter((name) => !known.has(name));
      const vectors = fresh.length > 0 ? await embedPhrases(folder, fresh.map(phraseFor)) : [];
      fresh.forEach((name, at) => known.set(name, vectors[at]!));
      return names.map((name) => known.get(name)!);
    },
  };
};

export type Network = Awaited<ReturnType<typeof openNetwork>>;
export type Patches = Awaited<ReturnType<Network["look"]>>;
