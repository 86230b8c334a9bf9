// Generated from the command and function tables by `make bindings`. Don't edit.

import type { CallOptions } from "../params.js";
import { Runner } from "../runner.js";
import type * as T from "./types.js";

/** The options of `open`. */
export interface OpenOptions extends CallOptions {
  /**
   * Wait for this state, or time out. By default a page that is slow to finish loading is shown
   * as it stands.
   */
  wait?: "load" | "domcontentloaded" | "networkidle" | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `back`. */
export interface BackOptions extends CallOptions {
  /** Wait for this state, or time out. */
  wait?: "load" | "domcontentloaded" | "networkidle" | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `forward`. */
export interface ForwardOptions extends CallOptions {
  /** Wait for this state, or time out. */
  wait?: "load" | "domcontentloaded" | "networkidle" | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `reload`. */
export interface ReloadOptions extends CallOptions {
  /** Wait for this state, or time out. */
  wait?: "load" | "domcontentloaded" | "networkidle" | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `tabNew`. */
export interface TabNewOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `tabList`. */
export interface TabListOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `tabSwitch`. */
export interface TabSwitchOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `tabClose`. */
export interface TabCloseOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `viewport`. */
export interface ViewportOptions extends CallOptions {
  /** Device pixels for each CSS pixel (default 1). */
  scale?: number | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `snapshot`. */
export interface SnapshotOptions extends CallOptions {
  /** Show only what has a ref. */
  interactive?: boolean | undefined;
  /** Show only lines that hold this text or match this `/regex/`, with their ancestors. */
  filter?: string | undefined;
  /** Show only this many levels below the top one. */
  maxDepth?: number | undefined;
  /** Skip this many lines and read on from there. */
  offset?: number | undefined;
  /** Leave `nodes` empty in the JSON. */
  compact?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `diff`. */
export interface DiffOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `get`. */
export interface GetOptions extends CallOptions {
  /** For `attr`, the attribute. */
  name?: string | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `is`. */
export interface IsOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `eval`. */
export interface EvalOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `screenshot`. */
export interface ScreenshotOptions extends CallOptions {
  /** Write the picture to this file. */
  path?: string | undefined;
  /** Take the whole page, not only the viewport. */
  fullPage?: boolean | undefined;
  /** Draw the refs on the picture. */
  annotate?: boolean | undefined;
  /** Take only this element. */
  selector?: string | undefined;
  /** Take only this part: `x,y,width,height`. */
  clip?: string | undefined;
  /** The format (default: by the file's name, else png). */
  type?: "png" | "jpeg" | undefined;
  /** JPEG quality, from 0 to 100. */
  quality?: number | undefined;
  /** With `disabled`, finish or rewind animations first. */
  animations?: "allow" | "disabled" | undefined;
  /** With `hide`, leave out the text caret. */
  caret?: "hide" | "initial" | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `wait`. */
export interface WaitOptions extends CallOptions {
  /** The state that the element or text must reach (default visible). */
  state?: "attached" | "detached" | "hidden" | "visible" | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `console`. */
export interface ConsoleOptions extends CallOptions {
  /** List only this level and worse. */
  level?: "debug" | "log" | "warning" | "error" | undefined;
  /** List the last this many (default 50). */
  limit?: number | undefined;
  /** Forget the messages afterwards. */
  clear?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `network`. */
export interface NetworkOptions extends CallOptions {
  /** List only URLs that hold this text or match this `/regex/`. */
  filter?: string | undefined;
  /** List the last this many (default 50). */
  limit?: number | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `networkShow`. */
export interface NetworkShowOptions extends CallOptions {
  /** Its number, which `network` lists. */
  id: number;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `networkHar`. */
export interface NetworkHarOptions extends CallOptions {
  /** The file. */
  path: string;
  /** Save only URLs that hold this text or match this `/regex/`. */
  filter?: string | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `pdf`. */
export interface PdfOptions extends CallOptions {
  /** The paper, unless the page names its own (default letter). */
  paper?: "letter" | "legal" | "a3" | "a4" | "a5" | undefined;
  /** Turn the paper on its side. */
  landscape?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `click`. */
export interface ClickOptions extends CallOptions {
  /** The mouse button (default left). */
  button?: "left" | "middle" | "right" | undefined;
  /** How many clicks: 2 is a double click (default 1). */
  clickCount?: number | undefined;
  /** Keys to hold, such as `Control` or `Shift+Alt`. */
  modifiers?: string | undefined;
  /** Click at `x,y` from the element's top left corner. */
  position?: string | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `tap`. */
export interface TapOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `hover`. */
export interface HoverOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `focus`. */
export interface FocusOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `fill`. */
export interface FillOptions extends CallOptions {
  /** Press Enter afterwards. */
  pressEnter?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `type`. */
export interface TypeOptions extends CallOptions {
  /** Focus this element first. Its content is kept. */
  selector?: string | undefined;
  /** Milliseconds between keys. */
  delay?: number | undefined;
  /** Now and then, hit a wrong key and correct it. */
  mistakes?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `press`. */
export interface PressOptions extends CallOptions {
  /** Focus this element first. */
  selector?: string | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `select`. */
export interface SelectOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `check`. */
export interface CheckOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `uncheck`. */
export interface UncheckOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `upload`. */
export interface UploadOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `scroll`. */
export interface ScrollOptions extends CallOptions {
  /** How far, in pixels (default: most of the box's size). */
  by?: number | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `drag`. */
export interface DragOptions extends CallOptions {
  /** Instead, how far to drag it: `dx,dy` in CSS pixels, right and down. */
  by?: string | undefined;
  /** How many pointer moves to make (default 10). */
  steps?: number | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `mouseClick`. */
export interface MouseClickOptions extends CallOptions {
  /** The mouse button (default left). */
  button?: "left" | "middle" | "right" | undefined;
  /** How many clicks: 2 is a double click (default 1). */
  clickCount?: number | undefined;
  /** Also give the XPath of the element there. */
  returnXpath?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `mouseHover`. */
export interface MouseHoverOptions extends CallOptions {
  /** Also give the XPath of the element there. */
  returnXpath?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `mouseScroll`. */
export interface MouseScrollOptions extends CallOptions {
  /** Also give the XPath of the element there. */
  returnXpath?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `mouseDrag`. */
export interface MouseDragOptions extends CallOptions {
  /** The mouse button (default left). */
  button?: "left" | "middle" | "right" | undefined;
  /** How many pointer moves to make (default 10). */
  steps?: number | undefined;
  /** Milliseconds between moves. */
  delay?: number | undefined;
  /** Also give the XPath of the elements at both ends. */
  returnXpath?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `dialogAccept`. */
export interface DialogAcceptOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `dialogDismiss`. */
export interface DialogDismissOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `batch`. */
export interface BatchOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `fsLs`. */
export interface FsLsOptions extends CallOptions {
  /** Also show values, states and how many entries each one holds. */
  long?: boolean | undefined;
  /** List everything under it. */
  recursive?: boolean | undefined;
  /** List only this role or tag. */
  type?: string | undefined;
  /** List at most this many. */
  limit?: number | undefined;
  /** Skip this many. */
  offset?: number | undefined;
  /** Give only how many there are. */
  count?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `fsCd`. */
export interface FsCdOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `fsPwd`. */
export interface FsPwdOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `fsCat`. */
export interface FsCatOptions extends CallOptions {
  /** Skip this many characters of the text. */
  offset?: number | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `fsGrep`. */
export interface FsGrepOptions extends CallOptions {
  /** List only this role or tag. */
  type?: string | undefined;
  /** List at most this many. */
  limit?: number | undefined;
  /** Skip this many. */
  offset?: number | undefined;
  /** Give only how many there are. */
  count?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `fsFind`. */
export interface FsFindOptions extends CallOptions {
  /** List only this role or tag. */
  type?: string | undefined;
  /** List at most this many. */
  limit?: number | undefined;
  /** Skip this many. */
  offset?: number | undefined;
  /** Give only how many there are. */
  count?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `fsTree`. */
export interface FsTreeOptions extends CallOptions {
  /** Show only this many levels below the top one. */
  maxDepth?: number | undefined;
  /** Skip this many entries. */
  offset?: number | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `fsTable`. */
export interface FsTableOptions extends CallOptions {
  /** How plain output is written (default markdown). */
  format?: "markdown" | "csv" | "json" | undefined;
  /** Give at most this many rows. */
  limit?: number | undefined;
  /** Skip this many rows. */
  offset?: number | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `fsLinks`. */
export interface FsLinksOptions extends CallOptions {
  /** How plain output is written (default markdown). */
  format?: "markdown" | "csv" | "json" | undefined;
  /** Give at most this many. */
  limit?: number | undefined;
  /** Skip this many. */
  offset?: number | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
}

/** The options of `pageOpen`. */
export interface PageOpenOptions extends CallOptions {
  /** Wait for this state, or time out. */
  wait?: "load" | "domcontentloaded" | "networkidle" | undefined;
  /**
   * The schemes to allow, as a comma list (default `http,https`). On the command line,
   * `CLI_ANYTHING_BROWSER_ALLOWED_SCHEMES` overrides it.
   */
  allowedSchemes?: string | undefined;
  /**
   * Refuse a URL that names a loopback, private or link-local host. On the command line,
   * `CLI_ANYTHING_BROWSER_BLOCK_PRIVATE=true` sets it.
   */
  blockPrivate?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `pageReload`. */
export interface PageReloadOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `pageBack`. */
export interface PageBackOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `pageForward`. */
export interface PageForwardOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `pageInfo`. */
export interface PageInfoOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `actClick`. */
export interface ActClickOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `actType`. */
export interface ActTypeOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `sessionStatus`. */
export interface SessionStatusOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `sessionDaemonStart`. */
export interface SessionDaemonStartOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `routeAdd`. */
export interface RouteAddOptions extends CallOptions {
  /** Answer with this status (default 200). */
  status?: number | undefined;
  /** Answer with this text. */
  body?: string | undefined;
  /** Answer with this file. */
  file?: string | undefined;
  /** Answer with this header, as `NAME:VALUE`. Without a `Content-Type`, one is chosen. */
  responseHeader?: string | string[] | undefined;
  /** Wait this many milliseconds first. */
  delay?: number | undefined;
  /** Fail the request, as a broken network would. */
  abort?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `routeList`. */
export interface RouteListOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `routeClear`. */
export interface RouteClearOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `emulate`. */
export interface EmulateOptions extends CallOptions {
  /** A device's size, touch and user agent, such as `iPhone 15`, `Pixel 7` or `iPad landscape`. */
  device?: string | undefined;
  /** The language and the formats, such as `de-DE`. */
  locale?: string | undefined;
  /** The time zone, such as `Asia/Tokyo`. */
  timezone?: string | undefined;
  /** The position as `latitude,longitude`. Pages get the permission to ask for it. */
  geolocation?: string | undefined;
  /** The preferred colours. */
  colorScheme?: "light" | "dark" | undefined;
  /** Prefer reduced motion. */
  reducedMotion?: boolean | undefined;
  /** The user agent. */
  userAgent?: string | undefined;
  /** Cut pages off from the network. */
  offline?: boolean | undefined;
  /** Stop the date at this time, such as `2030-01-31T09:00:00Z`. Timers run on. */
  time?: string | undefined;
  /** First go back to the browser's own ways. */
  reset?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
  /** Most characters to print (default 12000 for a snapshot, 4000 for a diff). */
  budget?: number | undefined;
  /** Lift the budget. */
  full?: boolean | undefined;
  /** Wait at most this many milliseconds for the effects (default 5000); 0 waits one frame. */
  settle?: number | undefined;
}

/** The options of `cookiesList`. */
export interface CookiesListOptions extends CallOptions {
  /** List only those with this name. */
  name?: string | undefined;
  /** List only those of this domain, and of all under it. */
  domain?: string | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `cookiesSet`. */
export interface CookiesSetOptions extends CallOptions {
  /** Set it for this address's host. */
  url?: string | undefined;
  /** Set it for this host, or with a leading dot for this domain and all under it. */
  domain?: string | undefined;
  /** The path that it is sent for (default `/`). */
  path?: string | undefined;
  /** When it ends, in seconds since 1970 (default: with the browser). */
  expires?: number | undefined;
  /** Keep scripts from it. */
  httpOnly?: boolean | undefined;
  /** Send it only over https. */
  secure?: boolean | undefined;
  /** Which requests from other sites carry it. */
  sameSite?: "Strict" | "Lax" | "None" | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `cookiesClear`. */
export interface CookiesClearOptions extends CallOptions {
  /** Remove only those with this name. */
  name?: string | undefined;
  /** Remove only those of this domain, and of all under it. */
  domain?: string | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `storageList`. */
export interface StorageListOptions extends CallOptions {
  /** List only this key. */
  key?: string | undefined;
  /** Which storage (default local). */
  area?: "local" | "session" | undefined;
  /** A frame, or an element in one, whose storage is meant. */
  frame?: string | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `storageSet`. */
export interface StorageSetOptions extends CallOptions {
  /** Which storage (default local). */
  area?: "local" | "session" | undefined;
  /** A frame, or an element in one, whose storage is meant. */
  frame?: string | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `storageClear`. */
export interface StorageClearOptions extends CallOptions {
  /** Which storage (default local). */
  area?: "local" | "session" | undefined;
  /** A frame, or an element in one, whose storage is meant. */
  frame?: string | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `clipboardRead`. */
export interface ClipboardReadOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `clipboardWrite`. */
export interface ClipboardWriteOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `stateSave`. */
export interface StateSaveOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `stateLoad`. */
export interface StateLoadOptions extends CallOptions {
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `recordStart`. */
export interface RecordStartOptions extends CallOptions {
  /** The task, with its checks: a JSON file, or the object itself. */
  task?: string | { [key: string]: unknown } | undefined;
  /** What the agent is asked to do, if no task says so. */
  instruction?: string | undefined;
  /** The run's id, which also picks one of several tasks (default: the folder's name). */
  id?: string | undefined;
  /** Keep a picture of the page after each action. */
  screenshots?: boolean | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `recordStop`. */
export interface RecordStopOptions extends CallOptions {
  /** The agent's final answer. */
  answer?: string | undefined;
  /** How the agent ended (default completed). With the last three, the run fails. */
  ending?: "completed" | "gave_up" | "error" | "step_limit" | "timed_out" | "crashed" | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `rerun`. */
export interface RerunOptions extends CallOptions {
  /** Go to another site: `OLD=NEW`, such as `https://shop.example.com=http://localhost:8000`. */
  origin?: string | string[] | undefined;
  /** Enter another value, or a masked password: `NAME=VALUE`, by the field's name. */
  set?: string | string[] | undefined;
  /** Don't compare texts that hold this text or match this `/regex/`. */
  ignore?: string | string[] | undefined;
  /**
   * How many milliseconds a step gets to find its element, and to show its effect (default
   * 10000).
   */
  patience?: number | undefined;
  /** Record the rerun in this folder. */
  record?: string | undefined;
  /** Give up after this many milliseconds (default 30000). */
  timeout?: number | undefined;
}

/** The options of `stop`. */
export interface StopOptions extends CallOptions {
  /** End the browser and the daemon even if they don't answer. */
  force?: boolean | undefined;
}

/** The commands that a browser runs. */
export abstract class PageCommands extends Runner {
  /**
   * Go to a URL and show the page.
   * @param url The address. Without a scheme it is https, or http for a local host or a port.
   */
  open(url: string, options?: OpenOptions): Promise<T.Navigated>;
  open(...args: unknown[]): Promise<T.Navigated> {
    return this.invoke("open", ["url"], 1, args);
  }

