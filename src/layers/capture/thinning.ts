// Has ffmpeg skip the work of live frames that nobody would look at. All goes by the wall clock, as
// MJPEG has no timestamps of its own. `st` and `ld` keep an expression's state from frame to frame.

const NOW = "time(0)";
const since = (register: number) => `abs(${NOW}-ld(${register}))`;

/** Keeps a frame when one is due. The `fps` filter would hold each frame back until the next. */
export const thinTo = (rate: number): string => {
  const period = 1 / rate;
  const slot = `clip(ld(0)+${period},${NOW}-${period / 2},${NOW})`;
  return `select='if(gte(${since(0)},${period}),gt(st(0,${slot}),0))'`;
};

/** A camera that is worn always stirs more than this. Compression alone stirs a picture less. */
const AT_REST = { change: 0.01, afterSeconds: 5, gapSeconds: 0.9 };

/** A camera at rest gives a frame a second, until the first frame in which something moves. */
export const THIN_AT_REST = `select='${[
  `if(not(n)+gt(scene,${AT_REST.change}),st(1,${NOW}))`,
  `if(lt(${since(1)},${AT_REST.afterSeconds})+gte(${since(0)},${AT_REST.gapSeconds}),gt(st(0,${NOW}),0))`,
].join(";")}'`;

/**
 * An input option that drops whole pictures, as of MJPEG, before they are decoded. It stops for good
 * at the first frame that depends on another, and leaves twice the rate for `thinTo` to choose from.
 */
export const dropUndecoded = (rate: number): ReadonlyArray<string> => {
  const drop = `st(1,max(ld(1),not(key)));if(ld(1)+gte(${since(0)},${0.5 / rate}),0*st(0,${NOW}),1)`;
  return ["-bsf:v", `noise=amount=0:drop=${drop.replaceAll(",", "\\,")}`];
};
