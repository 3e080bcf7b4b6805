import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "@effect/vitest";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { vi } from "vitest";
import { layerFfmpeg } from "../../src/layers/capture/ffmpeg.ts";
import { spawnChild } from "../../src/layers/ffmpeg/child.ts";
import { Notices } from "../../src/layers/runtime/Notices.ts";
import { watchSources } from "../../src/streams/source/watchSources.ts";

const until = (check) => Effect.promise(() => vi.waitUntil(check, { timeout: 30_000 }));

const freePort = Effect.callback<number>((resume) => {
  const server = createServer().listen(0, "127.0.0.1", () => {
    const { port } = server.address();
    server.close(() => resume(Effect.succeed(port)));
  });
});

/** Watches both senses for the life of the scope, and gathers what comes. */
const watching = Effect.fnUntraced(function* (video, audio) {
  const got = { frames: [], sound: [], notices: [] };
  const watched = yield* Effect.provide(watchSources({ video, audio }), layerFfmpeg);
  for (const sense of ["frames", "sound"])
    yield* Stream.runForEach(watched[sense], (item) =>
      Effect.sync(() => got[sense].push(item)),
    ).pipe(
      Effect.provideService(Notices, (notice) => Effect.sync(() => got.notices.push(notice))),
      Effect.forkScoped,
    );
  return got;
});

const PICTURE = "-re -f lavfi -i testsrc2=s=160x120:r=15";
const TONE = "-re -f lavfi -i sine=r=16000";
const H264 = "-c:v libx264 -preset ultrafast -tune zerolatency -g 15";

/** ffmpeg as the device. Like one, it tries again when it cannot connect. */
const peer = (args) =>
  Effect.scoped(Effect.flatMap(spawnChild("ffmpeg", args.split(" ")), (child) => child.ended)).pipe(
    Effect.andThen(Effect.sleep(200)),
    Effect.forever,
    Effect.forkScoped,
  );

const ownChild = (pattern) =>
  Number(
    execFileSync("pgrep", ["-P", String(process.pid), "-f", pattern])
      .toString()
      .split("\n")[0],
  );

// conda-forge builds ffmpeg without it.
const hasSrt = /\bsrt$/m.test(
  execFileSync(process.env.SOTTO_FFMPEG || "ffmpeg", ["-hide_banner", "-protocols"]),
);

