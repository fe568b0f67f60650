import { expect, expectDrawn, load, press, refusal, results, spy, test } from "./fixtures.js";

test("the clock changes the winner", async ({ page, open }) => {
  await open("#lesson=best-size&show=map,verdict,charts");
  await expect(page.locator(".verdict")).toHaveText(/^Batch 25 settled/);
  await page.getByRole("combobox", { name: "Clock" }).selectOption("updates");
  await expect(page.locator(".verdict")).not.toHaveText(/^Batch 25 settled/);
  await page.getByRole("combobox", { name: "Clock" }).selectOption("time");
  await page.getByLabel("Machine").selectOption("core");
  await expect(page.locator(".verdict")).toHaveText(/^Batch 25 settled after .* of modelled time/);
  await page.getByLabel("Overhead, µs").fill("5");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/machine=5,1,0.01/);
});

test("charts come when first shown, zoom to single updates, and move the playhead", async ({ page, open, host }) => {
  await spy(page);
  await open("#lesson=classic&batch=8,16,32,64&epochs=500&autoplay=off&v=1");
  expect(host.fetched).not.toContain("echarts.js");
  await press(page, "Compare");
  await expectDrawn(page, /↑ Batch loss/);
  await expect(page.getByRole("row", { name: /^Updates/ })).toHaveText(/9,000\s*4,500\s*2,000\s*1,000/);
  await expect(page.getByRole("row", { name: /^Band/ })).toHaveText(/0.14\s*0.086\s*0.054\s*0.008/);
  await page.getByLabel("Measure").selectOption("rss");
  await expectDrawn(page, /↑ Total squared error/);
  await page.locator(".chart").click({ position: { x: 610, y: 150 } });
  await expectDrawn(page, /epoch 2\d\d · update/);
  for (let i = 0; i < 4; i++) await press(page, "Zoom in");
  await expectDrawn(page, /^2\d\d\.\d+$/m);
  await page.evaluate(() => drawn.clear());
  await page.locator(".chart").hover({ position: { x: 500, y: 150 } });
  await expectDrawn(page, /^\d{2,3}\.\d{3,}$/m);
  await page.getByLabel("One chart a lane").check();
  await expect(page.locator(".chart canvas")).toHaveCount(4);
});

test("a diverged lane and a hostile column name break no chart", async ({ page, open }) => {
  await spy(page);
  await open();
  await load(page, "a,</script>__f__1__f__\n1,2\n2,4\n3,5\n4,4\n5,5\n", { lr: "0.05,1e30", epochs: 300, show: "fit,charts,sweep" });
  await expectDrawn(page, /predicting <\/script>__f__1__f__/);
  await press(page, "Sweep batch sizes and rates");
  await expectDrawn(page, /critical size/);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await page.evaluate(() => [...drawn].join())).not.toMatch(/NaN|Infinity/);
});

test("every sweep cell equals its settings run as a lane", async ({ page, open }) => {
  await open();
  for (const base of [
    { data: "penguins", epochs: 40 },
    { data: "weather", epochs: 30, optimizer: "momentum" },
  ]) {
    const { cells, lanes } = await page.evaluate(async (base) => {
      await el.configure(base);
      const { settings } = await el.results();
      const { cells } = await el.sweep({ batch: "4,32,full", lr: "0.004,0.1,3", seeds: 1 });
      const lanes = [];
      for (const { batch, lr } of cells) {
        await el.configure({ ...settings, batch, lr });
        const [{ status, settledAt }] = (await el.results()).lanes;
        lanes.push({ batch, lr, status, settledAt });
      }
      return { cells, lanes };
    }, base);
    expect(cells).toEqual(lanes);
    expect(new Set(cells.map((cell) => cell.status)).size).toBe(3);
  }
});

test("a sweep that ran out of epochs offers more", async ({ page, open }) => {
  await open("#show=fit,sweep");
  await press(page, "Sweep batch sizes and rates");
  await press(page, "Sweep with ten times the epochs");
  await expect(page.getByRole("button", { name: /^64 at/ })).toBeVisible();
  expect((await results(page)).settings.epochs).toBe("50000");
});

test("the sweep advises, plays a cell, scales rates and can be cancelled", async ({ page, open }) => {
  await spy(page);
  await open("#data=generated&show=fit,sweep");
  await press(page, "Sweep batch sizes and rates");
  await expect(page.locator(".advice")).toHaveText(/Counting epochs, batch \d+ at rate [\d.]+ is best.*of 5 seeds/);
  await expectDrawn(page, /full batch's limit, 0\.3/);
  await page.locator(".heat").click({ position: { x: 330, y: 200 } });
  expect((await results(page)).lanes).toHaveLength(3);
  await press(page, "Linearly");
  const { batch, lr } = (await results(page)).settings;
  expect(lr.split(",")[1] / lr.split(",")[0]).toBeCloseTo(batch.split(",")[1] / 1000);
  await page.evaluate(() => el.configure({ data: "generated", rows: 2e5, batch: "full", epochs: 1e5, show: "fit,sweep" }));
  const sweeping = refusal(page, () => el.sweep({ batch: "1", lr: "0.001", seeds: 3 }));
  await page.locator(".sweep").getByRole("button", { name: "Cancel" }).click();
  expect(await sweeping).toMatch(/cancelled/);
});
