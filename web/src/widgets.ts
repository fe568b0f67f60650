// The parts of a view that attributes cannot express.
import { provided } from "./assets";
import type { Chart } from "./echarts";

const charts = new WeakMap<HTMLElement, { option: string | null; chart?: Chart }>();

/** Shows an ECharts option in a box, or frees the chart if there is none. */
export async function chart(box: HTMLElement, option: string | null) {
  const state = Object.assign(charts.get(box) ?? {}, { option }) as { option: string | null; chart?: Chart };
  charts.set(box, state);
  if (!option) return state.chart?.dispose();
  const create = (await provided("echarts.js")) as (box: HTMLElement) => Chart;
  if (state.option !== option) return;
  state.chart ??= create(box);
  state.chart.show(option);
}

export function modal(dialog: HTMLDialogElement, open: string | null) {
  if (open) dialog.showModal();
  else dialog.close();
}

/** Brings the top of a panel that the user has just opened into view. */
export function reveal(panel: HTMLElement, on: string | null) {
  if (!on) return;
  requestAnimationFrame(() => {
    const below = panel.getBoundingClientRect().top - innerHeight * 0.45;
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
    if (below > innerHeight * 0.25) scrollBy({ top: below, behavior });
  });
}
