import { extname } from "node:path";

/**
 * A script next to the calling module, whether that is source or built. Call it with
 * `import.meta.url` and a literal name, by which the bundler finds the script.
 */
export const scriptBeside = (moduleUrl: string, name: string): URL =>
  new URL(`${name}${extname(moduleUrl)}`, moduleUrl);