  /** Go back in the tab's history. */
  back(options?: BackOptions): Promise<T.Navigated>;
  back(...args: unknown[]): Promise<T.Navigated> {
    return this.invoke("back", [], 0, args);
  }

  /** Go forward in the tab's history. */
  forward(options?: ForwardOptions): Promise<T.Navigated>;
  forward(...args: unknown[]): Promise<T.Navigated> {
    return this.invoke("forward", [], 0, args);
  }

  /** Load the page again. */
  reload(options?: ReloadOptions): Promise<T.Navigated>;
  reload(...args: unknown[]): Promise<T.Navigated> {
    return this.invoke("reload", [], 0, args);
  }

  /** Open a tab and make it the current one. */
  tabNew(options?: TabNewOptions): Promise<T.TabOpened>;
  /**
   * Open a tab and make it the current one.
   * @param url The address to open in it.
   */
  tabNew(url: string | undefined, options?: TabNewOptions): Promise<T.TabOpened>;
  tabNew(...args: unknown[]): Promise<T.TabOpened> {
    return this.invoke("tab new", ["url"], 0, args);
  }

  /** List the tabs. */
  tabList(options?: TabListOptions): Promise<T.Tabs>;
  tabList(...args: unknown[]): Promise<T.Tabs> {
    return this.invoke("tab list", [], 0, args);
  }

