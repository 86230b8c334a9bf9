// Generated from core/driver/src/page/script by `make bindings`. Don't edit.

/** What the driver may call. */
export interface Handlers {
  /**
   * An `Update`, as JSON text, with what differs from read number `received`. `listeners`
   * answers what the last `Appearance` asked.
   */
  read: (received: number, refs: [number, number][], listeners: [number, number][]) => string | Promise<string>;
  /** Whether a read would find anything new since read number `received`. */
  checkForChanges: (received: number) => ChangeCheck | Promise<ChangeCheck>;
  /** The element `only`, or else the visible frame elements, each after its id. */
  frameElements: (only: number | null) => unknown | Promise<unknown>;
  /**
   * The elements that the last read thought might hold a closed shadow root, unless they are
   * more than `most`.
   */
  takeSuspects: (most: number) => unknown | Promise<unknown>;
  /**
   * The elements that were new at the last read, each after its id, unless they are more than
   * `most`.
   */
  takeArrivals: (most: number) => unknown | Promise<unknown>;
  /** Takes the text of a style sheet that the last read wanted. */
  learnSheet: (address: string, text: string) => void | Promise<void>;
  /** Makes a suspect of every element that could hold a shadow root. */
  suspectEveryHost: () => void | Promise<void>;
  /** Takes closed shadow roots as remote objects, and says whether there were any. */
  enterClosed: () => boolean | Promise<boolean>;
  /** Takes nodes as remote objects, and gives each one's id, or 0 if it has none here. */
  identify: () => number[] | Promise<number[]>;
  /** Removes the script's observers and listeners. */
  dispose: () => void | Promise<void>;
  /** Makes a call about the element `id`, if that is as it was last read. */
  ifAsRead: (id: number, call: Call) => [number, unknown] | null | Promise<[number, unknown] | null>;
  /** Makes a call about the element that a selector matches, if it matches just one. */
  ifOnlyMatch: (language: QueryLanguage, query: string, call: Call) => [number, unknown] | null | Promise<[number, unknown] | null>;
  /** Makes a call once the expected input has been handled, and earlier such calls have ended. */
  afterInput: (end: InputEnd | null, call: Call) => unknown | Promise<unknown>;
  /** The browser has answered for the input, so `afterInput` needn't wait to hear its end. */
  inputEnded: () => void | Promise<void>;
  /** The elements that a selector matches, with the ids of the first `most`. */
  findAll: (language: QueryLanguage, query: string, most: number) => QueryResult | Promise<QueryResult>;
  /** As `findAll`, among what the elements `ids` hold, or else in the whole document. */
  findInside: (ids: number[] | null, language: QueryLanguage, query: string, most: number) => QueryResult | Promise<QueryResult>;
  /** The elements that are in the viewport. */
  inView: () => number[] | Promise<number[]>;
  /** The element at a point, unless that is outside the viewport. */
  idAt: (x: number, y: number) => number | null | Promise<number | null>;
  /** An element's inner HTML, or the whole document's, without passwords. */
  htmlOf: (id: number | null) => string | Promise<string>;
  /** Resolves addresses against the document's base URL. */
  absoluteUrls: (addresses: string[]) => string[] | Promise<string[]>;
  /** The document's origin, which is `null` in a sandbox. */
  ownOrigin: () => string | Promise<string>;
  /** Makes a change to local storage, or else to session storage, and lists it. */
  useStorage: (session: boolean, change: StorageChange) => StorageArea | Promise<StorageArea>;
  /** The document's title. */
  pageTitle: () => string | Promise<string>;
  /** The viewport's width and height. */
  viewportSize: () => [number, number] | Promise<[number, number]>;
  /** Answers once the next frame has been drawn. */
  nextFrame: () => void | Promise<void>;
  /** Lets a frame pass, and says whether an animation may be moving something. */
  isAnimating: () => boolean | Promise<boolean>;
  /** An action begins. `keep_earlier` says that earlier ones haven't been waited out. */
  beginAction: (keepEarlier: boolean) => void | Promise<void>;
  /** What the document is still doing for the action. */
  measureActivity: (question: ActivityQuestion) => Activity | Promise<Activity>;
  /** A result is being made, which is whole if `settled`. */
  takeSideEffects: (settled: boolean) => SideEffects | Promise<SideEffects>;
  /** The first half of `takeSideEffects`, for a read that may not become the result. */
  sideEffects: () => SideEffects | Promise<SideEffects>;
  /** The second half, once that read has become the result. */
  endAction: (settled: boolean) => void | Promise<void>;
  /** The elements that have changed only by themselves, from the last result to the last read. */
  restlessElements: () => number[] | Promise<number[]>;
  /** Whether the document knows that the pointer is over it. */
  isHovered: () => boolean | Promise<boolean>;
  /** Where to release the button, if the guarded element has moved since the press. */
  followPress: () => Point | null | Promise<Point | null>;
  /** Removes the click guard. */
  disarm: () => ClickOutcome | Promise<ClickOutcome>;
  /** Whether a drop has fired since this was last asked. */
  takeDrop: () => boolean | Promise<boolean>;
  /** Whether the page has asked for what is being dragged, since this was last asked. */
  takeDropWish: () => boolean | Promise<boolean>;
  /** Listens for input that is aimed at `id`. With `exact`, no other element will do. */
  expectInput: (kind: InputKind, id: number | null, exact: boolean) => void | Promise<void>;
  /** What has become of the expected input so far. */
  inputArrival: () => Arrival | Promise<Arrival>;
  /** The focused element. */
  focusState: () => Focus | null | Promise<Focus | null>;
  /** What has become of the keys so far. Gets ready for more if the focus has stayed. */
  afterKeys: (more: MoreKeys | null) => TypedKeys | Promise<TypedKeys>;
  /** Whether the element watched so far got an `input` event. Starts watching `id`. */
  watchInput: (id: number | null) => boolean | Promise<boolean>;
  /** Whether the browser runs on macOS, where shortcuts differ. */
  isMac: () => boolean | Promise<boolean>;
  /** The body, if the whole document is an editor. */
  editableBody: () => number | null | Promise<number | null>;
  /** Scrolls the list that shows these options to its top or onwards. False if it stayed. */
  scrollOptions: (ids: number[], toTop: boolean) => boolean | Promise<boolean>;
  /**
   * Picks the box to scroll: the one around `id`, or else the page's main one. Marks it, and
   * listens for the wheel.
   */
  planScroll: (id: number | null, axis: Axis, sign: number) => ScrollPlan | null | Promise<ScrollPlan | null>;
  /** How far the boxes noted by `markScroll` have moved, once they rest. */
  followScroll: (dx: number, dy: number, nearest: boolean) => ScrollMovement | Promise<ScrollMovement>;
  /** Holds the page still for a screenshot. Two falses undo that. */
  prepareScreenshot: (stopAnimations: boolean, hideCaret: boolean) => void | Promise<void>;
  /** The boxes that have content above or below what they show. */
  scrollingBoxes: () => ScrollingBox[] | Promise<ScrollingBox[]>;
  /** How many images have not arrived yet. */
  loadingImages: () => number | Promise<number>;
  /** Undoes every `unfold`. */
  foldBack: () => void | Promise<void>;
  /** The part of each element that is neither clipped nor covered. */
  shownBoxes: (ids: number[]) => (Rectangle | null)[] | Promise<(Rectangle | null)[]>;
  /** Draws on a base64 picture that is `width` CSS pixels wide. */
  drawRefs: (picture: string, format: PictureFormat, width: number, marks: RefMark[]) => string | Promise<string>;
  /** The element itself. */
  elementOf: (id: number) => unknown | Promise<unknown>;
  /**
   * Whether it is sure to show what was last read. Like every message about an element, it
   * fails if the element has gone.
   */
  isAsRead: (id: number) => boolean | Promise<boolean>;
  /** One of its attributes. A password's value is masked. */
  shownAttribute: (id: number, name: string) => string | null | Promise<string | null>;
  /** Its state and its box. */
  inspect: (id: number) => Inspection | Promise<Inspection>;
  /** Its XPath within its document. */
  xpathOf: (id: number) => string | Promise<string>;
  /** Whether `other` is an item of the same kind, at least `side` pixels each way. */
  isAlike: (id: number, other: number, side: number) => boolean | Promise<boolean>;
  /** The points at which it can take input. */
  aim: (id: number, options: AimOptions) => AimResult | Promise<AimResult>;
  /** As `aim`, and then cancels a press that lands elsewhere, until `disarm`. */
  aimAndArm: (id: number, options: AimOptions) => AimResult | Promise<AimResult>;
  /** Maps points out of this frame element, and keeps those that still reach it. */
  throughFrame: (id: number, points: Point[], still: boolean, scrolled: boolean) => AimResult | Promise<AimResult>;
  /** Where this frame element's viewport is. */
  frameOrigin: (id: number) => FrameOrigin | Promise<FrameOrigin>;
  /** The field that it is, labels or wraps; else itself. */
  fieldId: (id: number) => number | Promise<number>;
  /** Itself if it takes focus; else the field that it stands for, or the control that it is in. */
  focusableId: (id: number) => number | Promise<number>;
  /** The checkbox, radio button or switch that it stands for. */
  toggleId: (id: number) => number | null | Promise<number | null>;
  /** The file input that it stands for. */
  fileInput: (id: number) => FileInput | null | Promise<FileInput | null>;
  /** The `<select>` that it stands for. */
  selectState: (id: number) => SelectState | null | Promise<SelectState | null>;
  /** Selects an option with no event; -1 selects none. */
  presetSelect: (id: number, index: number) => void | Promise<void>;
  /** Focuses it, and says whether the focus stayed. */
  focusOn: (id: number, caret: CaretPlacement) => boolean | Promise<boolean>;
  /** Takes the field that it stands for through every step before keys, if none needs the core. */
  prepareField: (id: number, plan: FieldPlan) => PreparedField | null | Promise<PreparedField | null>;
  /** Why it can't be filled with `value`. */
  fillProblem: (id: number, value: string) => FillProblem | null | Promise<FillProblem | null>;
  /** How it takes its value. */
  fieldKind: (id: number) => FieldKind | Promise<FieldKind>;
  /** Sets an input that takes no text, such as a date. */
  setPickerValue: (id: number, value: string) => void | Promise<void>;
  /** Offers it text as a paste, and says whether it took that. */
  pasteInto: (id: number, text: string) => boolean | Promise<boolean>;
  /** Its state as a slider, once its number differs from `before` or has had time to. */
  readSlider: (id: number, before: number | null) => Slider | Promise<Slider>;
  /** Puts a range input one step away from `wanted`, with no event. */
  presetRange: (id: number, wanted: number) => RangePreset | Promise<RangePreset>;
  /** Sets a range input with no event. */
  restoreRange: (id: number, value: number) => void | Promise<void>;
  /** Its state as a combo box. */
  comboBox: (id: number) => ComboBox | Promise<ComboBox>;
  /** Gives it time to pass the focus on, if it is a field that looks about to. */
  awaitAdvance: (id: number) => void | Promise<void>;
  /** What it holds, and whether that is `wanted`. */
  compareValue: (id: number, wanted: string) => FieldValue | Promise<FieldValue>;
  /** Whether it is, or has been, a password field. */
  holdsSecret: (id: number) => boolean | Promise<boolean>;
  /** As `planScroll`, unless it is a frame element. */
  planScrollAround: (id: number, axis: Axis, sign: number) => ScrollPlan | null | Promise<ScrollPlan | null>;
  /** Notes the scroll positions of the boxes around it. */
  markScroll: (id: number) => void | Promise<void>;
  /** Scrolls it without the wheel. */
  scrollByScript: (id: number, left: number, top: number) => void | Promise<void>;
  /** Scrolls it to the middle of the viewport. */
  bringIntoView: (id: number) => void | Promise<void>;
  /** Scrolls through its content between two heights and back, so that lazy content loads. */
  sweep: (id: number, from: number, to: number) => void | Promise<void>;
  /** Makes it and the boxes around it `extra` pixels taller. */
  unfold: (id: number, extra: number) => void | Promise<void>;
  /** How many pixels at its end have nothing drawn in them. */
  blankHeight: (id: number) => number | Promise<number>;
}

