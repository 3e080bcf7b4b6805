import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { runQuickly } from "../../src/cli/client/quick.ts";
import { MAX_REMINDERS } from "../../src/domain/reminders/book.ts";
import { MAX_WAITING } from "../../src/domain/timing/queue.ts";
import { connectWearable, eventually, startDaemon } from "../support/daemon.ts";

let daemon;
beforeAll(async () => void (daemon = await startDaemon()));
afterAll(() => daemon.stop());

const statusOf = async (path, headers) => {
  const [response] = await once(request(`${daemon.url}${path}`, { headers }).end(), "response");
  return response.resume().statusCode;
};

const readNews = async () => {
  const news = [];
  const sent = request(`${daemon.url}/v1/events`, { headers: daemon.headers }).end();
  const [response] = await once(sent, "response");
  let rest = "";
  response
    .setEncoding("utf8")
    .on("error", () => {})
    .on("data", (text) => {
      const blocks = (rest + text).split("\n\n");
      rest = blocks.pop();
      news.push(...blocks.map((block) => JSON.parse(block.slice("data: ".length))));
    });
  await eventually(() => news.length > 0);
  return { news, close: () => response.destroy() };
};

describe("the door", () => {
  it("needs the token, however the path is spelt", async () => {
    for (const path of [
      "/v1/status",
      "/V1/status",
      "//v1/status",
      "/%76%31/status",
      "/metrics",
      "/mcp",
    ])
      expect(await statusOf(path, {})).toBe(401);
    expect(await statusOf("/v1/status", { authorization: "Bearer wrong" })).toBe(401);
    expect(await statusOf("/v1/status", daemon.headers)).toBe(200);
    await expect(connectWearable({ url: daemon.url, token: "wrong" }, undefined)).rejects.toThrow(
      "401",
    );
  });

  it("refuses other pages and other names, even with the token", async () => {
    const withToken = (headers) => statusOf("/v1/status", { ...daemon.headers, ...headers });
    for (const origin of ["http://page.test", "null", "http://127.0.0.1:1"])
      expect(await withToken({ origin })).toBe(403);
    expect(await withToken({ host: `page.test:${daemon.port}` })).toBe(403);
    expect(await withToken({ origin: daemon.url })).toBe(200);
    expect(await withToken({ host: `localhost:${daemon.port}` })).toBe(200);
  });

  it("lets a page trade a ticket for the token, once", async () => {
    const { ticket, url } = (await daemon.api("POST", "/tickets")).body;
    expect(url).toBe(`${daemon.url}/#ticket=${ticket}`);
    const redeem = () =>
      fetch(`${daemon.url}/v1/session`, { method: "POST", body: JSON.stringify({ ticket }) });
    expect(await (await redeem()).json()).toEqual({ token: daemon.token });
    expect((await redeem()).status).toBe(400);
  });

  it("serves a client that offers an upgrade to HTTP/2", async () => {
    expect(
      await statusOf("/v1/status", { ...daemon.headers, connection: "Upgrade", upgrade: "h2c" }),
    ).toBe(200);
  });

  it.each([{ "content-length": 100_000_000 }, {}])(
    "refuses a 100 MB body early (%o)",
    async (length) => {
      const sent = request(`${daemon.url}/v1/messages`, {
        method: "POST",
        headers: { ...daemon.headers, ...length },
      });
      let status;
      sent
        .on("response", (response) => (status = response.resume().statusCode))
        .on("error", () => {});
      const megabyte = Buffer.alloc(1_000_000, " ");
      let written = 0;
      for (; written < 100 && !status && !sent.destroyed; written++) {
        await new Promise((resolve) => sent.write(megabyte, () => setTimeout(resolve, 20)));
      }
      sent.destroy();
      expect(written).toBeLessThan(100);
      expect([413, undefined]).toContain(status);
      expect((await daemon.api("GET", "/status")).status).toBe(200);
    },
  );
});

