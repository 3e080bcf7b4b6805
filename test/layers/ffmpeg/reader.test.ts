import { PassThrough } from "node:stream";
import { expect, it } from "@effect/vitest";
import * as Effect from "effect/Effect";
import * as fc from "fast-check";
import { reader } from "../../../src/layers/ffmpeg/reader.ts";

const readAll = async (pieces, bytes, canWait?) => {
  const pipe = new PassThrough();
  const read = reader(pipe);
  void (async () => {
    for (const piece of pieces) await new Promise((resolve) => pipe.write(piece, resolve));
    pipe.end();
  })();
  const all = [];
  while (all.at(-1)?.length !== 0) all.push(await Effect.runPromise(read(bytes, canWait)));
  return all.slice(0, -1);
};

it("gives every byte once, in pieces of the size asked for, however they came", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: 1, max: 100_000 }), { maxLength: 8 }),
      fc.integer({ min: 1000, max: 200_000 }),
      async (sizes, bytes) => {
        const sent = sizes.map((size, at) => Buffer.alloc(size, `piece ${at}`));
        const got = await readAll(sent, bytes);
        expect(Buffer.concat(got).equals(Buffer.concat(sent))).toBe(true);
        expect(got.slice(0, -1).filter(({ length }) => length !== bytes)).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 50 },
  ));

it("reads on while the latest piece can wait, and asks once about each", async () => {
  const asked = [];
  const got = await readAll(["...", ".a!b", "!...", ".."], 2, (piece) => {
    asked.push(String(piece));
    return String(piece) === "..";
  });
  expect(got.map(String)).toEqual(["....a!", "b!", "....."]);
  expect(asked).toEqual(["..", "..", "a!", "b!", "..", ".."]);
});
