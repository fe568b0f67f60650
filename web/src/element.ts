import css from "built:css";
import { assetURL, messageOf } from "./assets";
import { Glue, sharedEngine } from "./engine";
import { parcel } from "./services";
import type { Format, Loaded, Results, Settings, StairStepEvents, StairStepMethods, Step, Sweep } from "./stairstep";

const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

function strings(settings: Settings = {}) {
  return Object.fromEntries(Object.entries(settings).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]])));
}

/** The settings in a link, or in a fragment by itself. */
function settingsIn(link: string) {
  return Object.fromEntries(new URLSearchParams(link.includes("#") || !URL.canParse(link) ? link.slice(link.indexOf("#") + 1) : ""));
}

function make<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: (Node | string)[]) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export class StairStep extends HTMLElement implements StairStepMethods {
  static readonly observedAttributes = KEYS;

  readonly #slot = make("slot", "");
  readonly #line = make("p", "");
  readonly #button = make("button", "strong");
  readonly #poster = make("div", "poster", this.#slot, make("div", "invitation", this.#line, this.#button));
  readonly #root = make("div", "root");
  readonly #nearby = new IntersectionObserver((changes) => changes.some((c) => c.isIntersecting) && this.#wake(), { rootMargin: "200px" });

  #waking?: Promise<Glue>;
  #glue?: Glue;
  #posterSince = performance.now();
  #changed = false;
  /** What a new engine needs, to show again what the last one did. */
  #last?: StairStepEvents["settings"]["detail"];
  /** A link that could not be opened for want of an engine. */
  #unopened?: string;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(make("div", "shell", this.#root, this.#poster));
    this.#line.role = "status";
    this.#button.hidden = true;
    this.#poster.onclick = () => this.#takeOver();
    this.#poster.addEventListener("load", () => (this.#posterSince = performance.now()), true);
    this.addEventListener("settings", (event) => {
      this.#last = (event as CustomEvent).detail;
    });
  }

  connectedCallback() {
    // The parser may not have reached the poster yet, nor a script set the attributes.
    setTimeout(() => this.isConnected && this.#sleep());
  }

  disconnectedCallback() {
    // An element that is only being moved is back by then.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#nearby.disconnect();
      this.#glue?.close();
      this.#reset("");
    });
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null) {
    if (before === after || this.#changed) return;
    if (!this.#glue) {
      this.#last = undefined;
      if (name === "wake" && this.isConnected) this.connectedCallback();
      return;
    }
    // Several attributes set in a row are one change.
    this.#changed = true;
    queueMicrotask(() => {
      this.#changed = false;
      this.#glue?.ask("embed", this.#attributes()).catch(() => {}); // the figure shows it
    });
  }

  #attributes() {
    return Object.fromEntries(KEYS.flatMap((key) => (this.hasAttribute(key) ? [[key, this.getAttribute(key)]] : [])));
  }

  #sleep() {
    if (this.#waking) return;
    if (this.getAttribute("wake") !== "click") return this.#nearby.observe(this);
    this.#offer("", "Make it interactive");
    if (!this.querySelector("img") && Object.keys(this.#attributes()).length === 1) {
      const image = Object.assign(make("img", ""), {
        src: assetURL("opening.svg"),
        alt: "Full batch glides, and batch 64 climbs down stairs.",
      });
      image.dataset.seconds = "10";
      this.#slot.replaceChildren(image);
    }
  }

  #offer(line: string, action: string) {
    this.#line.textContent = line;
    this.#button.textContent = action;
    this.#button.hidden = !action;
  }

  #reset(why: string) {
    this.#glue = this.#waking = undefined;
    this.#root.replaceChildren();
    this.#poster.hidden = false;
    this.#offer(why, why && "Try again");
  }

  #wake() {
    if (this.#waking) return this.#waking;
    this.#nearby.disconnect();
    this.#offer("Loading the figure…", "");
    const waking: Promise<Glue> = sharedEngine().then((engine) => {
      if (this.#waking !== waking) throw new Error("the figure was removed");
      this.#glue = new Glue(engine, this, this.#root, (why) => this.#reset(why));
      this.#begin(this.#glue);
      return this.#glue;
    });
    waking.catch((error) => this.#waking === waking && this.#reset(`The figure cannot start: ${messageOf(error)}`));
    this.#waking = waking;
    return waking;
  }

  /** Shows the first run, or whatever was there before the engine was lost. */
  async #begin(glue: Glue) {
    const { settings, file, table } = this.#last ?? {};
    const again = { ...settings, ...(table && { table }), v: "1" };
    const shown = [file ? glue.ask("load", parcel(file), again) : glue.ask("embed", settings ? again : this.#attributes())];
    if (this.#unopened) shown.push(this.open(this.#unopened));
    await Promise.allSettled(shown); // the figure shows any failure
    await glue.ask("ready").catch(() => {});
    if (this.#glue === glue) this.#poster.hidden = true;
  }

  /** Goes on from where a moving poster has got to. */
  async #takeOver() {
    const seconds = Number((this.querySelector("img") ?? this.#slot.querySelector("img"))?.dataset.seconds);
    const glue = await this.#wake().catch(() => {}); // the poster shows any failure
    if (seconds && glue) await glue.ask("resume", ((performance.now() - this.#posterSince) / 1000 / seconds) % 1).catch(() => {});
  }

  /** Calls reach the player in the order that they were made, even while it is waking. */
  async #ask<T>(method: string, ...args: unknown[]) {
    return (await this.#wake()).ask<T>(method, ...args);
  }

  get ready() {
    return this.#ask<void>("ready").then(() => {
      this.#poster.hidden = true;
    });
  }

  async configure(settings?: Settings) {
    if (settings === null || (settings !== undefined && typeof settings !== "object"))
      return this.#ask<void>("refuse", "configure takes an object of settings");
    return this.#ask<void>("configure", strings(settings));
  }

  async open(link: string) {
    this.#unopened = undefined;
    this.#wake().catch(() => {
      this.#unopened = link;
    });
    return this.#ask<void>("open", settingsIn(link), link.length);
  }

  async load(blob: Blob, settings?: Settings) {
    if (!(blob instanceof Blob)) return this.#ask<Loaded>("refuse", "load takes a Blob or a File");
    return this.#ask<Loaded>("load", parcel(blob), strings(settings));
  }

  results() {
    return this.#ask<Results>("results");
  }

  step(lane: number, k: number) {
    return this.#ask<Step>("step", Number(lane), Number(k));
  }

  play() {
    return this.#ask<void>("play");
  }

  pause() {
    return this.#ask<void>("pause");
  }

  seek(epoch: number) {
    return this.#ask<void>("seek", Number(epoch));
  }

  sweep(grid: { batch: string; lr: string; seeds?: number }) {
    return this.#ask<Sweep>("sweep", String(grid?.batch ?? ""), String(grid?.lr ?? ""), Number(grid?.seeds ?? 1));
  }

  link() {
    return this.#ask<string>("link");
  }

  export(format: Format) {
    return this.#ask<Blob>("export", String(format));
  }
}
