// The types of the copy of the wasm build that the extension carries.

export * from "tabhand/wasm/manual";