/** What a document is still doing for the action. */
export interface Activity {
  /** For how many milliseconds the answer was put off, before the span that it tells of. */
  putOff: number;
  /** Milliseconds since the first span ended in which the document had been parsed. */
  sinceFirst: number;
  readyState: ReadyState;
  /** Whether the action changed or scrolled it during the frame. */
  changing: boolean;
  /** Milliseconds since the action last changed it. */
  sinceChange: number;
  /** Whether an animation will end soon, or has just ended. */
  animating: boolean;
  /** Whether it has just loaded, and its scripts have drawn nothing yet. */
  blank: boolean;
  /** Whether a link has asked for a download since the last report. */
  download: boolean;
  /** Whether the document runs no scripts, and so could not let a frame pass. */
  timeless: boolean;
  busy: BusySign[];
  /** Whether a busy sign has come and gone, which is the page's word that it has its answer. */
  busyEnded: boolean;
  /** Whether it has the hooks. Without them, the keys that follow `unhookedTimers` say nothing. */
  hooked: boolean;
  /** Whether it has set timers that the hooks didn't see. */
  unhookedTimers: boolean;
  /** Whether a timer, a frame callback or a task is worth waiting for. */
  timer: boolean;
  /** Whether a timer is set that is too far off to wait for. */
  distantTimer: boolean;
  exchanges: Exchange[];
  /** The requests made since the last report, in order: the address, and whether it is a poll's. */
  requests: [string, boolean][];
}

