// The playground as a user meets it.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import type { Locator, Page } from "@playwright/test";
import type { Project } from "../src/runtime/protocol.ts";
import { expect, test as base, WEB } from "./support.ts";

export const PLAYGROUND_FOLDER = join(WEB, "dist/playground");
export const PLAYGROUND_FILE = pathToFileURL(join(PLAYGROUND_FOLDER, "index.html")).href;

/** Made as docs/playground.md says, without the playground's own code. */
export function fragmentOf(project: unknown): string {
  return `#v1=${deflateSync(JSON.stringify(project)).toString("base64url")}`;
}

export function filesOf(texts: Record<string, string>): Project["files"] {
  return Object.entries(texts).map(([name, text]) => ({ name, text }));
}

export class Playground {
  readonly page: Page;
  readonly status: Locator;
  readonly notices: Locator;
  readonly editor: Locator;
  readonly problems: Locator;
  readonly console: Locator;
  readonly screen: Locator;
  readonly tabs: Locator;

  constructor(page: Page) {
    this.page = page;
    this.status = page.locator("#status");
    this.notices = page.getByRole("alert");
    this.editor = page.getByRole("textbox", { name: /^Source of/ });
    this.problems = page.getByRole("list", { name: "Problems" });
    this.console = page.locator(".xterm-rows");
    this.screen = page.getByRole("application", { name: "Screen" });
    this.tabs = page.getByRole("tab");
  }

  async visit(url = PLAYGROUND_FILE): Promise<void> {
    await this.page.goto(url);
    await expect(this.status).toHaveText("Ready");
  }

  async visitProject(project: Project): Promise<void> {
    await this.page.goto(PLAYGROUND_FILE + fragmentOf(project));
    await expect(this.tabs).toHaveText(project.files.map(({ name }) => name));
    await expect(this.status).toHaveText(/Ready|error/);
  }

  visitProgram(machine: string, ...lines: string[]): Promise<void> {
    return this.visitProject({ machine, files: [{ name: "main.s", text: lines.join("\n") }] });
  }

  press(name: string): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async chooseExample(name: string): Promise<void> {
    await this.press("Examples");
    await this.page.getByRole("dialog").getByText(name, { exact: true }).first().click();
  }

  async typeAtStart(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+Home");
    await this.page.keyboard.insertText(text);
  }

  async command(line: string): Promise<void> {
    await this.page.getByLabel("Debugger command").fill(line);
    await this.page.keyboard.press("Enter");
  }

  clickLineNumber(line: number): Promise<void> {
    return this.page
      .locator(".cm-lineNumbers .cm-gutterElement:visible")
      .getByText(String(line), { exact: true })
      .click();
  }

  async open(files: Record<string, string | Buffer>): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Open");
    const each = Object.entries(files).map(([name, it]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(it),
    }));
    await (await chooser).setFiles(each);
  }

  /** What a button makes the browser download. */
  async download(button: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.press(button);
    return readFile(await (await download).path());
  }

  register(name: string): Locator {
    return this.page.locator(`[data-register="${name}"] dd`);
  }
}

export const test = base.extend<{ playground: Playground }>({
  playground: ({ page }, use) => use(new Playground(page)),
});
