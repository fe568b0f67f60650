import { open, publish, race, round } from "./browser.js";

export async function load() {
  /** @type {Record<string, object>} */
  const table = {};
  for (const rows of [1e5, 1e6, 1e7]) {
    const page = await open();
    const columns = rows < 1e7 ? 8 : 7; // eight would pass the limit on a file's size
    await page.addScriptTag({ url: publish("node_modules/papaparse/papaparse.min.js") });
    const megabytes = await page.evaluate(
      ({ rows, columns }) => {
        const line = () => `${Array.from({ length: columns }, () => (Math.random() * 100).toFixed(3)).join()}\n`;
        const block = new Blob(Array.from({ length: 1e5 }, line));
        globalThis.file = new File([`${[..."abcdefgh"].slice(0, columns)}\n`, ...Array(rows / 1e5).fill(block)], "table.csv");
        // A worker says how large it has grown when it answers.
        const { postMessage } = Worker.prototype;
        /** @this {Worker} @param {unknown} message */
        Worker.prototype.postMessage = function (message) {
          this.addEventListener("message", ({ data }) =>
            Object.assign(file, { grown: Math.max(data.size ?? 0, Reflect.get(file, "grown") ?? 0) }),
          );
          postMessage.call(this, message);
        };
        return file.size / 1e6;
      },
      { rows, columns },
    );
    const product = () =>
      page.evaluate(async () => {
        await el.configure({ data: "iris", autoplay: "off" });
        const began = performance.now();
        await el.load(file);
        return performance.now() - began;
      });
    const papa = () =>
      page.evaluate(async () => {
        const began = performance.now();
        Papa.parse(await file.text(), { dynamicTyping: true });
        return performance.now() - began;
      });
    const first = await product();
    const [ours, theirs] = await race(3, product, ...(rows < 1e7 ? [papa] : []));
    table[`${rows.toLocaleString("en")} × ${columns}, ${round(megabytes)} MB`] = {
      "first ms": round(first),
      ms: round(ours),
      "reader MB": round((await page.evaluate(() => Reflect.get(file, "grown"))) / 1e6),
      ...(theirs && { "Papa ms": round(theirs), "× Papa": round(theirs / ours), target: rows === 1e6 ? 2 : "" }),
    };
    await page.close();
  }
  console.table(table);
}
