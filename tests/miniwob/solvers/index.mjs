import apps from "./apps.mjs";
import forms from "./forms.mjs";
import navigation from "./navigation.mjs";
import pickers from "./pickers.mjs";
import pointer from "./pointer.mjs";

/** Each kind of task, with a solver for each of its pages. */
export const KINDS = { forms, navigation, pickers, pointer, apps };
export const SOLVERS = Object.assign({}, ...Object.values(KINDS));