describe.skipIf(process.platform === "win32")("live sources", () => {
  for (const [scheme, format] of [
    ["rtmp", "flv"],
    ["srt", "mpegts"],
    ["udp", "mpegts"],
    ["rtsp", "rtsp -rtsp_transport tcp"],
  ])
    it.live.skipIf(scheme === "srt" && !hasSrt)(
      `takes both senses from one ${scheme} stream, and mends a frozen receiver`,
      () =>
        Effect.gen(function* () {
          const url = `${scheme}://127.0.0.1:${yield* freePort}${scheme.startsWith("rt") ? "/live/key" : ""}`;
          const source = scheme === "rtsp" ? `${url}?listen` : url;
          const got = yield* watching(source, source);
          yield* peer(`${PICTURE} ${TONE} ${H264} -c:a aac -f ${format} ${url}`);
          yield* until(() => got.frames.length > 3 && got.sound.length > 20);
          expect(got.frames[0]).toMatchObject({ width: 160, height: 120 });

          process.kill(ownChild("f tee"), "SIGSTOP");
          yield* until(() => got.notices.some(({ level }) => level === "warning"));
          const [frames, sound] = [got.frames.length, got.sound.length];
          yield* until(() => got.frames.length > frames + 1 && got.sound.length > sound);
          expect(got.notices.findLast(({ part }) => part === "camera").level).toBe("ok");
          const times = got.sound.map(({ t }) => t);
          expect(times).toEqual(times.toSorted((a, b) => a - b));
        }),
    );

  it.live("takes MJPEG and WAV from two HTTP servers, and mends a killed reader", () =>
    Effect.gen(function* () {
      const video = `http://127.0.0.1:${yield* freePort}/video`;
      const audio = `http://127.0.0.1:${yield* freePort}/audio.wav`;
      yield* peer(`${PICTURE} -f mpjpeg -listen 1 ${video}`);
      yield* peer(`${TONE} -f wav -listen 1 ${audio}`);
      const got = yield* watching(video, audio);
      yield* until(() => got.frames.length > 3 && got.sound.length > 20);
      process.kill(ownChild("image2pipe"), "SIGKILL");
      const frames = got.frames.length;
      yield* until(() => got.frames.length > frames + 3);
      expect(got.notices.findLast(({ part }) => part === "camera").level).toBe("ok");
    }),
  );

  it.live("takes a frame a second from a camera at rest, and all again once it moves", () =>
    Effect.gen(function* () {
      const video = `http://127.0.0.1:${yield* freePort}/video`;
      const scene =
        "color=gray:s=160x120:r=30,geq=lum='if(lt(T,9),128,255*mod(X*Y*(N+1)*N/7,1)*mod(N,7)/6+X/4)':cb=128:cr=128";
      yield* peer(`-re -f lavfi -i ${scene} -f mpjpeg -listen 1 ${video}`);
      const { frames, notices } = yield* watching(video, "none");
      const isMoving = ({ rgb }) => new Set(rgb).size > 20;
      yield* until(() => frames.filter(isMoving).length > 10);
      const gapBefore = (at) => frames[at].t - frames[at - 1].t;
      const moved = frames.findIndex(isMoving);
      expect(gapBefore(moved - 1)).toBeGreaterThan(0.6);
      expect(frames.at(-1).t - frames[moved].t).toBeLessThan(6);
      expect(notices.at(-1)?.level ?? "ok").toBe("ok");
    }),
  );

  it.live("tells of a dead URL once, without its credentials", () =>
    Effect.gen(function* () {
      const url = `rtsp://ann:hunter2@127.0.0.1:${yield* freePort}/hunter2?key=hunter2`;
      const got = yield* watching(url, "none");
      yield* until(() => got.notices.length > 0);
      yield* Effect.sleep("1 second");
      expect(got.notices).toHaveLength(1);
      expect(got.notices[0].text).toMatch(/connection was refused/);
      expect(got.notices[0].text).not.toMatch(/hunter2/);
    }),
  );

  it.live("refuses what can never work", () =>
    Effect.gen(function* () {
      expect((yield* Effect.flip(watching("nope.mp4", "none"))).message).toMatch(/does not exist/);
      expect((yield* Effect.flip(watching("none", "gopher://x"))).message).toMatch(/gopher/);
    }),
  );

  it.live("leaves no listener behind when it is killed outright", () =>
    Effect.gen(function* () {
      const module = new URL("../../src/layers/ffmpeg/ffmpeg.ts", import.meta.url);
      const url = `rtmp://127.0.0.1:${yield* freePort}/orphan`;
      const code = `import { runFfmpeg } from "${module.href}"; import * as E from "effect/Effect";
        E.runFork(runFfmpeg(["-listen", "1", "-i", "${url}"]))`;
      const daemon = spawn(process.execPath, ["-e", code]);
      const listening = () =>
        new RegExp(`^\\S*ffmpeg .*${url}`, "m").test(execFileSync("ps", ["axww", "-o", "args"]));
      yield* until(listening);
      daemon.kill("SIGKILL");
      expect(yield* until(() => !listening())).toBe(true);
    }),
  );
});

const hasPulse = () => {
  try {
    return !!execFileSync("pulseaudio", ["--version"]);
  } catch {
    return false;
  }
};

it.live.skipIf(!hasPulse())("hears a sound server's source by each of its names", () =>
  Effect.gen(function* () {
    const home = mkdtempSync(join(tmpdir(), "sotto-pulse-"));
    vi.stubEnv("PULSE_SERVER", `unix:${home}/socket`);
    yield* Effect.addFinalizer(() => Effect.sync(() => vi.unstubAllEnvs()));
    yield* spawnChild("env", [
      `HOME=${home}`,
      `XDG_RUNTIME_DIR=${home}`,
      ..."pulseaudio -n --exit-idle-time=-1 -L".split(" "),
      `module-native-protocol-unix socket=${home}/socket auth-anonymous=1`,
      "-L",
      "module-null-sink sink_name=room",
    ]);
    const heard = [];
    for (const name of ["room.monitor", "pulse:room.monitor", "default"])
      heard.push(yield* watching("none", name));
    yield* until(() => heard.every((got) => got.notices.some(({ text }) => /silence/.test(text))));
    yield* peer(`${TONE} -f pulse tone`);
    yield* until(() => heard.every((got) => got.notices.at(-1).level === "ok"));
    for (const { sound } of heard)
      expect(sound.some((s) => s.channels[0].some(Boolean))).toBe(true);
  }),
);
