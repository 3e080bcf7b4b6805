import type * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";
import { type CloseLook, partsToCheck, together } from "../../domain/sight/closeLooks.ts";
import type { Sifted } from "../../domain/sight/filter.ts";
import { PATCHES } from "../../domain/sight/findings.ts";
import { heldStill, NO_SEARCH, type Search, searched } from "../../domain/sight/finds.ts";
import { isTaught } from "../../domain/sight/lessons.ts";
import type { Look } from "../../domain/sight/schedule.ts";
import type { Wanted } from "../../domain/sight/wanted.ts";
import { exactLabelsFor } from "../../domain/sight/kinds.ts";
import { Finder } from "../../layers/finder/Finder.ts";
import { Lookout } from "../../layers/finder/Lookout.ts";
import { notify } from "../../layers/runtime/Notices.ts";
import { Pace } from "../../layers/runtime/Pace.ts";
import { timed } from "../../layers/runtime/Timings.ts";

const part = "finder";

/** Looks are paid for in patches, from an allowance that grows with the source's time. */
const PATCHES_PER_SECOND = 280;
const MOST_SAVED = PATCHES.whole + 4 * PATCHES.close;
/** A turning head gives a blur, so the search waits for the view to settle, but not for ever. */
const SETTLED = { motion: 0.5, longestWaitSeconds: 3 };

/** A source that has shown nothing but its first frame for this long is taken for a photo. */
const PHOTO_SECONDS = 1.5;

/** In a replay, frames and looks that may be made ready during a search. */
const READ_AHEAD = 12;

const keyOf = ({ names, lessons }: Wanted) =>
  JSON.stringify([
    names,
    lessons.map(({ id, examples, mistakes }) => [id, examples.length, mistakes.length]),
  ]);

const makeSearcher = Effect.gen(function* () {
  const finder = yield* Finder;
  let search = NO_SEARCH;
  let last: { readonly of: Sifted; readonly t: number; readonly key: string } | undefined;
  /** When a frame last held news. */
  let newsAt = 0;
  let first: Sifted | undefined;
  let isOneFrame = true;
  let [allowance, paidUpTo, isFailing] = [MOST_SAVED, 0, false];

  const lookInto = Effect.fnUntraced(function* (look: Look, { names, lessons }: Wanted) {
    const ask = (box?: CloseLook["part"]) => {
      allowance -= PATCHES[box ? "close" : "whole"];
      const query = { frame: look.of.frame, names, lessons, ...(box && { part: box }) };
      return timed("find")(finder.search(query));
    };
    const whole = yield* ask();
    // The first is had on credit.
    const affordable = Math.max(1, Math.floor(allowance / PATCHES.close));
    const closeLooks = yield* Effect.forEach(
      names.length > 0 ? partsToCheck(look, whole.matches).slice(0, affordable) : [],
      (box) => Effect.map(ask(box), ({ matches }) => ({ part: box, matches })),
    );
    return searched(search, look, together(whole.matches, closeLooks), whole.setting);
  });

  const report = (problem?: string) => {
    if (isFailing === (problem !== undefined)) return Effect.void;
    isFailing = !isFailing;
    return problem
      ? notify({
          part,
          level: "warning",
          text: `${problem} Until it works, Sotto sees only what the detector knows.`,
        })
      : notify({ part, level: "ok", text: "The finder works again." });
  };

  const step = Effect.fnUntraced(function* (look: Look, all: Wanted) {
    const { t, of } = look;
    const isOwn = (name: string) =>
      all.lessons.some((each) => each.name === name && isTaught(each));
    const aliases = all.names.filter((name) => exactLabelsFor(name).length > 0 && !isOwn(name));
    const wanted = { ...all, names: all.names.filter((name) => !aliases.includes(name)) };
    const key = keyOf(wanted);
    allowance = Math.min(MOST_SAVED, allowance + (t - paidUpTo) * PATCHES_PER_SECOND);
    paidUpTo = t;
    search = { ...search, aliases };

    const isIdle = wanted.names.length === 0 && !wanted.places;
    if (!isIdle) yield* finder.prepare;
    if (isIdle || !finder.isReady()) return { ...NO_SEARCH, t, aliases };
    const isSameView =
      !!last && (last.of === of || (of.verdict === "unchanged" && newsAt <= last.of.at));
    if (isSameView && last?.key === key && !isFailing)
      return heldStill(search, t, isOneFrame && t - (first?.at ?? t) >= PHOTO_SECONDS);
    const isSettled =
      of.motion < SETTLED.motion || t - (last?.t ?? 0) >= SETTLED.longestWaitSeconds;
    if (allowance < PATCHES.whole || !isSettled) return { ...search, t };
    // A second search of one view is no second opinion.
    if (isSameView) search = { ...search, finds: [] };
    last = { of, t, key };
    return yield* lookInto(look, wanted).pipe(
      Effect.tap(() => report()),
      Effect.catch(({ message }) => Effect.as(report(message), { ...NO_SEARCH, t, aliases })),
    );
  });

  return {
    note: (sifted: Sifted) => {
      first ??= sifted;
      // No two frames of a camera are exactly as sharp.
      isOneFrame &&= sifted.sharpness === first.sharpness;
      if (sifted.verdict === "kept") newsAt = sifted.at;
    },
    searchIn: (look: Look, wanted: Wanted) =>
      Effect.map(step(look, wanted), (next) => (search = next)),
  };
});

/**
 * Passes everything on, and after each of the detector's looks adds what the finder has made out
 * of the things and places that are wanted. A still scene is searched once. A replay waits for
 * each search; live, nothing does.
 */
export const find = <E, R>(
  sights: Stream.Stream<Sifted | Look, E, R>,
): Stream.Stream<Sifted | Look | Search, E, R> =>
  Stream.unwrap(
    Effect.gen(function* () {
      const lookout = yield* Lookout;
      const { note, searchIn } = yield* makeSearcher;
      if ((yield* Pace).live) {
        const newest = yield* Queue.sliding<Look, Cause.Done>(1);
        return Stream.merge(
          sights.pipe(
            Stream.tap((sight) =>
              sight.type === "look" ? Queue.offer(newest, sight) : Effect.sync(() => note(sight)),
            ),
            Stream.onEnd(Queue.end(newest)),
          ),
          Stream.mapEffect(Stream.fromQueue(newest), (look) => searchIn(look, lookout.latest())),
        );
      }
      let passedAt = 0;
      const ahead = Stream.buffer(sights, { capacity: READ_AHEAD });
      return Stream.flatMap(ahead, (sight): Stream.Stream<Sifted | Look | Search> => {
        if (sight.type === "sifted") {
          note(sight);
          passedAt = sight.at;
          return Stream.make(sight);
        }
        // The mind can reach any tick before the last frame passed on. One more lets both work at once.
        const search = Effect.flatMap(lookout.asOf(Math.ceil(passedAt) - 2), (wanted) =>
          searchIn(sight, wanted),
        );
        return Stream.concat(Stream.make(sight), Stream.fromEffect(search));
      });
    }),
  );
