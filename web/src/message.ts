/** A column's cells on their way to a worker. A blob is posted without being copied. */
export type Stash = Float64Array<ArrayBuffer> | Blob;

/** Every plain object and array in a message. */
export function* containers(value: unknown): Generator<Record<string, unknown>> {
  if (Array.isArray(value) ? typeof value[0] === "object" : value?.constructor === Object) {
    yield value as Record<string, unknown>;
    for (const inner of Object.values(value as object)) yield* containers(inner);
  }
}
