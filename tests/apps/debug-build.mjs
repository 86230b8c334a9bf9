import { resolve } from "node:path";
import { ROOT } from "../bench/dist/places.js";

/** The tabhand that the tests play with. */
export const executable = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/tabhand");
