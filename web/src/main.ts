import { StairStep } from "./element";

// A page may include the script once for each figure.
if (!customElements.get("stair-step")) customElements.define("stair-step", StairStep);
