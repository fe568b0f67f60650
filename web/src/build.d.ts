// What scripts/site supplies when it bundles.

declare module "built:go" {
  /** Runs Go's wasm_exec.js with `scope` as its global object. */
  export default function install(scope: object): void;
}

declare module "built:worker" {
  const source: string;
  export default source;
}

declare module "built:css" {
  const text: string;
  export default text;
}

/** The names of the settings, and a hash of the files that are fetched. */
declare const KEYS: string[];
declare const BUILD: string;