  /**
   * Make another tab the current one.
   * @param tab The tab's index, from 0, or its target id.
   */
  tabSwitch(tab: string | number, options?: TabSwitchOptions): Promise<T.TabSwitched>;
  tabSwitch(...args: unknown[]): Promise<T.TabSwitched> {
    return this.invoke("tab switch", ["tab"], 1, args);
  }

  /** Close a tab. */
  tabClose(options?: TabCloseOptions): Promise<T.TabClosed>;
  /**
   * Close a tab.
   * @param tab The tab's index, from 0, or its target id (default: the current tab).
   */
  tabClose(tab: string | number | undefined, options?: TabCloseOptions): Promise<T.TabClosed>;
  tabClose(...args: unknown[]): Promise<T.TabClosed> {
    return this.invoke("tab close", ["tab"], 0, args);
  }

  /**
   * Set the size of the current tab's viewport.
   * @param width Width in CSS pixels.
   * @param height Height in CSS pixels.
   */
  viewport(width: number, height: number, options?: ViewportOptions): Promise<T.Resized>;
  viewport(...args: unknown[]): Promise<T.Resized> {
    return this.invoke("viewport", ["width", "height"], 2, args);
  }

  /**
   * Show the page as a tree, with a ref on whatever can be acted on.
   *
   * What is in view comes first. Past the budget the rest is folded, and each fold names the
   * command that shows it.
   */
  snapshot(options?: SnapshotOptions): Promise<T.Snapshot>;
  /**
   * Show the page as a tree, with a ref on whatever can be acted on.
   *
   * What is in view comes first. Past the budget the rest is folded, and each fold names the
   * command that shows it.
   * @param selector Show only this element: a ref, path, `role=`, `text=`, XPath or CSS
   * selector.
   */
  snapshot(selector: string | undefined, options?: SnapshotOptions): Promise<T.Snapshot>;
  snapshot(...args: unknown[]): Promise<T.Snapshot> {
    return this.invoke("snapshot", ["selector"], 0, args);
  }

