/**
 * Runs in the page: makes seeded random actions on `el`, through its methods and its
 * controls. It returns any text that held NaN or Infinity, and any crash.
 */
export async function walk({ seed, steps }) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const all = (selector) => [...el.shadowRoot.querySelectorAll(selector)];
  const values = {
    data: ["iris", "penguins", "weather", "anscombe-4", "generated", "nothing"],
    batch: ["full", "1", "full,7", "3,3,3", "1,2,4,8,16,32,64,full", "0"],
    lr: ["auto", "0.01", "0.3", "1e-12", "1e300", "fast"],
    epochs: ["1", "2", "40", "400"],
    start: ["auto", "0,0", "1e90,-1e90"],
    order: ["fixed", "once", "shuffle", "replace"],
    remainder: ["keep", "drop", "spread"],
    optimizer: ["sgd", "nesterov", "adam", "rmsprop"],
    schedule: ["constant", "grow", "cosine"],
    standardize: ["on", "off"],
    clock: ["epochs", "updates", "time"],
    layout: ["side", "overlay"],
    stride: ["1", "4"],
    show: [
      "map,more",
      "fit,loupe,more,stair",
      "fit,map,loupe,loss,verdict,play,controls,more,theory,charts",
      "map,loss,play,surface,sweep,data",
    ],
  };
  const tables = [
    "a,b\n1,2\n2,4\n3,6\n",
    "a;b;c\n1;2,5;x\n2;1,5;y\n4;9,5;x\n7;3,5;y\n",
    "a,b\n1,1\n1,2\n",
    "",
    "t,v\n1700000000,1e-9\n1700000001,3e-9\n1700000005,2e-9\n",
  ];
  const pointer = (target, type) => {
    const box = target.getBoundingClientRect();
    target.dispatchEvent(
      new PointerEvent(type, {
        bubbles: true,
        pointerId: 1,
        clientX: box.x + random() * box.width,
        clientY: box.y + random() * box.height,
      }),
    );
  };
  const change = (control, value) => {
    if (!control) return;
    control.value = value;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const buttons = () =>
    pick(all("button").filter((button) => !button.closest(".formats") && !/single file/.test(button.textContent)))?.click();
  const actions = [
    () =>
      el.configure({
        epochs: 30,
        ...Object.fromEntries(Object.entries(values).flatMap(([key, list]) => (random() < 0.3 ? [[key, pick(list)]] : []))),
      }),
    () => el.load(new Blob([pick(tables)])),
    () => el.seek(random() ** 3 * 500),
    () => el.step(0, Math.ceil(random() * 20)),
    () => (random() < 0.1 ? el.export(pick(["svg", "png", "csv", "json", "python"])) : el.link()),
    () => el.style.setProperty("width", `${pick([240, 360, 700, 1200])}px`),
    buttons,
    buttons,
    buttons,
    () => pick(all("input[type=checkbox]"))?.click(),
    () => change(pick(all("input[type=text]:not([placeholder])")), pick(["3", "0.02", "-1", "", "x", "1,2"])),
    () => change(pick(all("input[type=range]")), pick([-3, -1, 0.2, 0.9, 3])),
    () => {
      const menu = pick(all("select"));
      change(menu, menu && pick([...menu.options].filter((option) => option.value !== "seven-million"))?.value);
    },
    () => {
      const target = pick(all(".stage, .handle, .edit, .solid"));
      for (const type of ["pointermove", "pointerdown", "pointermove", "pointerup"]) pointer(target, type);
    },
    () => pick(all("[role=application]"))?.dispatchEvent(new KeyboardEvent("keydown", { key: pick(["+", "+", "-", "ArrowUp", "Delete"]) })),
  ];
  const faults = [];
  for (let step = 0; step < steps && !faults.length; step++) {
    const acted = Promise.resolve(pick(actions)()).catch(() => {});
    // Often the next action comes first, and cancels this one.
    await Promise.race([
      acted.then(() => random() < 0.5 && new Promise(requestAnimationFrame)),
      new Promise((later) => setTimeout(later, pick([0, 200]))),
    ]);
    const text = [...drawn, el.shadowRoot.textContent].join("\n");
    drawn.clear();
    faults.push(
      ...(text.match(/.{0,60}(NaN|\bInf(inity)?\b|engine stopped|internal error).{0,120}/g) ?? []).map((fault) => `step ${step}: ${fault}`),
    );
  }
  return faults;
}
