// Runs each run block of a built page in Chromium, and prints the seconds that it took, one to a line.

import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";

const [executablePath, path, rounds] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(pathToFileURL(path).href);

async function secondsOf(block) {
  // The Stop button shows for as long as the run lasts.
  const seconds = await block.evaluate(
    (figure) =>
      new Promise((resolve) => {
        const [start, stop] = [performance.now(), figure.querySelector('[data-action="stop"]')];
        const observer = new MutationObserver(
          () => stop.hidden && resolve((performance.now() - start) / 1000),
        );
        observer.observe(stop, { attributes: true });
        figure.querySelector('[data-action="run"]').click();
      }),
  );
  if ((await block.locator(".problem, .unsolved").count()) > 0) throw new Error(await block.innerText());
  return seconds;
}

for (const block of await page.locator("figure.run").all()) {
  let best = Infinity;
  for (let round = 0; round < Number(rounds); round++) best = Math.min(best, await secondsOf(block));
  console.log(best);
}
await browser.close();
