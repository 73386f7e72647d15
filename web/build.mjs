// Bundles the playground and a book's runtime into dist/.
// They are classic scripts with the worker and the WebAssembly inside, as a page on file:// can load nothing else.

import { existsSync } from "node:fs";
import { copyFile, readdir, readFile, rm } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const EXAMPLES = "../examples";
/** For each family of machines, the gzipped bytes that a page may load to run it. */
const BOOK_LIMITS = {
  z80: 400_000,
  cpm: 600_000,
  small: 535_000,
  m68k: 500_000,
  mips: 565_000,
  riscv: 625_000,
};

const classicScript = {
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  logLevel: "warning",
  // wasm-bindgen reads it only to find a module that it was not given.
  define: { "import.meta.url": "self.location.href" },
};

// xz-decompress asks for this module of Node's, and uses it only where streams are not built in.
const noNodeStreams = virtualModule("stream/web", "", "js");

function virtualModule(name, contents, loader) {
  return {
    name,
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: name, namespace: name }));
      bundler.onLoad({ filter: /./, namespace: name }, () => ({ contents, loader }));
    },
  };
}

async function packedModule(name) {
  const path = `generated/${name}_bg.wasm.xz`;
  if (!existsSync(path)) fail(`web/${path} is missing: run \`cargo xtask web\``);
  return readFile(path);
}

async function bundleWorker(module) {
  const { outputFiles } = await build({
    ...classicScript,
    entryPoints: ["src/runtime/worker.ts"],
    plugins: [
      virtualModule("asmlab:wasm", await packedModule(module), "binary"),
      virtualModule("asmlab:bindings", await readFile(`generated/${module}.js`), "js"),
      noNodeStreams,
    ],
    write: false,
  });
  return outputFiles[0].text;
}

/** As JSON, by their paths. The playground has no use for specs and Markdown. */
async function exampleTexts() {
  const entries = await readdir(EXAMPLES, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && !/\.(toml|md)$/.test(entry.name));
  const paths = files.map(({ parentPath, name }) => relative(EXAMPLES, join(parentPath, name))).toSorted();
  const pair = async (path) => [path.replaceAll(sep, "/"), await readFile(join(EXAMPLES, path), "utf8")];
  return JSON.stringify(Object.fromEntries(await Promise.all(paths.map(pair))));
}

/** Writes STEM.js and STEM.css, and returns their gzipped size. */
async function bundlePage(entry, stem, worker = "") {
  const { metafile } = await build({
    ...classicScript,
    entryPoints: [entry],
    outfile: `${stem}.js`,
    plugins: [
      virtualModule("asmlab:worker", worker, "text"),
      virtualModule("asmlab:detector", await packedModule("detector"), "binary"),
      noNodeStreams,
      virtualModule("asmlab:examples", await exampleTexts(), "json"),
    ],
    metafile: true,
  });
  const outputs = await Promise.all(Object.keys(metafile.outputs).map((path) => readFile(path)));
  const size = outputs.reduce((sum, output) => sum + gzipSync(output).length, 0);
  console.log(`${stem}: ${Math.round(size / 1000)} kB gzipped`);
  return size;
}

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const playgroundWorker = await bundleWorker("playground");
await rm("dist", { recursive: true, force: true });
await bundlePage("src/playground/main.ts", "dist/playground/playground", playgroundWorker);
await copyFile("src/playground/index.html", "dist/playground/index.html");
const loaderSize = await bundlePage("src/book/loader.ts", "dist/book/loader");
const runtimeSize = await bundlePage("src/book/main.ts", "dist/book/runtime");
await bundlePage("src/book/editor.ts", "dist/book/editor");
await bundlePage("src/book/terminal.ts", "dist/book/terminal");
for (const [family, limit] of Object.entries(BOOK_LIMITS)) {
  const size = await bundlePage(
    "src/book/machine.ts",
    `dist/book/machine-${family}`,
    await bundleWorker(family),
  );
  if (loaderSize + runtimeSize + size >= limit)
    fail(`a book's runtime for ${family} must stay under ${limit / 1000} kB gzipped`);
}
