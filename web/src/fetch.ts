// `carom/fetch`: the same API, with the WebAssembly as a file of its own that `init` loads.

export * from "./index.js";
export { init } from "./module/fetched.js";
