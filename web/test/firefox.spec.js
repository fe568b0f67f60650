// Playwright drives only its own build of Firefox. Puppeteer drives the one that people have.
import { launch } from "puppeteer-core";
import { firefoxPath } from "../harness/programs.js";
import { expect, expectClose, fivePoints, test } from "./fixtures.js";

test("the main flows pass in Firefox", async ({ host }) => {
  const browser = await launch({ browser: "firefox", executablePath: firefoxPath() });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(`${host.site}#lesson=classic`);
    await page.evaluate(() => Object.assign(window, { el: document.querySelector("stair-step") }).el.ready);
    expectClose((await page.evaluate(() => el.results())).lanes[1].theta, [-2.817289198, 0.700450704]);
    await page.locator('stair-step >>> [aria-label="Add a lane"]').click();
    await page.waitForFunction(() => location.hash.includes("batch=full,64,16"));
    const flows = await page.evaluate(async (table) => {
      await el.configure({ order: "shuffle", batch: 4 });
      const shuffled = (await el.step(0, 2 * 38 + 1)).rows;
      await el.load(new Blob([table]), { show: "fit,map,loupe,charts" });
      await el.open(await el.link());
      const { cells } = await el.sweep({ batch: "full", lr: "0.1,9", seeds: 1 });
      const types = [];
      for (const format of ["png", "animated-svg", "gif", "webm", "html"]) types.push((await el.export(format)).type);
      return { shuffled, theta: (await el.results()).optimum.theta, last: cells[1].status, types };
    }, fivePoints);
    expect(flows).toMatchObject({
      shuffled: [87, 1, 47, 129],
      last: "diverged",
      types: ["image/png", "image/svg+xml", "image/gif", "video/webm", "text/html"],
    });
    expectClose(flows.theta, [2.2, 0.6]);
    await page.waitForSelector("stair-step >>> .chart canvas");
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