  /** Show what changed since the last snapshot, diff or action. */
  diff(options?: DiffOptions): Promise<T.Effects>;
  diff(...args: unknown[]): Promise<T.Effects> {
    return this.invoke("diff", [], 0, args);
  }

  /**
   * Read one thing from the page or an element.
   * @param what What to read.
   */
  get(what: "url" | "title" | "text" | "html" | "value" | "box" | "markdown" | "count" | "visible" | "checked" | "attr", options?: GetOptions): Promise<T.Got>;
  /**
   * Read one thing from the page or an element.
   * @param what What to read.
   * @param selector The element. `text`, `html` and `markdown` default to the whole page.
   */
  get(what: "url" | "title" | "text" | "html" | "value" | "box" | "markdown" | "count" | "visible" | "checked" | "attr", selector: string | undefined, options?: GetOptions): Promise<T.Got>;
  get(...args: unknown[]): Promise<T.Got> {
    return this.invoke("get", ["what", "selector"], 1, args);
  }

  /**
   * Tell whether an element is visible, checked or enabled.
   * @param check What to check.
   * @param selector The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
   */
  is(check: "visible" | "checked" | "enabled", selector: string, options?: IsOptions): Promise<T.Got>;
  is(...args: unknown[]): Promise<T.Got> {
    return this.invoke("is", ["check", "selector"], 2, args);
  }

  /**
   * Run JavaScript in the page and give its value, awaiting a promise.
   * @param expression The script.
   */
  eval(expression: string, options?: EvalOptions): Promise<T.Evaluated>;
  eval(...args: unknown[]): Promise<T.Evaluated> {
    return this.invoke("eval", ["expression"], 1, args);
  }

  /** Take a picture of the page. */
  screenshot(options?: ScreenshotOptions): Promise<Uint8Array>;
  screenshot(...args: unknown[]): Promise<Uint8Array> {
    return this.picture("screenshot", [], 0, args);
  }

  /**
   * Wait for something to happen, then show what changed.
   * @param type What to wait for. `settled` goes on waiting for what earlier actions began.
   */
  wait(type: "load" | "selector" | "text" | "url" | "timeout" | "settled", options?: WaitOptions): Promise<T.Waited>;
  /**
   * Wait for something to happen, then show what changed.
   * @param type What to wait for. `settled` goes on waiting for what earlier actions began.
   * @param arg The load state (load, domcontentloaded, networkidle), the element, the text,
   * part of the URL (`*` matches anything), or milliseconds.
   */
  wait(type: "load" | "selector" | "text" | "url" | "timeout" | "settled", arg: string | number | undefined, options?: WaitOptions): Promise<T.Waited>;
  wait(...args: unknown[]): Promise<T.Waited> {
    return this.invoke("wait", ["type", "arg"], 1, args);
  }

  /** List the current tab's console messages and uncaught errors. */
  console(options?: ConsoleOptions): Promise<T.Messages>;
  console(...args: unknown[]): Promise<T.Messages> {
    return this.invoke("console", [], 0, args);
  }

  /** List the current tab's network requests. */
  network(options?: NetworkOptions): Promise<T.Requests>;
  /**
   * List the current tab's network requests.
   * @param action List the requests (default), forget them, or switch the listing on or off.
   * `on` also keeps each body as it arrives, so that it outlasts its tab or frame.
   */
  network(action: "list" | "clear" | "on" | "off" | undefined, options?: NetworkOptions): Promise<T.Requests>;
  network(...args: unknown[]): Promise<T.Requests> {
    return this.invoke("network", ["action"], 0, args);
  }

  /** Show one request and its response, with their headers and bodies. */
  networkShow(options: NetworkShowOptions): Promise<T.RequestDetails>;
  networkShow(...args: unknown[]): Promise<T.RequestDetails> {
    return this.invoke("network show", [], 0, args);
  }

  /**
   * Save the requests of every tab, frame and worker as a HAR file that only you can read.
   *
   * It holds the cookies that servers set. Passwords and secrets are masked.
   */
  networkHar(options: NetworkHarOptions): Promise<T.SavedHar>;
  networkHar(...args: unknown[]): Promise<T.SavedHar> {
    return this.invoke("network har", [], 0, args);
  }

