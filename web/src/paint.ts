const FILL = 0;
const STROKE = 1;

/** Paints a list of shapes from wasm/canvas, which says how they are laid out. */
export function paint(context: CanvasRenderingContext2D, bytes: Uint8Array, length: number) {
  const list = new Float64Array(bytes.buffer, 0, length);
  context.lineCap = context.lineJoin = "round";
  for (let i = 0; i < length; ) {
    const [kind, rgba, size, dash, points] = list.subarray(i, i + 5);
    const color = `#${rgba.toString(16).padStart(8, "0")}`;
    const end = i + 5 + 2 * points;
    let drawing = false;
    context.fillStyle = color;
    context.beginPath();
    for (i += 5; i < end; i += 2) {
      const x = list[i];
      if (Number.isNaN(x)) drawing = false;
      else if (kind > STROKE) {
        // One circle at a time takes the rasterizer's fast path.
        context.beginPath();
        context.arc(x, list[i + 1], size, 0, 2 * Math.PI);
        context.fill();
      } else if (drawing) context.lineTo(x, list[i + 1]);
      else {
        context.moveTo(x, list[i + 1]);
        drawing = true;
      }
    }
    if (kind === FILL) context.fill();
    if (kind === STROKE) {
      context.strokeStyle = color;
      context.lineWidth = size;
      context.setLineDash(dash ? [dash] : []);
      context.stroke();
    }
  }
}
