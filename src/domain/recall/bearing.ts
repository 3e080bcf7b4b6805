// Whether a note is worth bringing up, unasked, at what is being said or seen.
import { claimOf, sameMatter } from "../language/recall/claims.ts";
import {
  intends,
  KIN,
  looksBack,
  seeks,
  speaksOfSelf,
  tellingWords,
} from "../language/recall/intent.ts";
import { askedIn } from "../language/recall/statements.ts";
import { areRivals, namesIn, personOpening, termsOf } from "../language/recall/terms.ts";
import type { Vector } from "../vector.ts";
import { closeness } from "./clues.ts";
import fitted from "./fitted/bearing.json" with { type: "json" };
import { sigmoid } from "../numbers.ts";
import { weigh, type Weights } from "./linear.ts";
import type { Who } from "../percepts.ts";

type VectorOf = (text: string) => Vector | undefined;

/** Below this chance a note stays unsaid. It is for the wearer's own needs, so other voices must come closer. */
export const BEARS: Readonly<Record<Who, number>> = { wearer: 0.22, unknown: 0.6, other: 0.85 };
/** A note that shares no word with a remark must come this close to it. */
const NEAR = 0.3;
const MOST_WEIGHED = 3;

/** The few notes that are worth a closer look. One that the remark repeats or overrules is not forgotten. */
export const notesNear = <N extends { readonly text: string }>(
  remark: string,
  vector: Vector | undefined,
  notes: ReadonlyArray<N>,
  cache: { readonly vectorOf: VectorOf; readonly termsIn: (text: string) => ReadonlySet<string> },
): ReadonlyArray<N> => {
  const [telling, said] = [[...tellingWords(remark).keys()], termsOf(remark)];
  const claim = askedIn(remark) || seeks(remark) ? undefined : claimOf(remark);
  return notes
    .map((note) => {
      const shared = telling.filter((term) => cache.termsIn(note.text).has(term)).length;
      return {
        note,
        score: closeness(vector, cache.vectorOf(note.text)) + (shared > 0 ? 0.25 : 0),
      };
    })
    .filter(({ score }) => telling.length > 0 && score >= NEAR)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_WEIGHED)
    .map(({ note }) => note)
    .filter(
      ({ text }) =>
        !sameMatter(claim, claimOf(text)) && !termsOf(text).every((term) => said.includes(term)),
    );
};

/** `vectorOf` knows both texts, and each of their telling words. */
export const tiesOf = (remark: string, note: string, vectorOf: VectorOf, reranked: number) => {
  const [said, noted] = [tellingWords(remark), tellingWords(note)];
  const shared = [...noted.keys()].filter((term) => said.has(term));
  const people = [
    ...namesIn(note),
    personOpening(note),
    ...[...noted.keys()].filter((term) => KIN.has(term)),
  ];
  const sharesPerson = shared.some((term) => people.includes(term));
  const sharedThings = shared.filter((term) => !people.includes(term));
  const rest = (words: typeof said) => [...words].filter(([term]) => !shared.includes(term));
  const near = (a: string, b: string) => closeness(vectorOf(a), vectorOf(b));
  // "Dinner" has to do with "nuts", though the two sentences are far apart.
  const kinship = Math.max(
    0,
    ...rest(said).flatMap(([, a]) => rest(noted).map(([, b]) => near(a, b))),
  );
  const topic = Math.max(0, ...rest(said).map(([, word]) => near(word, note)));
  const subject = claimOf(note)?.about ?? [...noted.keys()].slice(0, 2);
  const [asks, isSeeking] = [askedIn(remark) !== "", seeks(remark)];
  return {
    closeness: near(remark, note),
    sharesAny: +(shared.length > 0),
    sharedThings: Math.log1p(sharedThings.length),
    /** How much the best of the shared words is what both are about. */
    centrality: Math.max(
      0,
      ...shared.map((term) =>
        Math.min(near(said.get(term)!, remark), near(noted.get(term)!, note)),
      ),
    ),
    kinship,
    topic,
    sharesPerson: +sharesPerson,
    personAndMatter: sharesPerson ? Math.max(kinship, +(sharedThings.length > 0)) : 0,
    lacksPerson: +(people.some(Boolean) && !sharesPerson),
    subjectShared: subject.filter((term) => said.has(term)).length / (subject.length || 1),
    shareOfSaid: shared.length / (said.size || 1),
    namesRival: +rest(said).some(([a]) => rest(noted).some(([b]) => areRivals(a, b))),
    asks: +asks,
    seeks: +isSeeking,
    intends: +intends(remark),
    idlePlacing: +(claimOf(note)?.sort === "place" && !isSeeking && !asks),
    ofSelf: +speaksOfSelf(remark),
    looksBack: +looksBack(remark),
    isFragment: +(remark.split(" ").length < 4),
    rambles: +(remark.split(" ").length > 24),
    reranked: reranked / 5,
  };
};

export type Ties = ReturnType<typeof tiesOf>;

export const chanceOfBearing = (ties: Ties, weights: Weights<keyof Ties> = fitted): number =>
  sigmoid(weigh(weights, ties));