/** How to measure a document's activity. */
export interface ActivityQuestion {
  span: Span;
  /** Whether to include what earlier actions began, if their results said `still working`. */
  withEarlier: boolean;
  /** Whether the action brought this document, whose load is then part of its work. */
  isLoad: boolean;
  /** For how many milliseconds the answer may be put off while the document is plainly at work. */
  patience: number;
}

/** What an element must be like to take the input, and where to aim in it. */
export interface AimOptions {
  /** Which alignment to scroll to first, if any. */
  scroll: number | null;
  /** Whether a disabled element is refused. */
  enabled: boolean;
  /** Whether the input will be keys, which a field's own icon or placeholder can't block. */
  keys: boolean;
  /** Whether a moving element is refused. */
  still: boolean;
  /** A point in the element, in place of the best one. */
  position: Point | null;
}

/** Why an element can't take input. */
export type AimProblem = "hidden" | "disabled" | "inert" | "moving" | "covered" | "option" | "untouchable" | "outside";

/** The points that reach an element, or why there are none. */
export interface AimResult {
  /** Best first. */
  points?: Point[];
  problem?: AimProblem | null;
  /** The element that covers it. */
  by?: number;
  /** Where the pointer rests on another element that has arrived under it. */
  resting?: Point | null;
}

/** How the page looks, as the page script's `appearance.ts` finds it. */
export interface Appearance {
  /** The subtrees that have boxes but are transparent, off the screen or clipped away. */
  unseen: number[];
  /** The elements with `aria-hidden` or `inert` that show content, as opposed to decoration. */
  exposed: number[];
  /** For an element whose content is seen out of order, the indices of that content as seen. */
  order: [number, number[]][];
  /** The elements whose listeners decide whether something counts as seen. */
  asked: number[];
  /** The document's address, if it is a PDF. */
  pdf?: string | null;
}

