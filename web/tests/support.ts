// What every browser test uses. Import `test` and `expect` from here.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const ASMLAB = resolve(WEB, process.env.ASMLAB ?? "../target/debug/asmlab");

const SUB_PATH = "/some/sub-path/";
const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
};

export function fillStorage(page: Page): Promise<void> {
  return page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may fit.
      }
    }
  });
}

/** Says yes to the browser's next question, and gives its type. */
export async function accepted(page: Page): Promise<string> {
  const question = await page.waitForEvent("dialog");
  await question.accept();
  return question.type();
}

interface Fixtures {
  /** Serves a folder on loopback under a sub-path until the test ends. Gives its URL, which ends in a slash. */
  serveFolder(folder: string): Promise<string>;
  /** Runs asmlab until the test ends. Gives the first URL that it prints on standard output. */
  serveWithAsmlab(...args: string[]): Promise<string>;
}

/** A test fails if a page throws, logs an error, or asks another origin for anything. */
export const test = base.extend<Fixtures>({
  async context({ context }, use) {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(`uncaught: ${error.error().stack}`));
    context.on("console", (message) => {
      const { url } = message.location();
      if (message.type() === "error" && !url.endsWith("/favicon.ico"))
        faults.push(`logged: ${message.text()} ${url}`);
    });
    await context.route(/^https?:/, (route) => {
      const request = route.request();
      const { origin, hostname } = new URL(request.url());
      const own = request.isNavigationRequest()
        ? ["127.0.0.1", "localhost"].includes(hostname)
        : origin === new URL(request.frame().url()).origin;
      if (own) return route.continue();
      faults.push(`asked another origin: ${request.url()}`);
      return route.abort();
    });
    await use(context);
    expect(faults).toEqual([]);
  },

  async serveFolder({}, use) {
    const stops: (() => void)[] = [];
    await use(async (folder) => {
      const server = createServer(({ url = "" }, response) => {
        const path = new URL(url, "http://localhost").pathname.replace(/\/$/, "/index.html");
        if (!path.startsWith(SUB_PATH)) return void response.writeHead(404).end();
        const type = CONTENT_TYPES[extname(path)] ?? "application/octet-stream";
        readFile(join(folder, path.slice(SUB_PATH.length))).then(
          (body) => response.writeHead(200, { "content-type": type }).end(body),
          () => response.writeHead(404).end(),
        );
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      stops.push(() => server.close().closeAllConnections());
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`;
    });
    for (const stop of stops) stop();
  },

  async serveWithAsmlab({}, use) {
    const stops: (() => void)[] = [];
    await use(async (...args) => {
      const child = spawn(ASMLAB, args, { stdio: ["ignore", "pipe", "inherit"] });
      stops.push(() => child.kill());
      await once(child, "spawn");
      for await (const line of createInterface(child.stdout)) {
        const url = /http:\/\/\S+/.exec(line)?.[0];
        if (url) return url;
      }
      throw new Error(`asmlab ${args.join(" ")} ended without printing a URL`);
    });
    for (const stop of stops) stop();
  },
});
