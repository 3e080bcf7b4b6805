import { describe, expect, it } from "@effect/vitest";
import { Effect, Fiber, Layer, Stream } from "effect";
import { TestClock } from "effect/testing";
import { Failure } from "../../src/domain/Failure.ts";
import { Detector } from "../../src/layers/detector/Detector.ts";
import { layerScriptedDetector } from "../../src/layers/detector/scripted.ts";
import { Embedder } from "../../src/layers/embedder/Embedder.ts";
import { Notices } from "../../src/layers/runtime/Notices.ts";
import { makeLivePace, Pace } from "../../src/layers/runtime/Pace.ts";
import { detect } from "../../src/streams/sight/detect.ts";
import { filterFrames } from "../../src/streams/sight/filterFrames.ts";
import { track } from "../../src/streams/sight/track.ts";
import { paintFrame, tiles } from "../support/frames.ts";

const size = { width: 160, height: 96 };
const wall = paintFrame(tiles(), size);
/** The same wall with something stirring in one corner, so that each frame holds news. */
const stirring = [2, 3].map((seed) =>
  paintFrame((x, y) => (x < 0.2 && y < 0.2 ? tiles({ seed })(3 * x, 3 * y) : tiles()(x, y)), size),
);
const times = (seconds) => Array.from({ length: seconds * 5 }, (_, index) => index / 5);
const busy = (seconds) => times(seconds).map((t, index) => ({ ...stirring[index % 2], t }));
const still = (seconds) => times(seconds).map((t) => ({ ...wall, t }));

const thing = (label, box = [0.4, 0.4, 0.15, 0.2], score = 0.98) => ({ label, box, score });
const cup = thing("cup");
const arms = thing("person", [0.25, 0.5, 0.5, 0.5]);

const sight = (frames) => frames.pipe(filterFrames, detect, track, Stream.runCollect);

const watch = Effect.fnUntraced(function* (frames, script) {
  const looks = [];
  const detector = layerScriptedDetector(({ t }) => script(t, looks.push(t)));
  const percepts = yield* sight(Stream.fromIterable(frames)).pipe(Effect.provide(detector));
  return { looks, percepts, seen: percepts.filter(({ type }) => type === "seen") };
});

const changesOf = (seen, key) =>
  seen.map((view) => view[key].join()).filter((now, index, all) => now !== (all[index - 1] ?? ""));

describe("sight in a replay", () => {
  it.effect("gives a glance for each frame, in order even when the frames are not", () =>
    Effect.gen(function* () {
      const frames = busy(4);
      frames.splice(9, 0, frames[2]);
      const { percepts } = yield* watch(frames, () => [cup]);
      const glances = percepts.filter(({ type }) => type === "glance");
      const order = percepts.map(({ at }) => at);
      expect(glances).toHaveLength(frames.length);
      expect(order).toEqual(order.toSorted((a, b) => a - b));
      expect(glances[9].frame).toBeUndefined();
      expect(glances.at(-1).objects).toMatchObject([{ label: "cup", held: false }]);
    }),
  );

  it.effect("stops looking at a still scene, whose objects stay seen", () =>
    Effect.gen(function* () {
      const { looks, seen } = yield* watch(still(60), () => [cup, thing("tv", [0, 0, 0.3, 0.3])]);
      expect(looks).toHaveLength(2);
      expect(seen.at(-1)).toMatchObject({ labels: ["cup", "tv"], attended: [] });
      expect(changesOf(seen, "attended")).toEqual(["cup", ""]);
    }),
  );

  it.effect("keeps to its allowance however much is new", () =>
    Effect.gen(function* () {
      const { looks } = yield* watch(busy(100), (_, look) => [thing(`thing ${look}`)]);
      expect(looks.length).toBeGreaterThan(90);
      expect(looks.length).toBeLessThanOrEqual(100 + 8 + 2);
    }),
  );

  it.effect("believes no single detection, but confirms a brief one quickly", () =>
    Effect.gen(function* () {
      expect((yield* watch(busy(9), (_, look) => (look === 3 ? [cup] : []))).seen).toEqual([]);
      for (const from of [3, 3.2, 3.4, 3.6, 3.8]) {
        const { seen } = yield* watch(busy(10), (t) => (t >= from && t < from + 1.5 ? [cup] : []));
        expect(changesOf(seen, "labels")).toEqual(["cup", ""]);
      }
    }),
  );

  it.effect("holds steady through misses and wrong names, until the object is put down", () =>
    Effect.gen(function* () {
      const flicker = [
        [arms, thing("cell phone")],
        [arms],
        [arms, thing("remote")],
        [thing("cell phone")],
        [arms, thing("cell phone")],
      ];
      const { seen } = yield* watch(busy(40), (t, look) =>
        t >= 30 ? [thing("cell phone")] : flicker[look < 3 ? 0 : look % flicker.length],
      );
      expect(changesOf(seen, "labels")).toEqual(["cell phone"]);
      expect(changesOf(seen, "held")).toEqual(["cell phone", ""]);
      expect(seen.at(-1).at).toBeGreaterThan(30);
      expect(seen.at(-1).at).toBeLessThan(33);
    }),
  );

  it.effect("lists other people but not the wearer's arms, and attends to neither", () =>
    Effect.gen(function* () {
      const other = thing("person", [0.4, 0.1, 0.2, 0.35]);
      const { seen } = yield* watch(busy(10), (t) => (t < 5 ? [arms] : [arms, other]));
      expect(seen).toMatchObject([{ labels: ["person"], held: [], attended: [] }]);
      expect(seen[0].at).toBeGreaterThan(5);
    }),
  );

  it.effect("attends to furniture only when it is approached", () =>
    Effect.gen(function* () {
      const { seen } = yield* watch(busy(12), (t) => {
        const side = 0.2 * 1.3 ** Math.min(4, Math.max(0, t - 6));
        return [thing("refrigerator", [0.5 - side / 2, 0.5 - side / 2, side, side])];
      });
      expect(seen[0].attended).toEqual([]);
      expect(seen.find(({ attended }) => attended.length > 0).at).toBeGreaterThan(6);
    }),
  );

  it.effect("knows an object by its appearance when it jumps and is misnamed", () =>
    Effect.gen(function* () {
      const appearance = Float32Array.of(1, 0);
      const { seen } = yield* watch(busy(7), (_, look) => [
        {
          ...(look === 4 || look === 5 ? thing("vase", [0.5, 0.4, 0.15, 0.2], 0.96) : cup),
          appearance,
        },
      ]);
      expect(changesOf(seen, "labels")).toEqual(["cup"]);
    }),
  );

  it.effect("uses frames that come once in 30 s", () =>
    Effect.gen(function* () {
      const frames = busy(1).map((frame, index) => ({ ...frame, t: index * 30 }));
      const { seen } = yield* watch(frames, (t) => (t === 60 ? [cup, arms] : []));
      expect(seen).toMatchObject([
        { at: 60, labels: ["cup"], held: ["cup"] },
        { at: 90, labels: [], held: [] },
      ]);
    }),
  );

  it.effect("embeds an attended object's crop once, where the embedder takes pictures", () =>
    Effect.gen(function* () {
      const cropped = [];
      const embedCrops = (_, boxes) =>
        Effect.sync(() => boxes.map((box) => Float32Array.of(cropped.push(box))));
      const { seen } = yield* watch(busy(4), () => [cup, thing("tv", [0, 0, 0.3, 0.3])]).pipe(
        Effect.provideService(Embedder, { embedCrops }),
      );
      expect(cropped).toEqual([cup.box]);
      expect(seen.at(-1).looks).toEqual(new Map([["cup", Float32Array.of(1)]]));
    }),
  );

  it.effect("stops when the detector fails", () =>
    Effect.gen(function* () {
      const failure = new Failure({ message: "Broken." });
      const run = sight(Stream.fromIterable(busy(1))).pipe(
        Effect.provideService(Detector, { detect: () => Effect.fail(failure) }),
      );
      expect(yield* Effect.flip(run)).toBe(failure);
    }),
  );
});

