import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { splitVoice } from "./split.ts";

// Run as a process of its own, so that the memory that the whole network takes is given back.
const [file = "", folder = "", location = ""] = process.argv.slice(2);
for (const [name, bytes] of Object.entries(splitVoice(await readFile(file), location)))
  await writeFile(join(folder, name), bytes);
