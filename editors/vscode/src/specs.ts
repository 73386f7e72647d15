// Test specs in the Testing view.

import { execFile } from "node:child_process";
import { basename, dirname, resolve } from "node:path";
import * as vscode from "vscode";
import { findBinary } from "./binary.ts";

const SPECS = "**/*.test.toml";

/** The parts of the JSON report that are shown. */
interface Suite {
  tests: Result[];
}
interface Result {
  name: string;
  status: "passed" | "failed" | "error";
  message: string | null;
  details: string | null;
  file: string | null;
  line: number | null;
}

export class Specs {
  readonly #controller = vscode.tests.createTestController("asmlab", "asmlab");

  constructor(subscriptions: vscode.Disposable[]) {
    const [controller, files] = [this.#controller, vscode.workspace.createFileSystemWatcher(SPECS)];
    subscriptions.push(files);
    files.onDidCreate((uri) => this.#add(uri));
    files.onDidChange((uri) => list(controller, this.#add(uri)));
    files.onDidDelete((uri) => controller.items.delete(uri.toString()));
    controller.refreshHandler = () => this.#findAll();
    controller.resolveHandler = (spec) => (spec ? list(controller, spec) : this.#findAll());
    controller.createRunProfile(
      "Run",
      vscode.TestRunProfileKind.Run,
      (request, token) => this.#run(request, token),
      true,
    );
  }

  dispose(): void {
    this.#controller.dispose();
  }

  async #findAll(): Promise<void> {
    for (const uri of await vscode.workspace.findFiles(SPECS, "**/node_modules/**")) this.#add(uri);
  }

  #add(uri: vscode.Uri): vscode.TestItem {
    const [controller, id] = [this.#controller, uri.toString()];
    const spec =
      controller.items.get(id) ?? controller.createTestItem(id, vscode.workspace.asRelativePath(uri), uri);
    spec.canResolveChildren = true;
    controller.items.add(spec);
    return spec;
  }

  async #run(request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> {
    const [run, stopping] = [this.#controller.createTestRun(request), new AbortController()];
    token.onCancellationRequested(() => stopping.abort());
    const isWanted = (item: vscode.TestItem) => !request.exclude?.includes(item);
    const runItem = async (item: vscode.TestItem) => {
      if (!item.parent) await list(this.#controller, item);
      const tests = item.parent ? [item] : itemsOf(item.children).filter(isWanted);
      for (const it of tests) run.started(it);
      try {
        const report = await test(
          item,
          ["--format=json", "--exit-zero", ...(item.parent ? [`--only=${item.id}`] : [])],
          stopping.signal,
        );
        const { suites } = JSON.parse(report) as { suites: Suite[] };
        for (const it of tests) record(run, it, suites[0]);
      } catch (error) {
        const message = new vscode.TestMessage((error as Error).message);
        if (!token.isCancellationRequested) for (const it of [item, ...tests]) run.errored(it, message);
      }
    };
    if (!request.include) await this.#findAll();
    const items = (request.include ?? itemsOf(this.#controller.items)).filter(isWanted);
    await items.reduce((earlier, item) => earlier.then(() => runItem(item)), Promise.resolve());
    run.end();
  }
}

function itemsOf(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return [...collection].map(([, item]) => item);
}

/** Runs `asmlab test` on an item's spec, and gives what it prints. */
function test({ uri }: vscode.TestItem, flags: string[], signal?: AbortSignal): Promise<string> {
  const path = uri?.fsPath ?? "";
  const options = { cwd: dirname(path), maxBuffer: Infinity, signal };
  return new Promise((fulfil, reject) =>
    execFile(findBinary(), ["test", ...flags, "--", basename(path)], options, (error, output, complaint) =>
      error ? reject(new Error(complaint || error.message)) : fulfil(output),
    ),
  );
}

async function list(controller: vscode.TestController, spec: vscode.TestItem): Promise<void> {
  spec.error = undefined;
  const names = await test(spec, ["--list"]).catch(({ message }: Error) => ((spec.error = message), ""));
  const lines = new TextDecoder()
    .decode(spec.uri && (await vscode.workspace.fs.readFile(spec.uri)))
    .split("\n");
  const item = (name: string, index: number) => {
    const made = spec.children.get(name) ?? controller.createTestItem(name, name, spec.uri);
    const line = lines.findIndex((text) => /^\s*name\b/.test(text) && text.includes(`"${name}"`));
    return Object.assign(made, {
      sortText: String(1e6 + index),
      range: line < 0 ? undefined : new vscode.Range(line, 0, line, 0),
    });
  };
  spec.children.replace([...new Set(names.split("\n").filter(Boolean))].map(item));
}

function record(run: vscode.TestRun, item: vscode.TestItem, suite: Suite | undefined): void {
  const result = suite?.tests.find(({ name }) => name === item.id);
  if (!result) return run.skipped(item);
  if (result.status === "passed") return run.passed(item);
  const text = [result.message, result.details].filter(Boolean).join("\n");
  const message = new vscode.TestMessage(text);
  const file = result.file && item.uri && vscode.Uri.file(resolve(dirname(item.uri.fsPath), result.file));
  if (file && result.line)
    message.location = new vscode.Location(file, new vscode.Position(result.line - 1, 0));
  run.appendOutput(`${item.label}: ${text}\n\n`.replaceAll("\n", "\r\n"), undefined, item);
  if (result.status === "failed") run.failed(item, message);
  else run.errored(item, message);
}
