import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { launch } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { OWL_MODEL } from "../../src/layers/finder/owl/model.ts";
import { fetchModel } from "../../src/layers/models/modelFiles.ts";
import {
  button,
  card,
  chromiumPath,
  dropLink,
  expectAccessible,
  expectNoMarkup,
  firefoxPath,
  gone,
  launchChromium,
  linkTo,
  MARKUP,
  newPage,
  shown,
  type,
} from "../support/browser.ts";
import { ffmpeg, scratch, writeScratch } from "../support/cli.ts";
import { bytesIn, eventually, startDaemon } from "../support/daemon.ts";

const inHours = (hours) =>
  new Date(Date.now() + hours * 3_600_000).toISOString().replace(/[-:]|\.\d+/g, "");
const CALENDAR = ["BEGIN:VCALENDAR", "VERSION:2.0", "BEGIN:VEVENT", "UID:1", "SUMMARY:Dentist"]
  .concat(`DTSTART:${inHours(3)}`, `DTEND:${inHours(4)}`, "END:VEVENT", "END:VCALENDAR")
  .join("\r\n");

// One daemon and one browser serve all of these, so each test leaves what the next can live with.
describe.skipIf(!chromiumPath)("the dashboard", () => {
  let browser, profile, daemon, page, faults, link;
  const home = scratch();
  const click = (name, within = page) => button(within, name).click();
  const visit = (name) => page.getByRole("link", { name, exact: true }).press("Enter");
  const sheet = () => page.getByRole("dialog");
  const toast = () => page.locator(".toast");
  const remind = async (text, when) =>
    (await daemon.api("POST", "/reminders", { text, when })).body.reminders[0];
  const reminder = async (id) => (await daemon.get("/reminders")).find((each) => each.id === id);
  const message = (text) => card(page, "Messages").getByRole("listitem").filter({ hasText: text });

  beforeAll(async () => {
    // A daemon declines to learn while the finder's model is still on its way.
    await Effect.runPromise(fetchModel(OWL_MODEL));
    const calendar = JSON.stringify(writeScratch("own.ics", CALENDAR));
    writeFileSync(join(home, "settings.toml"), `[sources]\ncalendars = [${calendar}]\n`);
    [browser, daemon] = await Promise.all([launchChromium(), startDaemon({ home })]);
    profile = await browser.newContext({ locale: "en-US" });
    ({ page, faults } = await newPage(profile));
    link = await linkTo(daemon, "/");
    await page.goto(link);
  });
  afterAll(() => Promise.all([browser?.close(), daemon?.stop()]));

  it("lets one browser in by a link, and tells the next how to get its own", async () => {
    await shown(page, "Camera off");
    expect(page.url()).toBe(`${daemon.url}/`);
    const other = await newPage(browser);
    await other.page.goto(link);
    await shown(other.page, "This page needs a new link.");
    await other.page.close();
  });

  describe("Today", () => {
    it("puts the next thing first, and shows what was understood of typed words", async () => {
      await shown(card(page, "Next"), "Dentist");
      await type(page, "Tell Sotto, or ask it", "remind me to stretch in 50 minutes");
      await shown(card(page, "Tell Sotto"), "I'll remind you in 50 minutes.");
      await shown(card(page, "Tell Sotto").locator(".understood"), "Stretch.");
      await shown(card(page, "Next"), "Stretch.");
      await click(/^Undo/, card(page, "Tell Sotto"));
      await shown(card(page, "Next"), "Dentist");
    });

    it("snoozes a daily reminder for a length and gives it a new hour, by keyboard, keeping its repeat", async () => {
      const { id, due } = await remind("Rest.", "every day at 8 am");
      await button(page, "Snooze: Rest.").press("Enter");
      await page.keyboard.press("Tab");
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      await eventually(async () => (await reminder(id)).due === due + 30 * 60_000);
      await shown(page, "8:30 AM");
      await button(page, "Edit: Rest.").press("Enter");
      await type(sheet(), "A new time", "purple");
      await shown(sheet(), '"purple" is not a time or a sight.');
      await expectAccessible(page);
      await type(sheet(), "A new time", "9 am");
      await shown(page.getByRole("main").locator(".today"), "Every day at 9 am");
      await daemon.api("DELETE", `/reminders/${id}`);
    });

    it("keeps a form while its reminder fires, and shows that one as due", async () => {
      const { id } = await remind("Stir the soup.", "in 40 minutes");
      await click("Edit: Stir the soup.");
      await sheet().getByLabel("What to say").fill(MARKUP);
      await daemon.api("POST", `/reminders/${id}/snooze`, { seconds: 1 });
      await daemon.until((event) => event.id === id && event.state === "said");
      await shown(page.locator(".foremost.due"), "Stir the soup.");
      await click(/^Save/, sheet());
      await shown(card(page, "Now"), MARKUP);
      await expectNoMarkup(page);
      await click(`Done: ${MARKUP}`);
      await card(page, "Next").waitFor();
    });

    it("finishes one reminder at a double click, and brings it back with Undo", async () => {
      const made = [
        await remind("First.", "in 5 minutes"),
        await remind("Second.", "in 6 minutes"),
      ];
      const { x, y } = await button(card(page, "Next"), "Done: First.").boundingBox();
      await page.mouse.click(x + 20, y + 20);
      await shown(card(page, "Next"), "Second.");
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
      await click(/^Undo: .*first/i, toast());
      await shown(card(page, "Next"), "First.");
      expect(await reminder(made[1].id)).toMatchObject({ state: "open" });
      for (const { id } of made) await daemon.api("DELETE", `/reminders/${id}`);
    });

    it("ticks an item without moving the others, and runs a timer", async () => {
      await daemon.api("POST", "/lists/shopping", { items: ["milk", "bread"] });
      await daemon.api("POST", "/say", { text: "set a timer for 20 minutes" });
      const list = card(page, "Shopping list");
      const left = async () => (await daemon.get("/lists"))[0].items.map(({ text }) => text).join();
      await list.getByLabel("milk").check();
      await eventually(async () => (await left()) === "bread");
      expect(await list.getByRole("listitem").allInnerTexts()).toEqual(["milk", "bread"]);
      await list.getByLabel("milk").click();
      await shown(list, "2 left");
      expect(await left()).toBe("milk,bread");
      await click("Pause: Timer");
      await shown(card(page, "Timers"), "Paused");
      await click("Add a minute: Timer");
      await shown(page.getByRole("timer"), /^2[01]:\d\d left$/);
      await expectAccessible(page);
    });

    it("gives the day on which a long mute ends", async () => {
      await daemon.api("PUT", "/mute", { seconds: 2 * 86_400 });
      await shown(page, /^Muted until \w+day, \d/);
    });
  });

  describe("Mind", () => {
    it("shows why a message left the queue unspoken", async () => {
      await visit("Mind");
      await daemon.api("POST", "/messages", { text: "The build is red." });
      const { id } = await remind("Water the fern.", "in 1 second");
      await shown(message("The build is red."), "Waiting");
      await shown(message("Water the fern."), "Waiting");
      await daemon.api("DELETE", "/messages");
      await shown(message("The build is red."), "The waiting messages were cleared.");
      await daemon.api("POST", `/reminders/${id}/snooze`);
      await shown(message("Water the fern."), /It comes back .*at \d/);
    });

    it("answers the line that its buttons stand under, and says when that returns", async () => {
      await daemon.api("POST", "/messages", { text: "Tea is ready.", within: 0 });
      await click("Unmute");
      await shown(message("Tea is ready."), "Spoken");
      await click("Not now: Tea is ready.");
      await shown(toast(), /"Tea is ready" comes back .*at \d/);
    });

    it("says of each goal what is watched for, and takes a removal back", async () => {
      const goals = card(page, "Goals");
      await type(goals, "I want to", "learn Spanish");
      await shown(goals.getByRole("listitem"), "Sotto cannot watch for this");
      await page.getByRole("slider").press("ArrowRight");
      await eventually(async () => (await daemon.get("/status")).talkativeness === 0.55);
      await expectAccessible(page);
      await click("Remove: learn Spanish");
      await shown(goals, "None yet.");
      await page.locator(".toast:focus").waitFor();
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      await click("Remove: learn Spanish");
      await shown(goals, "None yet.");
      expect(await page.locator(".banner").count()).toBe(0);
    });
  });

  describe("Memory", () => {
    it("keeps and edits a note, and answers from it with its source", async () => {
      await visit("Memory");
      await type(page, "A new note", "The car is on level 2");
      await click("Edit: The car is on level 2");
      await sheet().getByRole("textbox").fill("The car is on level 3");
      await click(/^Save/, sheet());
      await shown(card(page, "Notes"), "The car is on level 3");
      await type(page, "Your question", "Where is the car?");
      const ask = card(page, "Ask your memory");
      await shown(ask.getByRole("status"), "level 3");
      await shown(ask.getByRole("listitem"), "Your note");
      await expectAccessible(page);
      await expectNoMarkup(page);
    });

    it("learns a place from a photo, and refuses what is none", async () => {
      const photo = join(scratch(), "room.png");
      ffmpeg("-i", "assets/demo.mp4", "-frames:v", "1", photo);
      await click("Teach a place");
      await sheet().getByLabel("Photos").setInputFiles(writeScratch("empty.jpg", ""));
      await type(sheet(), "Its name", "porch");
      await shown(sheet(), "cannot read one of those as a photo");
      await sheet().getByLabel("Photos").setInputFiles(photo);
      await click("Learn it");
      await click("Forget: porch", card(page, "Things and places"));
      await gone(card(page, "Things and places"), "Porch");
    });

    it("erases one entry, and leaves the others", async () => {
      const past = card(page, "The days behind");
      await daemon.api("PUT", "/mute");
      await daemon.api("POST", "/messages", { text: "The safe's code is marzipan." });
      await shown(past, "marzipan");
      await daemon.api("DELETE", "/messages");
      await click("Erase: The safe's code is marzipan.", past);
      await click(/^Erase: /, sheet());
      await shown(toast(), "That entry is erased.");
      await gone(past, "marzipan");
      await shown(past, "Tea is ready.");
      expect(JSON.stringify(await daemon.get("/log?limit=2000"))).not.toContain("marzipan");
      await daemon.api("DELETE", "/mute");
    });
  });

  it.skipIf(!firefoxPath)("works in Firefox", async () => {
    await using firefox = await launch({ browser: "firefox", executablePath: firefoxPath });
    const tab = await firefox.newPage();
    tab.setDefaultTimeout(60_000);
    tab.on("pageerror", (error) => faults.push(error.message));
    const press = (label) => tab.locator(`button[aria-label^="${label}"]`).click();
    const reads = (selector, text) =>
      tab.waitForFunction(`document.querySelector("${selector}")?.innerText.match(/${text}/)`, {
        polling: 100,
      });
    const enter = async (selector, text) => {
      await tab.locator(selector).fill(text);
      await tab.keyboard.press("Enter");
    };
    await tab.goto(await linkTo(daemon, "/"));
    await enter(".say input", "remind me to feed the cat in 2 minutes");
    await reads(".foremost", "Feed the cat.");
    await press("Snooze: Feed the cat.");
    await press("5 minutes");
    await reads(".foremost", "In [5-7] minutes");
    await press("Done: Feed the cat.");
    await reads(".toast", "feed the cat");
    await tab.locator("nav a[href='/memory']").click();
    await enter(".ask input", "Where is the car?");
    await reads(".answer", "level 3");
    await tab.locator("nav a[href='/mind']").click();
    await reads(".messages", "Tea is ready.");
    await tab.locator("nav a[href='/setup']").click();
    await reads(".setup", "Without a camera");
    expect(faults).toEqual([]);
  });

  describe("every view", () => {
    const KEPT = {
      "/": "Tea is ready.",
      "/memory": "The car is on level 3",
      "/mind": "Tea is ready.",
      "/wear": "Nothing is sent until you start.",
      "/setup": "Without a camera",
    };
    let pages;
    const each = (check) => Promise.all(pages.map(({ page, view }) => check(page, view)));
    const isWhole = async (page, view) => {
      await shown(page, "Camera off");
      await shown(page, KEPT[view]);
    };
    const restart = async () =>
      (daemon = await startDaemon({ home, port: ["--port", String(daemon.port)] }));

    beforeAll(async () => {
      await page.close();
      pages = await Promise.all(
        Object.keys(KEPT).map(async (view) => {
          const opened = await newPage(profile);
          await opened.page.goto(daemon.url + view);
          return { ...opened, view };
        }),
      );
      await each(isWhole);
    });

    it("stops claiming anything when the daemon falls silent, and mends a dropped link", async () => {
      daemon.child.kill("SIGSTOP");
      try {
        await each((page) => gone(page, "Camera off"));
        await each((page) => shown(page, /Waiting to hear from Sotto|Sotto is not answering/));
        await each(dropLink);
      } finally {
        daemon.child.kill("SIGCONT");
      }
      await each((page) => page.waitForFunction(() => sockets.length > 1));
      await each(isWhole);
    });

    it("says that the daemon is gone, keeps what was typed, and has its past after a restart", async () => {
      const box = pages[0].page.getByLabel("Tell Sotto, or ask it");
      await box.fill("half a thought");
      await daemon.stop();
      await each((page) => shown(page, "Sotto is not answering."));
      expect(await box.isDisabled()).toBe(true);
      await restart();
      await each(isWhole);
      expect(await box.inputValue()).toBe("half a thought");
      const [memory, mind] = [pages[1].page, pages[2].page];
      await shown(card(mind, "Hears"), "Tea is ready.");
      await shown(card(mind, "Messages"), "Tea is ready.");
      await shown(card(memory, "The days behind"), /^(Today|Yesterday) · \w+day, /);
    });

    it("erases a stretch of time", async () => {
      const memory = pages[1].page;
      await click("Erase a stretch…", memory);
      await click("Erase this time", memory);
      await shown(memory, /^Erased: /);
      await gone(memory, "The car is on level 3");
      await gone(card(pages[2].page, "Hears"), "Tea is ready.");
      expect(bytesIn(home)).not.toContain("level 3");
    });

    it("is locked out by a new token", async () => {
      await pages[0].page.evaluate("localStorage.setItem('sotto.token', 'of an earlier time')");
      await each(dropLink);
      await each((page) => shown(page, "This page needs a new link."));
      expect([faults, ...pages.map(({ faults }) => faults)].flat()).toEqual([]);
    });
  });
});
