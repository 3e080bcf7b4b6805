// The signs of each vector, one bit apiece: a million fit in 64 MB and are scanned in tens of
// milliseconds. The question keeps its full precision, which makes up for much of what is lost.
import { peakOf } from "../../domain/numbers.ts";
import { normalise, type Vector } from "../../domain/vector.ts";

/** Only a vector's direction counts, so it is stored in bytes. */
export const toBytes = (vector: Vector): Int8Array => {
  const peak = Math.max(1e-9, peakOf(vector));
  return Int8Array.from(vector, (value) => Math.round((127 * value) / peak));
};

export const fromBytes = (bytes: Uint8Array): Vector =>
  normalise(new Float32Array(new Int8Array(bytes)));

/** In bytes. MiniLM's vectors have 384 numbers. */
const WIDTH = 48;
const BLOCK = 8192;

/** For each byte of a sketch, and each value that it may have, its product with the vector. */
const tableFor = (vector: Int8Array): Int16Array => {
  const table = new Int16Array(WIDTH * 256);
  for (let i = 0; i < vector.length; i++) {
    const [start, bit] = [(i >> 3) * 256, 1 << (i & 7)];
    for (let low = 0; low < bit; low++) table[start + bit + low] = table[start + low]! + vector[i]!;
  }
  return table;
};

export const makeSketches = () => {
  const blocks: Array<{ bits: Uint8Array; ids: Float64Array; times: Float64Array; count: number }> =
    [];
  return {
    size: (): number => blocks.reduce((sum, { count }) => sum + count, 0),

    add: (id: number, at: number, vector: Int8Array): void => {
      if ((blocks.at(-1)?.count ?? BLOCK) === BLOCK) {
        const [ids, times] = [new Float64Array(BLOCK), new Float64Array(BLOCK)];
        blocks.push({ bits: new Uint8Array(BLOCK * WIDTH), ids, times, count: 0 });
      }
      const block = blocks.at(-1)!;
      const { bits, count } = block;
      for (let i = 0; i < WIDTH * 8; i++)
        bits[count * WIDTH + (i >> 3)]! |= +(vector[i]! > 0) << (i & 7);
      block.ids[count] = id;
      block.times[block.count++] = at;
    },

    /** The ids of a period that seem nearest, best first, and the newer of two that are alike. */
    nearest: (
      vector: Int8Array,
      since: number,
      until: number,
      most: number,
    ): ReadonlyArray<number> => {
      const table = tableFor(vector);
      let best: Array<{ id: number; score: number }> = [];
      let least = -Infinity;
      const trimmed = () => best.sort((a, b) => b.score - a.score || b.id - a.id).slice(0, most);
      for (const { bits, ids, times, count } of blocks)
        for (let place = 0; place < count; place++) {
          if (times[place]! < since || times[place]! > until) continue;
          let score = 0;
          for (let i = 0, start = place * WIDTH; i < WIDTH; i++)
            score += table[(i << 8) | bits[start + i]!]!;
          if (score < least || best.push({ id: ids[place]!, score }) < 2 * most) continue;
          best = trimmed();
          least = best.at(-1)!.score;
        }
      return trimmed().map(({ id }) => id);
    },
  };
};
