import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import { causeOf, Failure } from "../domain/Failure.ts";
import type { Abilities as Known } from "../domain/Mind.ts";
import { Settings } from "../domain/settings/Settings.ts";
import { EVERYDAY_THINGS, everydayKindOf } from "../domain/sight/kinds.ts";
import {
  isTaught,
  type Lesson,
  LONGEST_NAME,
  MOST_EXAMPLES,
  MOST_LESSONS,
} from "../domain/sight/lessons.ts";
import { FRONT_DOOR, isWayOut, PLACES } from "../domain/sight/places.ts";
import type { Wanted } from "../domain/sight/wanted.ts";
import { layerCapture } from "../layers/backends.ts";
import { Capture } from "../layers/capture/Capture.ts";
import { Finder } from "../layers/finder/Finder.ts";
import { Lookout, makeLookout } from "../layers/finder/Lookout.ts";
import { makeOwlFinder } from "../layers/finder/owl.ts";
import { Abilities } from "../layers/runtime/Abilities.ts";
import { study } from "../streams/sight/study.ts";

/** From `--find NAME` and `--thing NAME=PHOTO`. */
export interface Sought {
  readonly find: ReadonlyArray<string>;
  readonly things: ReadonlyArray<string>;
}

export const NOTHING_SOUGHT: Sought = { find: [], things: [] };

const PHOTO = /^[^.].*\.(jpe?g|png|webp|bmp|tiff?|heic|avif)$/i;

const filesAt = (path: string) =>
  Effect.tryPromise({
    try: async () => {
      if (!(await stat(path)).isDirectory()) return [path];
      const names = (await readdir(path)).filter((name) => PHOTO.test(name)).sort();
      if (names.length === 0) throw new Error("the folder holds no photo");
      return names.map((name) => join(path, name));
    },
    catch: (cause) => new Failure({ message: `Cannot read ${path}: ${causeOf(cause)}.` }),
  });

/** The first picture of each file, and of each photo in a folder, up to as many as are kept. */
export const readPhotos = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
  const files = (yield* Effect.forEach(paths, filesAt)).flat().slice(0, MOST_EXAMPLES);
  const capture = yield* Capture;
  return yield* Effect.forEach(
    files,
    Effect.fnUntraced(function* (file) {
      const { frames } = yield* capture.open(file);
      const first = frames && Option.getOrUndefined(yield* Stream.runHead(frames));
      return first ?? (yield* new Failure({ message: `${file} holds no picture.` }));
    }),
  );
}, Effect.provide(layerCapture));

const UNFIT = {
  noPicture: "there is no picture",
  tooDark: "it is too dark",
  blurred: "it is blurred",
  nothingShown: "no one thing stands out",
  notReady: "the finder does not work",
};

const lessonsFrom = Effect.fnUntraced(function* (pairs: ReadonlyArray<string>) {
  const stray = pairs.find((pair) => !/^\s*[^=\s][^=]*=./.test(pair));
  if (stray !== undefined)
    return yield* new Failure({
      message: `--thing: "${stray}" is not NAME=PHOTO.`,
      hint: "Write it as --thing keys=keys.jpg, or name a folder of photos.",
    });
  const byName = Map.groupBy(pairs, (pair) => pair.split("=", 1)[0]!.trim());
  const shown = yield* Effect.forEach(byName, ([name, own]) =>
    Effect.map(readPhotos(own.map((pair) => pair.slice(pair.indexOf("=") + 1))), (frames) => ({
      name,
      frames,
    })),
  );
  return yield* Effect.forEach(
    shown,
    Effect.fnUntraced(function* ({ name, frames }): Effect.fn.Return<Lesson, Failure> {
      const likenesses = yield* study({ name, kind: "thing" }, frames, MOST_EXAMPLES);
      if (typeof likenesses === "string")
        return yield* new Failure({
          message: `--thing: nothing could be learned of "${name}", as ${UNFIT[likenesses]}.`,
          hint: "Use a sharp photo with the thing large and in the middle.",
        });
      const examples = likenesses.map((likeness) => ({ at: 0, likeness }));
      return { id: "given", name, kind: "thing", examples, mistakes: [] };
    }),
  );
});

/** A name with a capital is somebody's or somewhere's, and no kind of thing. */
const isFindable = (name: string) => name.length <= LONGEST_NAME && !/^\p{Lu}\p{Ll}/u.test(name);

/**
 * The finder of a run. Gives, for each mind in it, the services that join that mind to its sight.
 * A replay waits for the model once something is wanted. A live run waits only to learn `--thing`.
 */
export const makeFinding = Effect.fnUntraced(function* (sought: Sought, live: boolean) {
  const { everyday } = (yield* Settings).sight;
  const named = sought.find.map((name) => name.trim());
  if (named.length > MOST_LESSONS || named.some((name) => !name || name.length > LONGEST_NAME))
    return yield* new Failure({
      message: `--find takes up to ${MOST_LESSONS} names, of 1 to ${LONGEST_NAME} characters each.`,
    });
  const finder = yield* makeOwlFinder({ waits: !live || sought.things.length > 0 });
  const given = yield* Effect.provideService(lessonsFrom(sought.things), Finder, finder);

  const widen = (wanted: Wanted): Wanted => {
    const names = [...named, ...given.map(({ name }) => name), ...wanted.names];
    return {
      names: [...new Set([...names, ...(everyday ? EVERYDAY_THINGS : [])])],
      places: wanted.places || everyday,
      lessons: [...given, ...wanted.lessons],
    };
  };

  return (sees: () => boolean) => {
    const lookout = makeLookout(widen, live);
    const taught = (kind: Lesson["kind"]) =>
      lookout
        .latest()
        .lessons.flatMap((each) => (each.kind === kind && isTaught(each) ? each.name : []));
    const knowsPlace = (name: string) =>
      PLACES.includes(name) ||
      taught("place").some((own) => own === name || (name === FRONT_DOOR && isWayOut(own)));
    const knowsWell = (name: string) =>
      taught("thing").includes(name) || ![undefined, "wallet"].includes(everydayKindOf(name));
    const abilities: Known = {
      get sees() {
        return sees();
      },
      recognises: (name, kind = "thing") =>
        sees() &&
        finder.isReady() &&
        finder.works() &&
        (kind === "place" ? knowsPlace(name) : knowsWell(name.toLowerCase()) || isFindable(name)),
      knowsWell,
    };
    return Context.make(Finder, finder).pipe(
      Context.add(Lookout, lookout),
      Context.add(Abilities, abilities),
    );
  };
});