describe("requests", () => {
  it("speaks a message unaltered, and can wait for that", async () => {
    const text = 'Build <b>12</b> "passed"; $(done)';
    const { body } = await daemon.api("POST", "/messages", { text, wait: true });
    expect(body.state).toBe("spoken");
    const spoke = await daemon.until(({ type }) => type === "spoke");
    expect(spoke).toMatchObject({ text, interrupted: false, messages: [{ origin: body.id }] });
    expect((await daemon.api("POST", "/messages", { text, wait: true })).body).toMatchObject({
      state: "dropped",
      reason: "it has been said already",
    });
  });

  it.each([
    ["/messages", { text: " " }, '"text": there is nothing to say'],
    ["/messages", { text: "x".repeat(1001) }, "longer than 1000"],
    ["/messages", { text: "Hi", importance: 2 }, "importance"],
    ["/messages", { text: "Hi", urgnet: true }, "urgnet"],
    ["/reminders", { text: "Tea", when: "blue" }, '"blue" is not a time'],
    ["/reminders", { text: "Tea", due: 1_800_000_000 }, "has passed"],
    ["/forget", { since: 0, untill: 5 }, "untill"],
  ])("says what is wrong with %s %j", async (path, body, cause) => {
    const refusal = await daemon.api("POST", path, body);
    expect(refusal.status).toBe(400);
    expect(refusal.body.message).toContain(cause);
  });

  it("adds, snoozes, finishes and cancels reminders", async () => {
    const add = async (body) => (await daemon.api("POST", "/reminders", body)).body.reminders[0];
    const [call, pills] = [
      await add({ text: "call Sam in two hours" }),
      await add({ text: "Pills!", when: "when I see a banana" }),
    ];
    expect(call.text).toBe("Call Sam.");
    expect(call.due - Date.now()).toBeCloseTo(7_200_000, -5);
    expect(pills).toMatchObject({ text: "Pills!", cue: "when you see a banana" });
    await daemon.api("POST", `/reminders/${call.id}/snooze`);
    expect((await daemon.get("/reminders"))[0].due - Date.now()).toBeCloseTo(600_000, -5);
    await daemon.api("POST", `/reminders/${call.id}/done`);
    await daemon.api("DELETE", `/reminders/${pills.id}`);
    expect(await daemon.get("/reminders")).toEqual([]);
    expect((await daemon.api("DELETE", `/reminders/${pills.id}`)).status).toBe(404);
  });

  it("speaks a timed reminder with neither sense", async () => {
    await daemon.api("POST", "/reminders", { text: "check the oven in one second" });
    await daemon.until(({ type, text }) => type === "spoke" && text === "Check the oven.");
    const [{ text, reminder }] = await daemon.get("/missed");
    expect([text, reminder.state]).toEqual(["Check the oven.", "said"]);
    await daemon.api("POST", `/reminders/${reminder.id}/done`);
    expect(await daemon.get("/missed")).toEqual([]);
  });

  it("runs a plain tell or status by the quick path, and leaves the rest alone", async () => {
    vi.stubEnv("SOTTO_HOME", daemon.home);
    const printed = vi.spyOn(console, "log").mockImplementation(() => {});
    const others = [
      ["tell", "--help"],
      ["tell", "Hi", "--within", "soon"],
      ["status", "now"],
      ["stop"],
    ];
    for (const args of others) expect(await runQuickly(args)).toBe(false);
    await runQuickly(["tell", "Two", "words", "--importance=.4", "--within", "0", "--wait"]);
    await runQuickly(["status", "--json"]);
    expect(printed.mock.calls.flat()).toEqual([
      "Spoken.",
      expect.stringContaining(`"pid":${daemon.child.pid}`),
    ]);
    printed.mockRestore();
    expect(daemon.of("message").at(-1)).toMatchObject({
      text: "Two words",
      importance: 0.4,
      within: 0,
    });
  });

  it("adds nothing twice for a caller's own id, and lets a message expire", async () => {
    const twice = (path, body) => Promise.all([0, 1].map(() => daemon.api("POST", path, body)));
    const [first, second] = await twice("/reminders", { text: "tea in an hour", id: "tea" });
    expect(second.body.reminders).toEqual(first.body.reminders);
    await daemon.api("DELETE", `/reminders/${first.body.reminders[0].id}`);

    await daemon.api("PUT", "/mute");
    const stale = { text: "The lift is here.", id: "lift", expires: 1, wait: true };
    for (const { body } of await twice("/messages", stale))
      expect(body).toEqual({ id: "lift", state: "dropped", reason: "it has expired" });
    await daemon.api("DELETE", "/mute");
    expect(daemon.of("message").filter(({ text }) => text === stale.text)).toHaveLength(1);
  });

  it("tells a waiting caller why its message was withdrawn", async () => {
    await daemon.api("PUT", "/mute");
    const text = "The post has come.";
    const told = daemon.api("POST", "/messages", { text, wait: true });
    await daemon.until((event) => event.type === "message" && event.text === text);
    await daemon.api("DELETE", "/messages");
    const reason = "the waiting messages were cleared";
    expect((await told).body).toMatchObject({ state: "dropped", reason });
    await daemon.api("DELETE", "/mute");
  });

  it("keeps lists from the command line, and is told of a cue", async () => {
    await daemon.cli(
      "lists",
      "add",
      "groceries",
      "milk,",
      "bread",
      "and",
      "salt",
      "and",
      "vinegar",
      "crisps",
    );
    const [{ name, items }] = JSON.parse((await daemon.cli("lists", "--json")).stdout);
    expect([name, ...items.map(({ text }) => text)]).toEqual([
      "shopping",
      "milk",
      "bread",
      "salt and vinegar crisps",
    ]);
    await daemon.api("DELETE", "/lists/shopping");

    await daemon.api("POST", "/say", { text: "Remind me to post the card when I get home" });
    expect((await daemon.cli("cue", "arrived", "home")).stdout).toContain("Post the card.");
    await daemon.until(({ type, text }) => type === "spoke" && text === "Post the card.");
    expect((await daemon.api("POST", "/say", { text: "Done" })).body.state).toBe("done");
  });

  it("adds and removes goals", async () => {
    const { body: goal } = await daemon.api("POST", "/goals", { text: "stay off my phone" });
    expect(await daemon.get("/goals")).toEqual([goal]);
    expect((await daemon.api("DELETE", `/goals/${goal.id}`)).status).toBe(200);
    expect(await daemon.get("/goals")).toEqual([]);
  });

  it("streams the state and the backlog, then what happens", async () => {
    const { news, close } = await readNews();
    expect(news[0]).toMatchObject({ type: "hello", status: { muted: false }, reminders: [] });
    expect(news[0].backlog.map(({ type }) => type)).toEqual(
      expect.arrayContaining(["tick", "spoke"]),
    );
    await daemon.api("PUT", "/mute", { seconds: 1 });
    const muted = await eventually(() =>
      news.find(({ type, status }) => type === "status" && status.muted),
    );
    await eventually(() =>
      news
        .slice(news.indexOf(muted))
        .some(({ type, status }) => type === "status" && !status.muted),
    );
    expect(news.some(({ type }) => type === "feedback")).toBe(true);
    close();
  });

  it("describes itself, and gives metrics", async () => {
    const spec = await (await fetch(`${daemon.url}/openapi.json`)).json();
    expect(spec.paths["/v1/messages"].post.security).toEqual([{ token: [] }]);
    const metrics = await (
      await fetch(`${daemon.url}/metrics`, { headers: daemon.headers })
    ).text();
    expect(metrics).toMatch(/^sotto_work_seconds_count\{part="score"\} [1-9]/m);
    expect(metrics).toMatch(/^sotto_events_total\{type="spoke"\} [1-9]/m);
    const series = metrics
      .split("\n")
      .filter((line) => /^\w/.test(line))
      .map((line) => line.replace(/ \S+$/, ""));
    expect(new Set(series).size).toBe(series.length);
    expect(metrics).not.toContain("Infinity");
  });
});

