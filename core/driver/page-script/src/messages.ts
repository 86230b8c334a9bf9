// What the core and the script send each other.

export type Point = [x: number, y: number];
export type Axis = "x" | "y";
export type Caret = "all" | "end" | "keep";
export type ClickOutcome = "landed" | "missed" | "disabled" | "rebuilt";
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}
export interface Annotation extends Rectangle {
  ref: string;
}
export interface PictureFormat {
  type: string;
  quality: number;
}
export interface AimOptions {
  scroll: number | null;
  enabled: boolean;
  keys: boolean;
  still: boolean;
  position: Point | null;
}
export interface AimResult {
  points?: Point[];
  problem?:
    | "hidden"
    | "option"
    | "disabled"
    | "inert"
    | "moving"
    | "untouchable"
    | "covered"
    | "outside";
  by?: number;
}
export interface FrameOrigin {
  x: number;
  y: number;
  scale: number;
}
export interface ChangeCheck {
  asRead: boolean;
  count: number;
}
export interface Activity {
  changing: boolean;
  animating: boolean;
  download: boolean;
  timeless: boolean;
  readyState: DocumentReadyState;
}
export interface QueryResult {
  count: number;
  ids: number[];
  malformed?: string;
}
export interface Inspection {
  visible: boolean;
  enabled: boolean;
  checked: boolean | null;
  radio: boolean;
  value: string | null;
  box: Rectangle;
}
export type FillProblem =
  | { problem: "readonly" }
  | { problem: "unfillable"; type: string }
  | { problem: "malformed"; type: string; example: string };
export interface FieldValue {
  value: string | null;
  same: boolean;
}
export interface Focus {
  id: number;
  readonly: boolean;
  wordless: boolean;
  secret: boolean;
  limited: boolean;
}
export interface FileInput {
  id: number;
  multiple: boolean;
  disabled: boolean;
}
export interface SelectState {
  id: number;
  multiple: boolean;
  dropdown: boolean;
  mac: boolean;
  options: { id: number; value: string; label: string; disabled: boolean; selected: boolean }[];
}
export interface ScrollPlan {
  id: number;
  room: number;
  size: number;
  points: Point[];
}
export interface ScrollMovement {
  x: number;
  y: number;
  scrollable: boolean;
  atEnd: boolean;
}
export interface Facts {
  i: number;
  t: string;
  s: number;
  c: (number | string)[];
  a: [string, string][];
  b?: string;
  f?: string;
  p?: number;
  k?: number;
  l?: number[];
  o?: string;
  v?: string;
}
export interface Update {
  pass: number;
  whole: boolean;
  root: number;
  removed: number[];
  returning: [number, number][];
  behind: number[];
  suspects: number;
  title: string;
  elements: Facts[];
}