/** What has become of input. */
export type Arrival = ArrivalArrived | ArrivalElsewhere | ArrivalNowhere;

export interface ArrivalArrived {
  outcome: "arrived";
}

export interface ArrivalElsewhere {
  outcome: "elsewhere";
  id: number;
}

export interface ArrivalNowhere {
  outcome: "nowhere";
}

/** The direction of a scroll. */
export type Axis = "x" | "y";

/** Something that appeared with the action, and that says that the page is at work. */
export interface BusySign {
  /** Such as `spinner`. */
  kind: string;
  /** Its text or label. */
  what?: string | null;
  /** False for what may just as well stay for good, such as a disabled button. */
  certain: boolean;
}

/** A message inside another, which sends it on in the page. */
export interface Call {
  name: string;
  args: unknown[];
}

/** What to select in a field that is given focus. */
export type CaretPlacement = "all" | "end" | "keep";

/** What the script can tell about changes without looking up any style. */
export interface ChangeCheck {
  /** Whether content and controls are as the last read found them. */
  asRead: boolean;
  /** How many mutations and scrolls the document has had. */
  count: number;
}

/** How a guarded click went. */
export type ClickOutcome = "landed" | "missed" | "disabled" | "rebuilt" | "unheard";

/** A control that may open a list of options. */
export interface ComboBox {
  expanded: boolean;
  /** Whether it, or the field in it, says that it has a list. */
  suggests: boolean;
  filter?: ListFilter | null;
  /** Its list's rows, if the ones that are drawn have no role. */
  rows?: SelectOption[] | null;
}

/** A child in the flat tree. */
export type Content = number | string;

/** The action's last message to a peer, and the replies to it. Times are in milliseconds. */
export interface Exchange {
  peer: Peer;
  /**
   * Whether it is a worker that has answered every message of earlier actions, and not yet all
   * of this one's.
   */
  owesReply: boolean;
  sinceSent: number;
  /** Left out until a reply has come. */
  sinceHeard?: number | null;
  /** The longest wait for a reply so far. */
  longestGap: number;
}

