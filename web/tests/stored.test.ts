// What each release stored in a browser opens whole. tests/stored/README.md says how the samples were made.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { unzipSync } from "fflate";
import type { Project } from "../src/runtime/protocol.ts";
import { build, press, run } from "./book-page.ts";
import { type Playground, PLAYGROUND_FILE, test } from "./playground-page.ts";
import { expect, WEB } from "./support.ts";

const SAMPLES = join(WEB, "../tests/stored");
const RELEASES = readdirSync(SAMPLES).filter((name) => /^\d/.test(name));

/** A link, and what its release showed after Run. A game prints nothing. */
interface Link {
  link: string;
  status: string;
  printed?: string;
}

type StoredProject = Project & { id?: string; revision?: number; at?: number };

const bytes = (...path: string[]) => readFileSync(join(SAMPLES, ...path));
const json = <T>(...path: string[]) => JSON.parse(bytes(...path).toString()) as T;
const namesOf = ({ files }: Project) => files.map(({ name }) => name);

/** Read as docs/playground.md says, without the playground's own code. */
function projectIn(link: string): Project {
  const data = Buffer.from(link.replace(/.*#v1=/, ""), "base64url");
  return JSON.parse(inflateSync(data).toString()) as Project;
}

/** Its link holds all that the playground knows of the open project. */
async function expectOpen(playground: Playground, project: Project): Promise<void> {
  await expect(playground.tabs).toHaveText(namesOf(project));
  await playground.press("Share");
  expect(projectIn(await playground.page.getByLabel("Link", { exact: true }).inputValue())).toEqual(project);
  await playground.page.keyboard.press("Escape");
}

async function reloadWith(page: Page, storage: Record<string, string>): Promise<void> {
  await page.evaluate((items) => Object.assign(localStorage, items), storage);
  await page.reload();
}

/** What a built page says, apart from the wording of messages. */
function contentsOf(page: Page, path: string): Promise<Record<string, unknown>> {
  const source = readFileSync(path, "utf8");
  return page.evaluate((html) => {
    const parsed = new DOMParser().parseFromString(html, "text/html");
    const all = (selector: string) => [...parsed.querySelectorAll(selector)];
    // 0.1.0 showed wrong words beside the CARDIAC's instructions.
    for (const block of all("figure").filter((it) => it.textContent.startsWith("cardiac"))) {
      for (const word of block.querySelectorAll(".bytes")) word.remove();
    }
    const texts = (selector: string) => all(selector).map((it) => `${it.localName}: ${it.textContent}`);
    const values = (selector: string, name: string) => all(selector).map((it) => it.getAttribute(name));
    return {
      title: parsed.title,
      contents: texts(".contents a"),
      anchors: values("main :is(h1, h2)", "id"),
      prose: texts("main :is(h1, h2, p, li, th, td, em, strong, kbd, sub, math, pre):not(figure *)"),
      links: values("main p a", "href"),
      pictures: values("main p img", "src"),
      listings: texts(".listing :is(.address, .bytes, code)"),
      results: texts(".result :is(.output, .dump, .trace, .registers div)"),
      screens: values(".picture", "width"),
    };
  }, source);
}

for (const release of RELEASES) {
  test(`the links of ${release} open whole, and run as they did`, async ({ playground, page }) => {
    for (const { link, status, printed } of json<Link[]>(release, "browser/links.json")) {
      await page.goto(PLAYGROUND_FILE + link);
      await expectOpen(playground, projectIn(link));
      await expect(playground.status).toHaveText("Ready");
      await playground.press("Run");
      await expect(playground.status).toContainText(status);
      if (printed !== undefined) await expect(playground.console).toHaveText(printed);
    }
  });

  for (const name of readdirSync(join(SAMPLES, release, "browser")).filter((it) => it.startsWith("work-"))) {
    test(`every project in ${name} of ${release} opens whole`, async ({ playground, page }) => {
      const storage = json<Record<string, string>>(release, "browser", name);
      const work = JSON.parse(storage["asmlab.playground"] ?? "") as {
        current: StoredProject;
        earlier: StoredProject[];
      };
      const bare = ({ id: _id, revision: _revision, at: _at, ...project }: StoredProject) => project;
      await playground.visit();
      await reloadWith(page, storage);
      await expectOpen(playground, bare(work.current));
      await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
      expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(storage);

      for (const project of work.earlier.toReversed()) {
        await playground.press("Earlier work");
        const items = page.getByRole("dialog").getByRole("listitem");
        await expect(items).toHaveCount(work.earlier.length);
        await items.last().getByRole("button").first().click();
        await expectOpen(playground, bare(project));
      }
    });
  }

  test(`the book of ${release} gives the pages that it gave`, async ({ page }) => {
    const [now, then] = [build(join(SAMPLES, release, "files/book")), join(SAMPLES, release, "results/site")];
    for (const name of readdirSync(then)) {
      expect(await contentsOf(page, join(now, name)), name).toEqual(await contentsOf(page, join(then, name)));
    }
  });
}

test("a project's zip from 0.2.0 opens whole", async ({ playground, page }) => {
  const zip = bytes("0.2.0/browser/project.zip");
  await playground.visit();
  await playground.open({ "project.zip": zip });
  await expect(playground.tabs).toHaveCount(4);
  await expect(playground.status).toHaveText("Ready");
  await playground.press("Run");
  await expect(playground.console).toHaveText("510");
  await page.getByRole("button", { name: "Files", exact: true }).click();
  const again = await playground.download("Download all as a zip");
  expect(unzipSync(new Uint8Array(again))).toEqual(unzipSync(new Uint8Array(zip)));
});

test("a reader's work from 0.2.0 comes back in the book", async ({ page, serveFolder }) => {
  await page.goto((await serveFolder(build(join(SAMPLES, "0.2.0/files/book")))) + "work.html");
  await reloadWith(page, json("0.2.0/browser/book-work-1.json"));
  const block = (index: number) => page.locator("figure.block").nth(index);
  await run(block(1));
  await expect(block(1).locator(".output")).toHaveText("z");
  await expect(block(2).locator(".verdict")).toContainText("Solved");
  await expect(block(2).locator(".listing")).toContainText("'B'");
  await expect(block(3).locator(".listing")).toContainText("; the twin");
  await press(block(4), "Run");
  await expect(block(4).locator(".output")).toHaveText("120");
  await expect(block(4).locator(".unread")).toHaveText("9");
});
