// The full page and embed.html: the address bar holds the settings.
import { fileIn } from "./events";
import type {} from "./stairstep";

const figure = document.querySelector("stair-step") as HTMLElementTagNameMap["stair-step"];
const shownInFigure = () => {};

// An address stays as it was typed, even a bad one, until the figure is changed.
let opening = 0;

async function follow() {
  opening++;
  await figure.open(location.hash).catch(shownInFigure);
  await figure.link().catch(shownInFigure);
  opening--;
}

figure.addEventListener("settings", ({ detail }) => {
  const theme = detail.settings.theme ?? "auto";
  document.documentElement.style.colorScheme = theme === "auto" ? "" : theme;
  if (!opening) history.replaceState(null, "", detail.link ? new URL(detail.link).hash : location.pathname + location.search);
});
addEventListener("hashchange", follow);
follow();

// A file that misses the figure would otherwise replace the page.
addEventListener("dragover", (event) => event.preventDefault());
for (const type of ["drop", "paste"]) {
  addEventListener(type, (event) => {
    const file = event.target === figure ? undefined : fileIn(event);
    if (!file) return;
    event.preventDefault();
    figure.load(file).catch(shownInFigure);
  });
}