  /**
   * Print the page to a PDF file, with its print styles and its backgrounds.
   * @param path The file.
   */
  pdf(path: string, options?: PdfOptions): Promise<T.Printed>;
  pdf(...args: unknown[]): Promise<T.Printed> {
    return this.invoke("pdf", ["path"], 1, args);
  }

  /**
   * Click an element.
   * @param selector The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
   */
  click(selector: string, options?: ClickOptions): Promise<T.Clicked>;
  click(...args: unknown[]): Promise<T.Clicked> {
    return this.invoke("click", ["selector"], 1, args);
  }

  /**
   * Touch an element, as a finger does.
   *
   * A page that asks whether there is a touch screen finds one after `emulate --device`.
   * @param selector The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
   */
  tap(selector: string, options?: TapOptions): Promise<T.Tapped>;
  tap(...args: unknown[]): Promise<T.Tapped> {
    return this.invoke("tap", ["selector"], 1, args);
  }

  /**
   * Move the pointer onto an element.
   * @param selector The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
   */
  hover(selector: string, options?: HoverOptions): Promise<T.Hovered>;
  hover(...args: unknown[]): Promise<T.Hovered> {
    return this.invoke("hover", ["selector"], 1, args);
  }

  /**
   * Give an element the keyboard focus, without clicking it.
   * @param selector The element: a ref, path, `role=`, `text=`, XPath or CSS selector.
   */
  focus(selector: string, options?: FocusOptions): Promise<T.Focused>;
  focus(...args: unknown[]): Promise<T.Focused> {
    return this.invoke("focus", ["selector"], 1, args);
  }

  /**
   * Replace the value of a field.
   * @param selector The field: a ref, path, `role=`, `text=`, XPath or CSS selector.
   * @param value The new value. An empty one clears the field.
   */
  fill(selector: string, value: string, options?: FillOptions): Promise<T.Filled>;
  fill(...args: unknown[]): Promise<T.Filled> {
    return this.invoke("fill", ["selector", "value"], 2, args);
  }

  /**
   * Type text, key by key, into whatever has focus.
   * @param text The text.
   */
  type(text: string, options?: TypeOptions): Promise<T.Typed>;
  type(...args: unknown[]): Promise<T.Typed> {
    return this.invoke("type", ["text"], 1, args);
  }

  /**
   * Press a key or a chord.
   * @param key The key, such as `Enter`, `a` or `Control+a`. `ControlOrMeta` is Meta in a
   * browser on a Mac.
   */
  press(key: string, options?: PressOptions): Promise<T.Pressed>;
  press(...args: unknown[]): Promise<T.Pressed> {
    return this.invoke("press", ["key"], 1, args);
  }

  /**
   * Choose options in a select or a list box.
   * @param selector The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
   * @param value Each option's value or label.
   */
  select(selector: string, value: string | string[], options?: SelectOptions): Promise<T.Selected>;
  select(...args: unknown[]): Promise<T.Selected> {
    return this.invoke("select", ["selector", "value"], 2, args);
  }

  /**
   * Turn a checkbox, radio button or switch on.
   * @param selector The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
   */
  check(selector: string, options?: CheckOptions): Promise<T.Checked>;
  check(...args: unknown[]): Promise<T.Checked> {
    return this.invoke("check", ["selector"], 1, args);
  }

  /**
   * Turn a checkbox or switch off.
   * @param selector The control: a ref, path, `role=`, `text=`, XPath or CSS selector.
   */
  uncheck(selector: string, options?: UncheckOptions): Promise<T.Checked>;
  uncheck(...args: unknown[]): Promise<T.Checked> {
    return this.invoke("uncheck", ["selector"], 1, args);
  }

  /**
   * Give files to a file input, a button that opens a picker, or a drop zone.
   * @param selector The input, button or zone: a ref, path, `role=`, `text=`, XPath or CSS
   * selector.
   * @param file The files, or a folder, relative to the caller's directory.
   */
  upload(selector: string, file: string | string[], options?: UploadOptions): Promise<T.Uploaded>;
  upload(...args: unknown[]): Promise<T.Uploaded> {
    return this.invoke("upload", ["selector", "file"], 2, args);
  }

  /**
   * Scroll the page or a box in it, and say how far it moved.
   * @param direction Which way. `top` and `bottom` go all the way; `to` brings the element into
   * view.
   */
  scroll(direction: "up" | "down" | "left" | "right" | "top" | "bottom" | "to", options?: ScrollOptions): Promise<T.Scrolled>;
  /**
   * Scroll the page or a box in it, and say how far it moved.
   * @param direction Which way. `top` and `bottom` go all the way; `to` brings the element into
   * view.
   * @param selector The box, or something in it (default: the page, else its largest box that
   * scrolls).
   */
  scroll(direction: "up" | "down" | "left" | "right" | "top" | "bottom" | "to", selector: string | undefined, options?: ScrollOptions): Promise<T.Scrolled>;
  scroll(...args: unknown[]): Promise<T.Scrolled> {
    return this.invoke("scroll", ["direction", "selector"], 1, args);
  }

  /**
   * Drag one element onto another, or by a distance.
   * @param from What to drag: a ref, path, `role=`, `text=`, XPath or CSS selector.
   */
  drag(from: string, options?: DragOptions): Promise<T.Dragged>;
  /**
   * Drag one element onto another, or by a distance.
   * @param from What to drag: a ref, path, `role=`, `text=`, XPath or CSS selector.
   * @param to Where to drop it.
   */
  drag(from: string, to: string | undefined, options?: DragOptions): Promise<T.Dragged>;
  drag(...args: unknown[]): Promise<T.Dragged> {
    return this.invoke("drag", ["from", "to"], 1, args);
  }

  /**
   * Click at a point of the viewport.
   * @param x CSS pixels from the left.
   * @param y CSS pixels from the top.
   */
  mouseClick(x: number, y: number, options?: MouseClickOptions): Promise<T.Clicked>;
  mouseClick(...args: unknown[]): Promise<T.Clicked> {
    return this.invoke("mouse click", ["x", "y"], 2, args);
  }