describe("sight, live", () => {
  const live = Effect.fnUntraced(function* (frames, detectWith) {
    const pace = yield* makeLivePace;
    const notices = [];
    const fiber = yield* Stream.fromIterable(frames).pipe(
      Stream.rechunk(1),
      Stream.tap(() => Effect.sleep(200)),
      filterFrames,
      detect,
      track,
      Stream.mapEffect((percept) => Effect.map(pace.elapsed, (now) => ({ ...percept, now }))),
      Stream.runCollect,
      Effect.provide([
        Layer.succeed(Pace, pace),
        Layer.succeed(Detector, { detect: (frame) => detectWith(frame, pace) }),
        Layer.succeed(Notices, (notice) => Effect.sync(() => notices.push(notice))),
      ]),
      Effect.forkChild,
    );
    for (let step = 0; step < frames.length + 50; step++) yield* TestClock.adjust(200);
    return { percepts: yield* Fiber.join(fiber), notices };
  });

  it.effect("looks less often, at fresh frames, rather than fall behind", () =>
    Effect.gen(function* () {
      const ages = [];
      const { percepts } = yield* live(busy(20), ({ t }, pace) =>
        pace.elapsed.pipe(
          Effect.map((now) => ages.push(now - t)),
          Effect.andThen(Effect.sleep(3000)),
          Effect.as([cup]),
        ),
      );
      const glances = percepts.filter(({ type }) => type === "glance");
      expect(glances).toHaveLength(100);
      expect(Math.max(...glances.map(({ now, at }) => now - at))).toBeLessThan(0.5);
      expect(ages.length).toBeLessThanOrEqual(8);
      expect(Math.max(...ages.slice(0, -1))).toBeLessThan(1);
      expect(percepts.some(({ labels }) => labels?.includes("cup"))).toBe(true);
    }),
  );

  it.effect("waits for a frame that is about to come, rather than look at one gone stale", () =>
    Effect.gen(function* () {
      const ages = [];
      yield* live(busy(20), ({ t }, pace) =>
        Effect.map(pace.elapsed, (now) => ages.push(now - t)).pipe(
          Effect.andThen(Effect.sleep(1350)),
          Effect.as([cup]),
        ),
      );
      expect(ages.length).toBeGreaterThan(8);
      for (const age of ages.slice(1, -1)) expect(age).toBeCloseTo(ages[0]);
    }),
  );

  it.effect("gives one notice of a failing detector, and recovers even in a still scene", () =>
    Effect.gen(function* () {
      const { percepts, notices } = yield* live(still(10), ({ t }) =>
        t < 5 ? Effect.fail(new Failure({ message: "Broken." })) : Effect.succeed([cup]),
      );
      expect(notices.map(({ level }) => level)).toEqual(["warning", "ok"]);
      expect(percepts.at(-1).objects).toMatchObject([{ label: "cup" }]);
    }),
  );
});
