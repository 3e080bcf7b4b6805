import { join } from "node:path";
import { describe, expect, it } from "@effect/vitest";
import { ffmpeg, scratch, sotto, writeLog, writeScratch } from "../support/cli.ts";
import { mediaPath, noData } from "../support/data.ts";
import { heard, message } from "../support/graph.ts";
import { writeSpeech } from "../support/speech.ts";

const LOG = [
  heard(1, 12, "So I told him that the train was late again.", "other"),
  message(4, "The build is \u001b[2Jgreen"),
  message(200, "Tea is ready"),
  message(400, "Tea is ready"),
];

describe("sotto compare", () => {
  it("gives each policy the times that a replay gives it, and counts lines begun over speech", async () => {
    const log = writeLog(LOG);
    const [{ variants, messages }] = (await sotto(["compare", "--json", log])).events();
    expect(variants).toMatchObject([
      { name: "adaptive", spoken: 3, begunOverSpeech: 0 },
      { name: "paper" },
      { name: "immediate", spoken: 3, begunOverSpeech: 1, longestWaitSeconds: 0 },
    ]);
    expect(messages.map(({ t }) => t)).toEqual([4, 200, 400]);
    for (const policy of ["adaptive", "paper"]) {
      const replayed = await sotto(["replay", "--json", "--policy", policy, log]);
      expect(messages.flatMap(({ results }) => results[policy].tries)).toEqual(
        replayed.of("spoke").map(({ t }) => t),
      );
    }
  });

  it("sets a variant beside its policy, as a table of plain text", async () => {
    const { stdout } = await sotto(
      ["compare", writeLog(LOG), "--with", "timing.policy=immediate,timing.talkativeness=0.9"],
      { NO_COLOR: "1", FORCE_COLOR: undefined },
    );
    expect(stdout).toMatch(/^due +adaptive +policy=immediate,talkativeness=0.9 +message/);
    expect(stdout).toMatch(/\n0:04 +\d:\d\d \+\d+ s +0:04 ! +The build is/);
    expect(stdout).not.toContain("\u001b");
  });

  it("keeps apart the recordings in one log, and starts them when told", async () => {
    const asked = { ...heard(1, 3, "Remind me to stretch at 8:31 am.", "wearer"), file: "a.mp4" };
    const log = writeLog([asked, { ...message(2, "Tea is ready"), file: "b.mp4" }]);
    const { events } = await sotto(["compare", "--json", "--start", "2027-03-01T08:30", log]);
    expect(events()).toMatchObject([
      { file: "a.mp4", messages: [{ kind: "reply" }, { t: 60, text: "Stretch." }] },
      { file: "b.mp4", messages: [{ t: 2, text: "Tea is ready" }] },
    ]);
  });

  it("gives a recording's own log the same times, under the paper's rule", async () => {
    const recording = join(scratch(), "start.wav");
    ffmpeg("-t", "7", "-i", "assets/demo.mp4", recording);
    const replayed = await sotto(["replay", "--json", "--policy", "paper", recording]);
    const log = writeScratch("own.jsonl", replayed.stdout);
    const [{ messages }] = (await sotto(["compare", "--json", log])).events();
    const starts = replayed.of("spoke").map(({ t }) => t);
    expect(starts).not.toEqual([]);
    expect(messages.flatMap(({ results }) => results.paper.tries)).toEqual(starts);
  });

  it.skipIf(noData)("finds what a replay finds, for every policy", async () => {
    const [speech, video] = ["asked.wav", "keys.mkv"].map((name) => join(scratch(), name));
    await writeSpeech(speech, "Remind me to call the bank when I see my keys.", { after: 16 });
    const keys = mediaPath("things", "images", "keys-misplaced-20.jpg");
    const appear = "scale=640:-2,fade=in:start_time=8:duration=0.1";
    ffmpeg("-loop", "1", "-r", "5", "-i", keys, "-i", speech, "-vf", appear, "-t", "18", video);
    const [{ messages }] = (await sotto(["compare", "--json", video])).events();
    const { results } = messages.find(({ kind }) => kind === "reminder");
    const spoken = (await sotto(["replay", "--json", video])).of("spoke");
    expect(results.adaptive.tries).toEqual([spoken.at(-1).t]);
    expect(results.immediate.tries[0]).toBeGreaterThan(8);
  });

  it.each([
    [["--with", "timing.talkativness=1"], /Did you mean timing.talkativeness/],
    [["--with", "sight.framesPerSecond=2"], /would change what is perceived/],
  ])("refuses %j", async (flags, cause) => {
    const { code, stderr } = await sotto(["compare", writeLog(LOG), ...flags]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(cause)]);
  });
});
