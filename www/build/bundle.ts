import { basename, extname, resolve } from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";
import type { Page } from "../pages.ts";
import { MODULES, WASM_FOLDER } from "./modules.ts";
import { samples } from "./samples.ts";

const WORKER = "www/engine/worker.ts";
const FILES_WORKER = "www/files/worker.ts";
const SHELL = "www/shell/main.ts";
const STYLESHEET = "www/styles/site.css";
const LOGO = "www/styles/logo.svg";

/** What a page loads, as names of files in the assets folder. */
export interface PageAssets {
  icon: string;
  /** Its own, then the one that all pages share. */
  scripts: string[];
  preloads: string[];
  stylesheets: string[];
}

/** A folder below `www/` with a `main.ts`. */
export type Source = Pick<Page, "folder">;

type Outputs = Metafile["outputs"];

/**
 * Writes every script, stylesheet and wasm module into `folder`. Each name holds a hash of the file
 * and of all that it loads, so a cached worker never meets a newer wasm.
 */
export async function bundle(pages: readonly Source[], folder: string) {
  const workers = await Promise.all(MODULES.map((module) => bundleWorker(module, folder)));
  const entries = pages.map((page) => ({ in: entryOf(page), out: basename(page.folder) }));
  const outputs = await compile(
    [...entries, { in: SHELL, out: "shell" }, { in: STYLESHEET, out: "site" }],
    folder,
    [workerAddresses(Object.fromEntries(workers)), filesWorker(folder), samples],
  );

  return (page: Source): PageAssets => {
    const { path, cssBundle } = outputOf(entryOf(page), outputs);
    const stylesheets = [outputOf(STYLESHEET, outputs).path, ...(cssBundle ? [cssBundle] : [])];
    return {
      icon: basename(copyOf(LOGO, outputs)),
      scripts: [path, outputOf(SHELL, outputs).path].map((script) => basename(script)),
      preloads: staticImports(path, outputs).map((chunk) => basename(chunk)),
      stylesheets: stylesheets.map((sheet) => basename(sheet)),
    };
  };
}

/** wasm-bindgen writes different glue for each module, so each gets its own copy of the worker. */
async function bundleWorker(module: string, folder: string): Promise<[string, string]> {
  const wasm: Plugin = {
    name: "wasm",
    setup(esbuild) {
      esbuild.onResolve({ filter: /^#wasm/ }, ({ path }) => ({
        path: resolve(WASM_FOLDER, path === "#wasm" ? `${module}.js` : `${module}_bg.wasm`),
      }));
    },
  };
  const outputs = await compile([{ in: WORKER, out: `worker-${module}` }], folder, [wasm, samples]);
  return [module, `./${basename(outputOf(WORKER, outputs).path)}`];
}

/** Makes `#name` a module whose default export is that value. */
function constant(name: string, value: () => unknown): Plugin {
  return {
    name,
    setup(esbuild) {
      esbuild.onResolve({ filter: new RegExp(`^#${name}$`) }, () => ({
        path: name,
        namespace: name,
      }));
      esbuild.onLoad({ filter: /^/, namespace: name }, async () => ({
        contents: JSON.stringify(await value()),
        loader: "json",
      }));
    },
  };
}

export function workerAddresses(addresses: Record<string, string>): Plugin {
  return constant("workers", () => addresses);
}

/** Bundles the worker that reads and writes files, for the pages that ask for its address. */
export function filesWorker(folder: string): Plugin {
  return constant("files/worker", async () => {
    const outputs = await compile([{ in: FILES_WORKER, out: "worker-files" }], folder, []);
    return `./${basename(outputOf(FILES_WORKER, outputs).path)}`;
  });
}

function entryOf(page: Source): string {
  return `www/${page.folder}/main.ts`;
}

async function compile(
  entryPoints: { in: string; out: string }[],
  folder: string,
  plugins: Plugin[],
): Promise<Outputs> {
  const { metafile } = await build({
    entryPoints,
    plugins,
    outdir: folder,
    entryNames: "[name]-[hash]",
    loader: { ".wasm": "file", ".svg": "file" },
    format: "esm",
    target: ["chrome111", "firefox121", "safari16.4"],
    bundle: true,
    splitting: true,
    minify: true,
    sourcemap: true,
    metafile: true,
  });
  return metafile.outputs;
}

function outputOf(entry: string, outputs: Outputs) {
  const found = Object.entries(outputs).find(([, output]) => output.entryPoint === entry);
  if (!found) throw new Error(`esbuild wrote nothing for ${entry}`);
  return { path: found[0], ...found[1] };
}

function copyOf(file: string, outputs: Outputs): string {
  const found = Object.entries(outputs).find(
    ([path, { inputs }]) => file in inputs && extname(path) === extname(file),
  );
  if (!found) throw new Error(`esbuild made no copy of ${file}`);
  return found[0];
}

function staticImports(script: string, outputs: Outputs): string[] {
  const reached = new Set([script]);
  for (const path of reached) {
    for (const imported of outputs[path]?.imports ?? []) {
      if (imported.kind === "import-statement") reached.add(imported.path);
    }
  }
  return [...reached].slice(1);
}
