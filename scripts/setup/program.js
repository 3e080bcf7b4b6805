// The command runs from bundles. Loaded module by module, with all of Effect and its comments, it
// would take twice as long to start and keep a third more memory.
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { checkout, root, runtime, SetupFailure } from "./system.js";

const SOURCES = join(root, "src");
const MAIN = join(SOURCES, "cli", "main.ts");
/** Where the bundles go, and where the modules are that find their data beside themselves. */
const PACKAGED = { folder: join(root, "dist", "program"), modules: join(root, "dist"), as: ".js" };
const IN_CHECKOUT = { folder: join(runtime, "program"), modules: SOURCES, as: ".ts" };
const BUILT_FROM = join(IN_CHECKOUT.folder, "sources.json");
const KEPT_MS = 30 * 86_400_000;
const ALSO_READ = ["package.json", "node_modules/.package-lock.json", "scripts/setup/program.js"];

/** A call of `scriptBeside` or `runBeside`, which names another program to bundle. */
const BESIDE = /(?<=Beside\()import\.meta\.url(?=,\s*"([^"]+)")/g;
const BANNER = `/*! Sotto (MIT), with parts of Effect (MIT). */
const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);`;

/** Importing one of Node's modules loads all that it has put off, such as the whole of `fetch`. */
const lazyBuiltins = {
  name: "builtins",
  setup: (build) => {
    build.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "builtin" }));
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}")`,
    }));
  },
};

const moved = (source, folder, ending = ".js") =>
  join(folder, relative(SOURCES, source)).replace(/\.ts$/, ending);

const versionOf = (file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs;

/** A daemon that is running may start any of these at any moment. */
const replace = (file, contents) => {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, contents);
  renameSync(`${file}.${process.pid}`, file);
};

/** Bundles the command and each program that it starts. Gives the version of every file that it read. */
const bundleAll = async ({ folder, modules, as }) => {
  const esbuild = await import("esbuild");
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json")));
  const versions = Object.fromEntries(ALSO_READ.map((name) => [name, versionOf(join(root, name))]));
  const entries = new Set([MAIN]);

  const load = (path, outfile) => {
    const urlOf = (file) => {
      const way = relative(dirname(outfile), file).replaceAll(sep, "/");
      return `new URL(${JSON.stringify(way)}, import.meta["url"]).href`;
    };
    versions[relative(root, path)] = versionOf(path);
    if (!path.endsWith(".ts")) return undefined;
    const contents = readFileSync(path, "utf8")
      .replace(BESIDE, (_, name) => {
        entries.add(resolve(dirname(path), `${name}.ts`));
        return urlOf(moved(path, folder));
      })
      .replaceAll("import.meta.url", urlOf(moved(path, modules, as)));
    return { contents, loader: "ts" };
  };

  try {
    for (const entry of entries) {
      const outfile = moved(entry, folder);
      const setup = (build) =>
        build.onLoad({ filter: /[\\/]src[\\/]/ }, ({ path }) =>
          path.startsWith(SOURCES) ? load(path, outfile) : undefined,
        );
      const { outputFiles } = await esbuild.build({
        entryPoints: [entry],
        outdir: dirname(outfile),
        bundle: true,
        splitting: true,
        format: "esm",
        platform: "node",
        target: "node24",
        external: ["esbuild", ...Object.keys(dependencies).filter((name) => !/effect/.test(name))],
        // Names are kept, for the sake of stacks.
        minifyWhitespace: true,
        lineLimit: 200,
        legalComments: "none",
        banner: { js: BANNER },
        plugins: [lazyBuiltins, { name: "places", setup }],
        write: false,
      });
      // The entry comes first, and must not name a chunk that is not there yet.
      for (const { path, contents } of outputFiles.reverse()) replace(path, contents);
    }
  } catch (error) {
    throw error.errors
      ? new SetupFailure("Sotto could not be built. Mend what is named above.")
      : error;
  } finally {
    await esbuild.stop();
  }
  return versions;
};

/** An older chunk stays for a while, as a daemon that is still running may yet load it. */
const prune = (folder) => {
  for (const name of readdirSync(folder))
    if (versionOf(join(folder, name)) < Date.now() - KEPT_MS)
      rmSync(join(folder, name), { force: true });
};

const isCurrent = () =>
  versionOf(BUILT_FROM) &&
  Object.entries(JSON.parse(readFileSync(BUILT_FROM))).every(
    ([name, version]) => versionOf(join(root, name)) === version,
  );

export const packageProgram = () => bundleAll(PACKAGED);

/** The command's script. A checkout bundles it again whenever a source has changed. */
export const ensureProgram = async () => {
  if (!checkout) return moved(MAIN, PACKAGED.folder);
  const main = moved(MAIN, IN_CHECKOUT.folder);
  if (isCurrent()) return main;
  replace(BUILT_FROM, JSON.stringify(await bundleAll(IN_CHECKOUT)));
  prune(dirname(main));
  return main;
};