describe("MCP, with the official client", () => {
  const transports = {
    http: () =>
      new StreamableHTTPClientTransport(new URL(`${daemon.url}/mcp`), {
        requestInit: { headers: daemon.headers },
      }),
    stdio: () =>
      new StdioClientTransport({
        command: process.execPath,
        args: [daemon.child.spawnargs[1], "mcp"],
        env: { SOTTO_HOME: daemon.home },
      }),
  };

  it.each(["http", "stdio"])("works over %s", async (name) => {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(transports[name]());
    const use = async (tool, args = {}) =>
      (await client.callTool({ name: tool, arguments: args })).structuredContent;
    expect((await client.listTools()).tools.map((tool) => tool.name)).toContain("ask_user");
    await use("change_list", { name: "Camping/2", action: "add", items: "tent, pegs and rope" });
    await use("change_list", { name: "camping/2", action: "tick", items: ["pegs"] });
    const { undo } = await use("clear_list", { name: "camping/2" });
    await use("undo", { id: undo });
    expect(await use("read_lists")).toMatchObject({
      lists: [{ name: "camping/2", count: 2, items: [{ text: "tent" }, { text: "rope" }] }],
    });
    await use("clear_list", { name: "camping/2" });
    expect(await use("tell_user", { text: `Over ${name}.`, wait: true })).toMatchObject({
      state: "spoken",
    });
    expect(await use("is_good_moment")).toMatchObject({ good: true });
    const { reminders } = await use("add_reminder", { text: "water the plants tomorrow at 9" });
    expect(await use("list_reminders")).toEqual({ reminders });
    expect((await use("cancel_reminder", { id: reminders[0].id })).text).toBe(
      "Cancelled: water the plants.",
    );
    expect((await use("last_seen", { thing: "my phone" })).text).toBe("I haven't seen your phone.");
    const refusal = await client.callTool({ name: "cancel_reminder", arguments: { id: "999" } });
    expect(refusal.isError).toBe(true);
    expect(refusal.content[0].text).toContain("No open reminder");
    await client.close();
  });
});

