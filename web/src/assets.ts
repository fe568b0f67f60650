const script = document.currentScript as HTMLScriptElement;

/** Where the site's files are. A single file holds some, and names a home for the rest. */
export const home = new URL(".", script.dataset.home ?? script.src).href;

/** A failure of the network or of a worker, which trying again may cure. */
export class Mishap extends Error {}

export function messageOf(error: unknown) {
  return error instanceof Error ? error.message : String(error);
}

export function assetURL(name: string) {
  return `${home}${name}?${BUILD}`;
}

export function embedded(name: string) {
  return document.querySelector(`script[data-stairstep="${name}"]`)?.textContent;
}

export async function fetchAsset(name: string): Promise<Blob> {
  try {
    const packed = embedded(name);
    const response = await fetch(packed ?? assetURL(name));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await (packed ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))) : response).blob();
  } catch (error) {
    throw new Mishap(`could not fetch ${name}: ${messageOf(error)}`);
  }
}

/** Shares one result for each name between all figures, but forgets a failure. */
function once<T>(make: (name: string) => Promise<T>) {
  const made = new Map<string, Promise<T>>();
  return (name: string) => {
    const promise = made.get(name) ?? make(name);
    made.set(name, promise);
    promise.catch(() => made.delete(name));
    return promise;
  };
}

export const blobOf = once(fetchAsset);

export const moduleOf = once(async (name) => {
  const bytes = await (await fetchAsset(name)).arrayBuffer();
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw new Mishap(`this browser or page would not run the WebAssembly in ${name}: ${messageOf(error)}`);
  }
});

/** Runs a script, which hands over what it has in a "provide" event and sets no global. */
export const provided = once(async (name) => {
  const tag = document.createElement("script");
  tag.src = embedded(name) ? URL.createObjectURL(await fetchAsset(name)) : assetURL(name);
  tag.nonce = script.nonce;
  return new Promise<unknown>((resolve, reject) => {
    tag.addEventListener("provide", (event) => resolve((event as CustomEvent).detail));
    tag.onerror = () => reject(new Mishap(`could not fetch ${name}`));
    document.head.append(tag);
  }).finally(() => tag.remove());
});
