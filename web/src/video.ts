// Encodes a canvas as WebM, for the export worker.
import { BufferTarget, CanvasSource, Output, WebMOutputFormat } from "mediabunny";

async function recordVideo(canvas: OffscreenCanvas, frameRate: number) {
  if (!("VideoEncoder" in self)) throw new Error("this browser cannot encode video here: it needs WebCodecs and an https page");
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec: "vp8", bitrate: 2.5e6 });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  let frames = 0;
  return {
    add: () => source.add(frames++ / frameRate, 1 / frameRate),
    async finish() {
      await output.finalize();
      return new Uint8Array(output.target.buffer as ArrayBuffer);
    },
  };
}

Object.assign(self, { recordVideo });
