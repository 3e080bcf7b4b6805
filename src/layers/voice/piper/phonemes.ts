import { openSync, readSync } from "node:fs";
import loadEspeak from "@echogarden/espeak-ng-emscripten";
import type { PiperConfig } from "./config.ts";

/** The encoder's memory grows with the square of this. It is about 12 s of speech. */
const LONGEST_RUN = 200;

/** A clause and its mark. A dot that a lower-case word follows ends an abbreviation. */
const CLAUSE = /(.+?)(?:(\.(?!["'”’)]* \p{Ll})|[,;:!?])[.!?"'”’)]*(?: |$)|$)/gu;
const RUN = new RegExp(
  `.{1,${LONGEST_RUN}}$|.{40,${LONGEST_RUN}}[,;:] |.{1,${LONGEST_RUN}} |.{${LONGEST_RUN}}`,
  "gu",
);

/** Its data is 24 MB, nearly all for other languages, so each file is read only when it is opened. */
const loadSparingly = async () => {
  let data = -1;
  const espeak = await loadEspeak({
    getPreloadedPackage: (file, size) => {
      data = openSync(file, "r");
      return new ArrayBuffer(size);
    },
  });
  const { open } = espeak.FS;
  espeak.FS.open = (...request) => {
    const stream = open(...request);
    const { contents } = stream.node;
    if (contents instanceof Uint8Array) readSync(data, contents, { position: contents.byteOffset });
    return stream;
  };
  return espeak;
};

/** Turns text into sentences of IPA with their punctuation, as Piper's voices were trained on. */
export const loadPhonemiser = async ({
  espeak: { voice },
  phoneme_type = "espeak",
}: PiperConfig) => {
  if (phoneme_type !== "espeak" && phoneme_type !== "text") {
    throw new Error(`voices with ${phoneme_type} phonemes are not supported`);
  }
  const espeak = await loadSparingly();
  const engine = new espeak.eSpeakNGWorker();
  if (engine.set_voice(voice) !== 0) throw new Error(`eSpeak has no voice named ${voice}`);

  const toIpa = (clause: string): string => {
    if (phoneme_type === "text") return clause.toLowerCase();
    const { ptr } = engine.convert_to_phonemes(clause, true);
    return new TextDecoder()
      .decode(espeak.HEAPU8.subarray(ptr, espeak.HEAPU8.indexOf(0, ptr)))
      .replace(/_|\([^)]*\)/g, "") // separators, and switches of language
      .replaceAll(" | ", ", ")
      .trim();
  };

  return (text: string): Array<string> =>
    Array.from(text.matchAll(CLAUSE), ([, clause = "", mark = "."]) => {
      const ipa = toIpa(clause);
      return ipa && `${ipa}${mark}${/[.!?]/.test(mark) ? "\n" : " "}`;
    })
      .join("")
      .normalize("NFD")
      .split("\n")
      .flatMap((sentence) => sentence.match(RUN) ?? []);
};

/** Start mark, each known phoneme, end mark, with padding between. */
export const phonemeIds = (phonemes: string, { phoneme_id_map: ids }: PiperConfig) => [
  ...Array.from(`^${phonemes}`).flatMap((one) => (ids[one] ? [...ids[one], ...ids["_"]!] : [])),
  ...ids["$"]!,
];