  /**
   * Move the pointer to a point of the viewport.
   * @param x CSS pixels from the left.
   * @param y CSS pixels from the top.
   */
  mouseHover(x: number, y: number, options?: MouseHoverOptions): Promise<T.Hovered>;
  mouseHover(...args: unknown[]): Promise<T.Hovered> {
    return this.invoke("mouse hover", ["x", "y"], 2, args);
  }

  /**
   * Turn the wheel at a point of the viewport.
   * @param x CSS pixels from the left.
   * @param y CSS pixels from the top.
   * @param deltaX Pixels to the right.
   * @param deltaY Pixels down.
   */
  mouseScroll(x: number, y: number, deltaX: number, deltaY: number, options?: MouseScrollOptions): Promise<T.Scrolled>;
  mouseScroll(...args: unknown[]): Promise<T.Scrolled> {
    return this.invoke("mouse scroll", ["x", "y", "deltaX", "deltaY"], 4, args);
  }

  /**
   * Drag from one point of the viewport to another.
   * @param fromX The start, in CSS pixels from the left.
   * @param fromY The start, in CSS pixels from the top.
   * @param toX The end, in CSS pixels from the left.
   * @param toY The end, in CSS pixels from the top.
   */
  mouseDrag(fromX: number, fromY: number, toX: number, toY: number, options?: MouseDragOptions): Promise<T.Dragged>;
  mouseDrag(...args: unknown[]): Promise<T.Dragged> {
    return this.invoke("mouse drag", ["fromX", "fromY", "toX", "toY"], 4, args);
  }

  /** Accept the open alert, confirm, prompt or leave-page dialog. */
  dialogAccept(options?: DialogAcceptOptions): Promise<T.Effects>;
  /**
   * Accept the open alert, confirm, prompt or leave-page dialog.
   * @param text The answer to a prompt (default: the one it offers).
   */
  dialogAccept(text: string | undefined, options?: DialogAcceptOptions): Promise<T.Effects>;
  dialogAccept(...args: unknown[]): Promise<T.Effects> {
    return this.invoke("dialog accept", ["text"], 0, args);
  }

  /** Dismiss the open dialog. */
  dialogDismiss(options?: DialogDismissOptions): Promise<T.Effects>;
  dialogDismiss(...args: unknown[]): Promise<T.Effects> {
    return this.invoke("dialog dismiss", [], 0, args);
  }

  /**
   * Run several page commands in order, stopping at the first that fails.
   * @param steps The commands. All are checked before the first one runs.
   */
  batch(steps: { [key: string]: unknown }[], options?: BatchOptions): Promise<T.Batched>;
  batch(...args: unknown[]): Promise<T.Batched> {
    return this.invoke("batch", ["steps"], 1, args);
  }

  /** List a directory of the page. */
  fsLs(options?: FsLsOptions): Promise<T.Listing>;
  /**
   * List a directory of the page.
   * @param path A path or a ref (default: the working directory).
   */
  fsLs(path: string | undefined, options?: FsLsOptions): Promise<T.Listing>;
  fsLs(...args: unknown[]): Promise<T.Listing> {
    return this.invoke("fs ls", ["path"], 0, args);
  }

  /**
   * Change the working directory, where relative paths start.
   *
   * It follows its element when the page shifts. If the element goes, it moves to the nearest
   * surviving parent and says so. A new page starts at `/`.
   */
  fsCd(options?: FsCdOptions): Promise<T.WorkingDirectory>;
  /**
   * Change the working directory, where relative paths start.
   *
   * It follows its element when the page shifts. If the element goes, it moves to the nearest
   * surviving parent and says so. A new page starts at `/`.
   * @param path A path or a ref (default `/`).
   */
  fsCd(path: string | undefined, options?: FsCdOptions): Promise<T.WorkingDirectory>;
  fsCd(...args: unknown[]): Promise<T.WorkingDirectory> {
    return this.invoke("fs cd", ["path"], 0, args);
  }

  /** Show the working directory. */
  fsPwd(options?: FsPwdOptions): Promise<T.WorkingDirectory>;
  fsPwd(...args: unknown[]): Promise<T.WorkingDirectory> {
    return this.invoke("fs pwd", [], 0, args);
  }

  /** Show an element's details and text. */
  fsCat(options?: FsCatOptions): Promise<T.Contents>;
  /**
   * Show an element's details and text.
   * @param path A path or a ref (default: the working directory).
   */
  fsCat(path: string | undefined, options?: FsCatOptions): Promise<T.Contents>;
  fsCat(...args: unknown[]): Promise<T.Contents> {
    return this.invoke("fs cat", ["path"], 0, args);
  }

  /**
   * Search the labels, roles and values under a directory.
   * @param pattern Text, in any case, or a `/regex/`.
   */
  fsGrep(pattern: string, options?: FsGrepOptions): Promise<T.PathMatches>;
  /**
   * Search the labels, roles and values under a directory.
   * @param pattern Text, in any case, or a `/regex/`.
   * @param path A path or a ref (default: the working directory).
   */
  fsGrep(pattern: string, path: string | undefined, options?: FsGrepOptions): Promise<T.PathMatches>;
  fsGrep(...args: unknown[]): Promise<T.PathMatches> {
    return this.invoke("fs grep", ["pattern", "path"], 1, args);
  }

  /** Find the entries under a directory by role, by words, or both. */
  fsFind(options?: FsFindOptions): Promise<T.PathMatches>;
  /**
   * Find the entries under a directory by role, by words, or both.
   * @param pattern Text, in any case, or a `/regex/` (default: anything). If it is alone and
   * starts as a path or a ref does, it is the path.
   */
  fsFind(pattern: string | undefined, options?: FsFindOptions): Promise<T.PathMatches>;
  /**
   * Find the entries under a directory by role, by words, or both.
   * @param pattern Text, in any case, or a `/regex/` (default: anything). If it is alone and
   * starts as a path or a ref does, it is the path.
   * @param path A path or a ref (default: the working directory).
   */
  fsFind(pattern: string | undefined, path: string | undefined, options?: FsFindOptions): Promise<T.PathMatches>;
  fsFind(...args: unknown[]): Promise<T.PathMatches> {
    return this.invoke("fs find", ["pattern", "path"], 0, args);
  }

