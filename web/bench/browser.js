// One Chromium with the built site in it.
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../harness/programs.js";
import { serve, top } from "../harness/server.js";

export const host = await serve();
export const browser = await chromium.launch(chromiumOptions());

/** Serves a file of web at the root. @param {string} path */
export const publish = (path) => host.add(`/${path.split("/").pop()}`, readFileSync(`${top}web/${path}`));

/** Opens the page. In it, `el` is the figure and `longest()` the longest task since it was last called. */
export async function open(hash = "#autoplay=off", slowdown = 1) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    let longest = 0;
    new PerformanceObserver((list) => {
      longest = Math.max(longest, ...list.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
    Object.defineProperty(window, "el", { get: () => document.querySelector("stair-step") });
    Object.assign(WebAssembly, {
      /** @type {(module: WebAssembly.Module, imports: WebAssembly.Imports) => Promise<WebAssembly.Instance>} */
      async instantiate(module, imports) {
        const instance = await instantiate(module, imports);
        Object.assign(window, { memory: instance.exports.mem });
        return instance;
      },
    });
    Object.assign(window, {
      async longest() {
        await new Promise((later) => setTimeout(later, 60));
        const seen = longest;
        longest = 0;
        return seen;
      },
    });
  });
  await page.goto(host.site + hash);
  await page.evaluate(() => el.ready);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  return page;
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Three significant digits. @param {number} value */
export const round = (value) => Number(value.toPrecision(3));

/** Times rivals in turn, so that they share the machine's moods. @param {(() => Promise<number>)[]} rivals */
export async function race(rounds = 5, ...rivals) {
  const times = rivals.map(() => /** @type {number[]} */ ([]));
  for (let i = 0; i < rounds; i++) for (const [j, rival] of rivals.entries()) times[j].push(await rival());
  return times.map(median);
}

export async function close() {
  await browser.close();
  host.close();
}