describe("floods", () => {
  const flood = async (count, path, bodyOf) => {
    const answers = await Promise.all(
      Array.from({ length: count }, (_, index) => daemon.api("POST", path, bodyOf(index))),
    );
    return Object.groupBy(answers, ({ status }) => status);
  };

  it("stores 1,000 messages at once, and refuses those past the limit", async () => {
    await daemon.api("PUT", "/mute");
    const stored = await flood(1000, "/messages", (index) => ({ text: `Job ${index} is done.` }));
    expect(stored[200]).toHaveLength(1000);
    const more = await flood(MAX_WAITING - 1000 + 50, "/messages", (index) => ({
      text: `Task ${index} is done.`,
    }));
    expect(more[429]).toHaveLength(50);
    expect(await daemon.get("/messages")).toHaveLength(MAX_WAITING);
    await daemon.api("DELETE", "/messages");
    expect(await daemon.get("/messages")).toEqual([]);
  });

  it("refuses reminders past the limit", async () => {
    const answers = await flood(MAX_REMINDERS + 5, "/reminders", (index) => ({
      text: `Thing ${index}`,
      due: Date.now() + 1e7,
    }));
    expect([answers[200].length, answers[429].length]).toEqual([MAX_REMINDERS, 5]);
  });

  it("cuts off a reader that never reads", async () => {
    const socket = connect(daemon.port, "127.0.0.1")
      .on("error", () => {})
      .pause();
    socket.write(
      `GET /v1/events HTTP/1.1\r\nHost: 127.0.0.1:${daemon.port}\r\nAuthorization: Bearer ${daemon.token}\r\n\r\n`,
    );
    const readers = async () =>
      Number(
        /^sotto_readers (\d+)/m.exec(
          await (await fetch(`${daemon.url}/metrics`, { headers: daemon.headers })).text(),
        )[1],
      );
    await eventually(async () => (await readers()) === 1);
    // Each of these sends every reader the whole state again, with its thousand reminders.
    await eventually(
      async () =>
        (await daemon.api("POST", "/forget", { since: 0, until: 1 })) && (await readers()) === 0,
    );
    socket.destroy();
    expect((await daemon.get("/status")).reminders).toBe(MAX_REMINDERS);
  });
});