/** One element. The reader may send its first fields as a list, so their order matters. */
export interface Facts {
  i?: number;
  t?: string;
  s?: number;
  c?: Content[];
  a?: [string, string][];
  p?: number;
  b?: string;
  f?: string;
  v?: string | null;
  /** The colour that its own attributes give it. */
  o?: string | null;
  l?: number[];
  /** The control that a `<label>` is for. */
  k?: number | null;
  /** The elements that its `aria-owns` lists. */
  w?: number[];
  d?: number | null;
}

/** How a field takes its value. */
export type FieldKind = "text" | "picker" | "slider" | "editor";

/** What a field is wanted for. */
export interface FieldPlan {
  /** The value to fill it with, if it isn't for keys. */
  value: string | null;
  caret: CaretPlacement;
  /** Whether to let a frame pass once it has the focus. */
  afterFrame: boolean;
}

/** What a field holds. */
export interface FieldValue {
  /** Left out for a password, and for an editor that draws only part of its text. */
  value?: string | null;
  /** Whether it is the value that was wanted. */
  same: boolean;
}

/** An `<input type=file>`. */
export interface FileInput {
  id: number;
  disabled: boolean;
}

/** Why a field can't be filled. `type` is an input's type, or another element's tag. */
export type FillProblem = FillProblemReadonly | FillProblemUnfillable | FillProblemMalformed;

export interface FillProblemMalformed {
  problem: "malformed";
  type: string;
  example: string;
}

export interface FillProblemReadonly {
  problem: "readonly";
}

export interface FillProblemUnfillable {
  problem: "unfillable";
  type: string;
}

/** The focused element, and what typing would do there. */
export interface Focus {
  id: number;
  readonly: boolean;
  /** Whether it is a button, a link or the like, where text does nothing or a space presses it. */
  wordless: boolean;
  secret: boolean;
  /** How many more characters fit, if it has a `maxlength`. */
  room?: number | null;
  /** Whether it is one of a row of small boxes, as for a one-time code. */
  partOfCode: boolean;
}

/** Where a frame's viewport starts in the one around it, and how much it is scaled. */
export interface FrameOrigin {
  x: number;
  y: number;
  scale: number;
}

/** What a read says of itself, from which the driver knows what else to ask. */
export interface Growth {
  /** How many nodes it saw added since the last read. */
  addedNodes?: number;
  /** How many closed shadow roots it reads. */
  closedRoots?: number;
  /** Whether the hooks tell it of every new shadow root. */
  hooked?: boolean;
  /** Whether the listeners may have changed since the last read. */
  relist?: boolean;
  /** How many elements it restyled, unless that was all of them. */
  restyled?: number | null;
}

/** The last event of some input. */
export interface InputEnd {
  /** Its type in the page. */
  event: string;
  /** How many events of that type the input has. */
  count: number;
}

/** The events that show that input arrived. */
export type InputKind = "pointer" | "press" | "keys";

/** An element's state and box. */
export interface Inspection {
  visible: boolean;
  enabled: boolean;
  /** Left out unless it stands for a checkbox, a radio button or a switch. */
  checked?: boolean | null;
  /** Whether it is neither on nor off, whatever `checked` says. */
  mixed: boolean;
  radio: boolean;
  /** Left out unless it stands for a field. */
  value?: string | null;
  box: Rectangle;
}

/** The text field of a combo box. */
export interface ListFilter {
  id: number;
  text: string;
}

/** The keys that are to follow those just typed. */
export interface MoreKeys {
  /** The field that they are for. */
  id: number;
  /** Whether the field gets time to pass the focus on first. */
  mayAdvance: boolean;
  /** Given if they may come all at once: the most milliseconds that the page may spend on one. */
  longestKey: number | null;
}

/** Whom a page sends messages to. */
export type Peer = "socket" | "worker" | "stream";

/** How to encode a picture. */
export interface PictureFormat {
  /** A MIME type. */
  type: string;
  /** From 0 to 1. */
  quality: number;
}

/** A point in CSS pixels from a viewport's top left corner. */
export type Point = [number, number];

/** A field that can take input, and that has been offered the focus. */
export interface PreparedField {
  id: number;
  secret: boolean;
  kind: FieldKind;
  /** Whether it took the focus. */
  focused: boolean;
  /** The focused element, if the document is listening for keys there. */
  focus?: Focus | null;
}

/** What a selector is written in. */
export type QueryLanguage = "css" | "xpath";

