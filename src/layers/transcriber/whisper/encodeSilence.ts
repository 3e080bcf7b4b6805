// Run as a process of its own, so that the memory that a long window takes is given back.
import { writeFile } from "node:fs/promises";
import { openEncoder } from "./encoder.ts";
import { readPrimer, SHORTEST_WINDOW_SECONDS } from "./silence.ts";

const [folder = "", file = ""] = process.argv.slice(2);
const { encode } = await openEncoder(folder, "int8", true);
await writeFile(file, await encode(await readPrimer(), SHORTEST_WINDOW_SECONDS));
