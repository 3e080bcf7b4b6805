// From the fitted head's scores to acts and marked words.
import { highest } from "../numbers.ts";
import { type Act, marksOf } from "../requests/kinds.ts";
import type { Mark } from "../requests/slots.ts";
import labels from "./fitted/labels.json" with { type: "json" };
import { TASK_MARKS } from "./marked.ts";
import type { Word } from "./utterance.ts";
import { softmax } from "../numbers.ts";

/** The head's logits, a row for each word. */
export interface Scores {
  readonly votes: Float32Array;
  readonly marks: Float32Array;
  readonly weights: Float32Array;
  readonly begins: Float32Array;
}

export interface Passage {
  readonly words: ReadonlyArray<Word>;
  readonly scores: Scores;
}

export interface MarkedWord {
  readonly word: Word;
  readonly mark: Mark | undefined;
  /** Its mark if it is no time word, and how likely it is to be one. */
  readonly otherwise: Mark | undefined;
  readonly timeOdds: number;
  readonly beginsItem: boolean;
}

/** One request's worth of words. */
export interface Reading {
  /** The likeliest request, even if it is likelier still that nothing was asked. */
  readonly act: Act;
  readonly confidence: number;
  /** What the words would be marked as, in a request of any kind. */
  readonly markedAs: (act: Act) => ReadonlyArray<MarkedWord>;
  readonly oddsOf: (...acts: ReadonlyArray<Act>) => number;
}

const NOTHING = "none";
/** Marks that differ only in detail count together against the others. */
const KIN: ReadonlyArray<ReadonlyArray<string>> = [TASK_MARKS, ["item", "nextItem"]];

const markWords = (
  words: ReadonlyArray<Word>,
  logits: Float32Array,
  act: Act,
): ReadonlyArray<MarkedWord> => {
  const own: ReadonlyArray<string> = marksOf(act);
  const allowed = [NOTHING, ...own, ...(own.includes("item") ? ["nextItem"] : [])];
  const shares = words.map((_, at) =>
    softmax(
      allowed.map(
        (mark) => logits[at * labels.marks.length + labels.marks.indexOf(mark)] ?? -Infinity,
      ),
    ),
  );
  const odds = (at: number, mark: string) => shares[at]?.[allowed.indexOf(mark)] ?? 0;
  const groups = [
    ...new Set(allowed.map((mark) => KIN.find((kin) => kin.includes(mark)) ?? [mark])),
  ];
  const inGroup = (at: number, group: ReadonlyArray<string>) =>
    group.reduce((sum, mark) => sum + odds(at, mark), 0);
  const path = words.map((_, at) => highest(groups, (group) => inGroup(at, group))!.item);
  // A task's form shows best at its start, so the word after counts too.
  const nameIn = (at: number, group: ReadonlyArray<string>) =>
    highest(
      group,
      (mark) =>
        odds(at, mark) +
        (group === TASK_MARKS && path[at + 1] === path[at] ? odds(at + 1, mark) / 2 : 0),
    )!.item;
  const asMark = (name: string) =>
    (name === NOTHING ? undefined : name === "nextItem" ? "item" : name) as Mark | undefined;
  const untimed = groups.filter(([mark]) => mark !== "time");
  return words.map((word, at) => {
    const name = nameIn(at, path[at]!);
    return {
      word,
      mark: asMark(name),
      otherwise: asMark(nameIn(at, highest(untimed, (group) => inGroup(at, group))!.item)),
      timeOdds: odds(at, "time"),
      beginsItem: name === "nextItem",
    };
  });
};

const readingOf = ({ words, scores }: Passage, from: number, to: number): Reading => {
  const [acts, marks] = [labels.acts.length, labels.marks.length];
  const shares = softmax([...scores.weights.subarray(from, to)]);
  const odds = softmax(
    labels.acts.map((_, act) =>
      shares.reduce((sum, share, at) => sum + share * scores.votes[(from + at) * acts + act]!, 0),
    ),
  );
  const confidence = Math.max(...odds.slice(1));
  return {
    act: labels.acts[odds.indexOf(confidence, 1)] as Act,
    confidence,
    oddsOf: (...some) => some.reduce((sum, act) => sum + (odds[labels.acts.indexOf(act)] ?? 0), 0),
    markedAs: (act) => markWords(words.slice(from, to), scores.marks.subarray(from * marks), act),
  };
};

/** Cuts a passage where a second request begins, and reads each part. */
export const readingsOf = (passage: Passage): ReadonlyArray<Reading> => {
  const { begins } = passage.scores;
  const isFraction = (at: number) =>
    /^and a (half|quarter)/.test(passage.words.slice(at, at + 3).join(" "));
  const isStart = (at: number) =>
    !isFraction(at) &&
    begins[at]! > 0 &&
    begins[at]! > begins[at - 1]! &&
    !(begins[at + 1]! >= begins[at]!);
  const starts = passage.words.flatMap((_, at) => (at === 0 || isStart(at) ? at : []));
  return starts.map((from, at) => readingOf(passage, from, starts[at + 1] ?? passage.words.length));
};
