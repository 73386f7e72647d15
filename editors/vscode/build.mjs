// Bundles the extension and its panel into dist/, and gathers the licences of what they hold.

import { readdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const common = { bundle: true, minify: true, target: "es2022", outdir: "dist", logLevel: "warning" };
await build({ ...common, entryPoints: { panel: "src/page/main.ts" }, format: "iife" });
const { metafile } = await build({
  ...common,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

async function licencesOf(folder) {
  const names = (await readdir(folder)).filter((name) => /^licen[cs]e/i.test(name));
  const texts = await Promise.all(names.map((name) => readFile(`${folder}/${name}`, "utf8")));
  return texts.map((text) => `${"=".repeat(80)}\n${folder.split("node_modules/")[1] ?? "asmlab"}\n\n${text}`);
}

const packages = Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []);
const licences = await Promise.all(["../..", ...new Set(packages)].map(licencesOf));
await writeFile("LICENSE.txt", licences.flat().join("\n"));
