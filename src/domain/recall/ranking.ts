// From the passages that a search has met to the few that may answer, best first.
import { claimOf, replaces, sameMatter, tellsOfChange } from "../language/recall/claims.ts";
import { labelled } from "../language/recall/statements.ts";
import { termsOf } from "../language/recall/terms.ts";
import { closeness, type Clues, cluesOf, type Query, toldBy } from "./clues.ts";
import fitted from "./fitted/answers.json" with { type: "json" };
import { sigmoid } from "../numbers.ts";
import { weigh, type Weights } from "./linear.ts";
import { type Found, type Passage, type Recalled, TOLD_WITHIN_MS } from "./passage.ts";

/** Which models could be had. Each level has weights of its own. */
export type Level = "words" | "meaning" | "reranked";

/** `rank` orders passages, and `trust` gives the odds that one is an answer. */
export type Judges = Readonly<
  Record<Level, Readonly<Record<"rank" | "trust", Weights<keyof Clues>>>>
>;
export const SHIPPED: Judges = fitted;

/** Below this confidence a passage is no answer, and Sotto says that it does not know. */
export const ANSWERS = 0.65;

const UTTERANCE_MS = 30_000;
const MOST = { looked: 60, listed: 24, sources: 5 };

export interface Candidate extends Found {
  readonly clues: Clues;
}

const best = <A>(all: ReadonlyArray<A>, score: (item: A) => number, most: number) =>
  all
    .map((item) => ({ item, score: score(item) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ item }) => item);

/** Clues cost too much to work out for every passage, so a rough score picks those that get them. */
export const shortlist = (
  query: Query,
  found: ReadonlyArray<Found>,
  termsIn: (text: string) => ReadonlySet<string>,
): ReadonlyArray<Candidate> => {
  const { period, rarity, vector } = query;
  const whole = [...rarity.values()].reduce((sum, each) => sum + each, 0) || 1;
  const likeness = (text: string, theirs: Found["vector"]) => {
    const terms = termsIn(text);
    let shared = 0;
    for (const [term, weight] of rarity) if (terms.has(term)) shared += weight;
    return shared / whole + closeness(vector, theirs);
  };
  const rough = ({ passage: { text, at }, vector: own, before }: Found) =>
    likeness(text, own) +
    (before ? 0.5 * likeness(before.text, before.vector) : 0) +
    (period && at >= period.since && at <= period.until + TOLD_WITHIN_MS ? 0.5 : 0);
  // The newest come first, and so win ties. Talk is plentiful, and must not crowd out a note.
  const newest = found.toSorted((a, b) => b.passage.at - a.passage.at);
  const groups = Map.groupBy(newest, ({ passage }) => passage.kind === "talk").values();
  const looked = [...groups]
    .flatMap((group) => best(group, rough, MOST.looked))
    .filter((each) => rough(each) > 0 && toldBy(each.passage) !== "")
    .map((each) => ({ ...each, clues: cluesOf(query, each) }));
  const { rank } = SHIPPED[vector ? "meaning" : "words"];
  return best(looked, ({ clues }) => weigh(rank, clues), MOST.listed);
};

/** The reranker's scores are log-odds of about this spread. */
const SPREAD = 5;
const PLAIN_FIT = 2;

/** The candidates that the reranker had time for, with its scores. */
export const withScores = (
  candidates: ReadonlyArray<Candidate>,
  scores: ReadonlyArray<number>,
): ReadonlyArray<Candidate> =>
  scores.map((score, at) => ({
    ...candidates[at]!,
    clues: {
      ...candidates[at]!.clues,
      // The reranker learned on the web, and thinks little of a plain note that fits.
      reranked: candidates[at]!.clues.fits ? Math.max(score, PLAIN_FIT) / SPREAD : score / SPREAD,
      behindBest: (Math.max(...scores) - score) / SPREAD,
    },
  }));

/** Whether a passage gives the matter of an older one a new value. */
const outdates = (
  { question }: Query,
  newer: Recalled & Pick<Candidate, "clues">,
  older: Passage,
): boolean => {
  const { passage, confidence, clues } = newer;
  if (older.replacedBy === passage.id) return true;
  // A deed holds only some of the words that told of it.
  if (
    older.kind === "deed" &&
    passage.kind === "talk" &&
    Math.abs(older.at - passage.at) < UTTERANCE_MS
  )
    return (
      question.wants !== "time" &&
      question.wants !== "clock" &&
      termsOf(older.text).every((term) => termsOf(passage.text).includes(term))
    );
  const [now, then] = [toldBy(passage), toldBy(older)];
  const isSameVoice = labelled(passage.text).name === labelled(older.text).name;
  if (passage.at <= older.at || passage.kind === "event" || !isSameVoice) return false;
  const [says, said] = [termsOf(now), termsOf(then)];
  if ([...question.words.keys()].some((term) => said.includes(term) && !says.includes(term)))
    return false;
  const isRestated =
    sameMatter(claimOf(now), claimOf(then)) && question.wants === claimOf(now)!.sort;
  const isPlain = Math.max(now.length, then.length) < 100 && question.wants !== undefined;
  const isChange =
    tellsOfChange(now) &&
    (clues.hasWanted > 0 ? clues.standsAlone > 0 && !isOfAnother(clues) : confidence >= ANSWERS);
  return isRestated || isChange || replaces(now, then) || (isPlain && confidence >= ANSWERS);
};

/** A question about yesterday is not answered by what was said last week, unless that names the day. */
const isUntimely = ({ period, question }: Query, passage: Passage): boolean => {
  if (!period || !question.ofPast) return false;
  const spare = passage.kind === "note" || passage.kind === "talk" ? TOLD_WITHIN_MS : 0;
  const isWithin = passage.at >= period.since && passage.at <= period.until + spare;
  return !isWithin && !termsOf(passage.text).some((term) => question.timeTerms.includes(term));
};

/** Asked of one thing it tells of another, in words so alike that the models are taken in. */
const isOfAnother = (clues: Clues): boolean =>
  clues.standsAlone > 0 &&
  (clues.namesRival > 0 ||
    clues.onlyQualifies > 0 ||
    clues.ofAnother > 0 ||
    (clues.lacksName > 0 && clues.farThing > 0.5));

/** It is about just what was asked and gives a value of the right sort, which needs no model to see. */
const isPlainAnswer = ({ fits, claimFits }: Clues): boolean => fits > 0 && claimFits > 0;
const PLAIN_ANSWER = 0.8;

export const conclude = (
  query: Query,
  candidates: ReadonlyArray<Candidate>,
  { rank, trust }: Judges[Level],
): ReadonlyArray<Recalled> => {
  const ranked = best(candidates, ({ clues }) => weigh(rank, clues), MOST.listed).map(
    ({ passage, clues }) => ({
      passage,
      clues,
      confidence:
        isUntimely(query, passage) || isOfAnother(clues)
          ? 0
          : Math.max(sigmoid(weigh(trust, clues)), isPlainAnswer(clues) ? PLAIN_ANSWER : 0),
    }),
  );
  const [first] = ranked;
  if (!first || query.period || query.question.ofHistory) return ranked.slice(0, MOST.sources);
  const newest = ranked.reduce(
    (sofar, other) => (outdates(query, other, sofar.passage) ? other : sofar),
    first,
  );
  return [
    { ...newest, confidence: Math.max(newest.confidence, first.confidence) },
    ...ranked.filter((each) => each !== newest),
  ].slice(0, MOST.sources);
};
