import { existsSync, mkdirSync, utimesSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "@effect/vitest";
import { ensureBuilt } from "../../../src/layers/models/built.ts";
import { scratch } from "../../support/cli.ts";

const longAgo = new Date(Date.now() - 40 * 86_400_000);

it("builds once, and removes only its own builds that have long been unused", async () => {
  const folder = scratch();
  let builds = 0;
  const build = (name, version) =>
    ensureBuilt(folder, name, [version], (into) => writeFile(join(into, "count"), `${++builds}`));
  const [stale, recent, current] = await Promise.all(["1", "2", "3"].map((v) => build("net", v)));
  const otherModel = await build("network", "1");
  const download = join(folder, "net.weights");
  mkdirSync(download);
  utimesSync(download, longAgo, longAgo);
  for (const each of [stale, current, otherModel])
    utimesSync(join(each, "checksums"), longAgo, longAgo);

  expect(await build("net", "3")).toBe(current);
  expect(builds).toBe(4);
  expect(existsSync(stale)).toBe(false);
  await build("net", "2");
  expect([recent, current, otherModel, download].filter(existsSync)).toHaveLength(4);
});