  /** Show a directory and all under it, indented. */
  fsTree(options?: FsTreeOptions): Promise<T.Listing>;
  /**
   * Show a directory and all under it, indented.
   * @param path A path or a ref (default: the working directory).
   */
  fsTree(path: string | undefined, options?: FsTreeOptions): Promise<T.Listing>;
  fsTree(...args: unknown[]): Promise<T.Listing> {
    return this.invoke("fs tree", ["path"], 0, args);
  }

  /** Extract a table. A cell that spans is repeated in each place that it covers. */
  fsTable(options?: FsTableOptions): Promise<T.TableText>;
  /**
   * Extract a table. A cell that spans is repeated in each place that it covers.
   * @param path The table, something in it, or a directory that holds one (default: the working
   * directory).
   */
  fsTable(path: string | undefined, options?: FsTableOptions): Promise<T.TableText>;
  fsTable(...args: unknown[]): Promise<T.TableText> {
    return this.invoke("fs table", ["path"], 0, args);
  }

  /** Extract the links under a directory, with absolute addresses. */
  fsLinks(options?: FsLinksOptions): Promise<T.PageLinks>;
  /**
   * Extract the links under a directory, with absolute addresses.
   * @param path A path or a ref (default: the working directory).
   */
  fsLinks(path: string | undefined, options?: FsLinksOptions): Promise<T.PageLinks>;
  fsLinks(...args: unknown[]): Promise<T.PageLinks> {
    return this.invoke("fs links", ["path"], 0, args);
  }

  /**
   * Go to an http or https URL, and return to `/`.
   * @param url The address, with its scheme.
   */
  pageOpen(url: string, options?: PageOpenOptions): Promise<T.Navigated>;
  pageOpen(...args: unknown[]): Promise<T.Navigated> {
    return this.invoke("page open", ["url"], 1, args);
  }

  /** Load the page again, and return to `/`. */
  pageReload(options?: PageReloadOptions): Promise<T.Navigated>;
  pageReload(...args: unknown[]): Promise<T.Navigated> {
    return this.invoke("page reload", [], 0, args);
  }

  /** Go back in the tab's history, and return to `/`. */
  pageBack(options?: PageBackOptions): Promise<T.Navigated>;
  pageBack(...args: unknown[]): Promise<T.Navigated> {
    return this.invoke("page back", [], 0, args);
  }

  /** Go forward in the tab's history, and return to `/`. */
  pageForward(options?: PageForwardOptions): Promise<T.Navigated>;
  pageForward(...args: unknown[]): Promise<T.Navigated> {
    return this.invoke("page forward", [], 0, args);
  }

  /** Show the page's address and title, and the working directory. */
  pageInfo(options?: PageInfoOptions): Promise<T.PageSummary>;
  pageInfo(...args: unknown[]): Promise<T.PageSummary> {
    return this.invoke("page info", [], 0, args);
  }

  /**
   * Click the element at a path.
   * @param path A path, which may be relative, or a ref.
   */
  actClick(path: string, options?: ActClickOptions): Promise<T.Clicked>;
  actClick(...args: unknown[]): Promise<T.Clicked> {
    return this.invoke("act click", ["path"], 1, args);
  }

  /**
   * Focus the element at a path and type into it. What it holds is kept.
   * @param path A path, which may be relative, or a ref.
   * @param text The text.
   */
  actType(path: string, text: string, options?: ActTypeOptions): Promise<T.Typed>;
  actType(...args: unknown[]): Promise<T.Typed> {
    return this.invoke("act type", ["path", "text"], 2, args);
  }

  /** Show the address, the working directory and the history's size, without starting a browser. */
  sessionStatus(options?: SessionStatusOptions): Promise<T.ShellState>;
  sessionStatus(...args: unknown[]): Promise<T.ShellState> {
    return this.invoke("session status", [], 0, args);
  }

  /** Start the session's browser now. Any command that needs it would. */
  sessionDaemonStart(options?: SessionDaemonStartOptions): Promise<T.DaemonState>;
  sessionDaemonStart(...args: unknown[]): Promise<T.DaemonState> {
    return this.invoke("session daemon-start", [], 0, args);
  }

  /**
   * Answer, delay or fail the requests that match a pattern, in every tab, frame and worker.
   *
   * The newest route that matches is used. With only a delay, the request then goes on.
   * @param pattern A whole URL, or a path that begins with `/`. `*` matches anything.
   */
  routeAdd(pattern: string, options?: RouteAddOptions): Promise<T.Routes>;
  routeAdd(...args: unknown[]): Promise<T.Routes> {
    return this.invoke("route add", ["pattern"], 1, args);
  }

  /** List the routes, and how many requests each has matched. */
  routeList(options?: RouteListOptions): Promise<T.Routes>;
  routeList(...args: unknown[]): Promise<T.Routes> {
    return this.invoke("route list", [], 0, args);
  }

  /** Remove one route, or all. */
  routeClear(options?: RouteClearOptions): Promise<T.Routes>;
  /**
   * Remove one route, or all.
   * @param pattern Its pattern (default: all).
   */
  routeClear(pattern: string | undefined, options?: RouteClearOptions): Promise<T.Routes>;
  routeClear(...args: unknown[]): Promise<T.Routes> {
    return this.invoke("route clear", ["pattern"], 0, args);
  }