/** What a selector matched. */
export interface QueryResult {
  /** How many elements, which may be more than `ids` lists. */
  count: number;
  ids: number[];
  /** The browser's complaint, if the selector is not valid. */
  malformed?: string | null;
}

/** A range input that has been put one step away from its goal. */
export interface RangePreset {
  /** The nearest number to the wanted one that it can hold. */
  goal: number;
  now: number;
}

/** `document.readyState`. */
export type ReadyState = "loading" | "interactive" | "complete";

/** A box in a viewport. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A box to outline on a screenshot, and the ref to label it with. */
export interface RefMark {
  ref: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A change to how an element looks. */
export interface Restyling {
  element: number;
  what: "class" | "style" | "size" | "drawing";
}

/** How far a scroll went. */
export interface ScrollMovement {
  x: number;
  y: number;
  /** Whether any box there scrolls along the axis. */
  scrollable: boolean;
  atEnd: boolean;
  /** Whether the document runs no scripts, and so could not wait for the boxes to rest. */
  timeless: boolean;
}

/** A box to scroll. */
export interface ScrollPlan {
  id: number;
  /** How many pixels it can still move that way. */
  room: number;
  /** Its visible length along the axis. */
  size: number;
  /** Where the wheel would move it and no other box. */
  points: Point[];
}

/** A box that scrolls up and down. */
export interface ScrollingBox {
  id: number;
  /** Whether it is the document's own. */
  isPage: boolean;
  width: number;
  height: number;
  /** The height of the content that it doesn't show. */
  hidden: number;
}

/** One option of a `<select>`, or of a control that imitates one. */
export interface SelectOption {
  id: number;
  value: string;
  label: string;
  disabled: boolean;
  selected: boolean;
}

/** A native `<select>`. */
export interface SelectState {
  id: number;
  multiple: boolean;
  /** Whether it is a drop-down rather than a list box. */
  dropdown: boolean;
  /** Whether the browser runs on macOS, where other keys work it. */
  mac: boolean;
  options: SelectOption[];
}

/** What has happened in a document since the last result, that its tree doesn't show. */
export interface SideEffects {
  /** Whether anything has changed by itself. */
  restless: boolean;
  /** The texts that appeared and went again. */
  fleeting: string[];
  restyling?: Restyling | null;
  /** Whether a question about the action's input or activity is still waiting for its answer. */
  early: boolean;
}

/** A control that holds a number and takes no text. */
export interface Slider {
  now: number;
  /** Whether it is an `<input type=range>`. */
  native: boolean;
  vertical: boolean;
  /** Whether its number grows to the left or downwards. */
  reversed: boolean;
  /** Where the pointer can take hold of it. */
  thumb?: Point | null;
}

/** The time in which a change means that a document is still changing. */
export type Span = "nextFrame" | "scrollFrame" | "lately";

/** What a storage area holds. */
export interface StorageArea {
  origin: string;
  items: [string, string][];
  /** The name of the browser's error, if it refused. */
  refusal?: string | null;
}

/** What to do to a storage area. */
export type StorageChange = StorageChangeNone | StorageChangeSet | StorageChangeRemove | StorageChangeClear;

export interface StorageChangeClear {
  kind: "clear";
}

export interface StorageChangeNone {
  kind: "none";
}

export interface StorageChangeRemove {
  kind: "remove";
  key: string;
}

export interface StorageChangeSet {
  kind: "set";
  key: string;
  value: string;
}

/** What has become of the keys just typed. */
export interface TypedKeys {
  arrival: Arrival;
  /** How many characters at their end were kept from the page. */
  heldBack: number;
  /** The field, if it has kept the focus. The document is then listening for the next keys. */
  focus?: Focus | null;
  /** Whether the next keys may come all at once. */
  guarded: boolean;
}

/** What one read found changed. */
export interface Update {
  pass: number;
  /** Whether `elements` is the whole document. */
  whole: boolean;
  root: number;
  removed: number[];
  /** The refs that new elements had before they left the page. */
  returning?: [number, number][];
  behind: number[];
  /** Absent if it is as before. */
  appearance?: Appearance | null;
  /** How many elements may hold a closed shadow root. */
  suspects: number;
  growth?: Growth;
  /** The addresses of style sheets that the page script may not read for itself. */
  wantedSheets?: string[];
  title: string;
  /** The fields that the browser's validation has rejected since the last read, and why. */
  rejected?: [number, string][];
  elements: Facts[];
}