  /**
   * Show pages another device, place or time, in every tab and frame, new ones too.
   *
   * What is left out stays as it is. A page that has already looked may need a `reload`.
   */
  emulate(options?: EmulateOptions): Promise<T.Emulated>;
  emulate(...args: unknown[]): Promise<T.Emulated> {
    return this.invoke("emulate", [], 0, args);
  }

  /** List the browser's cookies, with their values. */
  cookiesList(options?: CookiesListOptions): Promise<T.CookieList>;
  cookiesList(...args: unknown[]): Promise<T.CookieList> {
    return this.invoke("cookies list", [], 0, args);
  }

  /**
   * Set a cookie, by default for the current page's host.
   * @param name Its name.
   * @param value Its value.
   */
  cookiesSet(name: string, value: string, options?: CookiesSetOptions): Promise<T.CookiesChanged>;
  cookiesSet(...args: unknown[]): Promise<T.CookiesChanged> {
    return this.invoke("cookies set", ["name", "value"], 2, args);
  }

  /** Remove cookies: all, unless a name or a domain is given. */
  cookiesClear(options?: CookiesClearOptions): Promise<T.CookiesChanged>;
  cookiesClear(...args: unknown[]): Promise<T.CookiesChanged> {
    return this.invoke("cookies clear", [], 0, args);
  }

  /** List the page's local or session storage. */
  storageList(options?: StorageListOptions): Promise<T.StorageItems>;
  storageList(...args: unknown[]): Promise<T.StorageItems> {
    return this.invoke("storage list", [], 0, args);
  }

  /**
   * Set an item of the page's local or session storage.
   * @param key Its key.
   * @param value Its value.
   */
  storageSet(key: string, value: string, options?: StorageSetOptions): Promise<T.StorageChanged>;
  storageSet(...args: unknown[]): Promise<T.StorageChanged> {
    return this.invoke("storage set", ["key", "value"], 2, args);
  }

  /** Remove one item, or all, from the page's local or session storage. */
  storageClear(options?: StorageClearOptions): Promise<T.StorageChanged>;
  /**
   * Remove one item, or all, from the page's local or session storage.
   * @param key Its key (default: all).
   */
  storageClear(key: string | undefined, options?: StorageClearOptions): Promise<T.StorageChanged>;
  storageClear(...args: unknown[]): Promise<T.StorageChanged> {
    return this.invoke("storage clear", ["key"], 0, args);
  }

  /** Give the text on the clipboard. A headless browser has a clipboard of its own. */
  clipboardRead(options?: ClipboardReadOptions): Promise<T.Clipboard>;
  clipboardRead(...args: unknown[]): Promise<T.Clipboard> {
    return this.invoke("clipboard read", [], 0, args);
  }

  /**
   * Put text on the clipboard.
   * @param text The text.
   */
  clipboardWrite(text: string, options?: ClipboardWriteOptions): Promise<T.Copied>;
  clipboardWrite(...args: unknown[]): Promise<T.Copied> {
    return this.invoke("clipboard write", ["text"], 1, args);
  }

  /**
   * Save cookies and storage to a file that only you can read.
   *
   * Local storage and IndexedDB are saved for the origins that are open in a tab, or that this
   * browser has visited, and session storage for the open tabs. Whoever has the file is signed
   * in as you.
   * @param path The file.
   */
  stateSave(path: string, options?: StateSaveOptions): Promise<T.StateSummary>;
  stateSave(...args: unknown[]): Promise<T.StateSummary> {
    return this.invoke("state save", ["path"], 1, args);
  }

  /**
   * Add the cookies and storage of a saved file to the browser.
   *
   * It also reads Playwright's storage state, and a bare list of cookies. A page that is open
   * may need a `reload`.
   * @param path The file.
   */
  stateLoad(path: string, options?: StateLoadOptions): Promise<T.StateSummary>;
  stateLoad(...args: unknown[]): Promise<T.StateSummary> {
    return this.invoke("state load", ["path"], 1, args);
  }

  /** Record the commands that follow, and what the page shows, for `grade`. */
  recordStart(options?: RecordStartOptions): Promise<T.Recorded>;
  /**
   * Record the commands that follow, and what the page shows, for `grade`.
   * @param path The run's folder (default: a new one under `runs`).
   */
  recordStart(path: string | undefined, options?: RecordStartOptions): Promise<T.Recorded>;
  recordStart(...args: unknown[]): Promise<T.Recorded> {
    return this.invoke("record start", ["path"], 0, args);
  }

  /** End the recording. */
  recordStop(options?: RecordStopOptions): Promise<T.Recorded>;
  recordStop(...args: unknown[]): Promise<T.Recorded> {
    return this.invoke("record stop", [], 0, args);
  }

  /**
   * Do a recorded run again with no model, and stop at the first step whose effect differs.
   *
   * The browser is left as that step left it, so that an agent can take over.
   * @param path The run's folder.
   */
  rerun(path: string, options?: RerunOptions): Promise<T.Reran>;
  rerun(...args: unknown[]): Promise<T.Reran> {
    return this.invoke("rerun", ["path"], 1, args);
  }
}

/** The commands that a session runs. */
export abstract class SessionCommands extends PageCommands {
  /** Show whether the session has a browser, without starting one. */
  status(options?: CallOptions): Promise<T.SessionStatus>;
  status(...args: unknown[]): Promise<T.SessionStatus> {
    return this.invoke("status", [], 0, args);
  }

  /**
   * Close the session's browser. An attached browser is left running.
   *
   * A remote browser is released, and so is any that an earlier release left in doubt.
   */
  stop(options?: StopOptions): Promise<T.Stopped>;
  stop(...args: unknown[]): Promise<T.Stopped> {
    return this.invoke("stop", [], 0, args);
  }

  /** Close the session's browser, as `stop` does. */
  sessionDaemonStop(options?: CallOptions): Promise<T.DaemonState>;
  sessionDaemonStop(...args: unknown[]): Promise<T.DaemonState> {
    return this.invoke("session daemon-stop", [], 0, args);
  }
}
