// What an adapter gives the suite. Each call resolves to the text that its caller would read.

export interface Point {
  x: number;
  y: number;
}

/** One element, in every way that some tool names it. The point is its middle. */
export interface Target extends Point {
  css: string;
  name: string;
}

/** A call that the adapter leaves out is unsupported. */
export interface Calls {
  open(url: string): Promise<string>;
  reload(): Promise<string>;
  back(): Promise<string>;
  forward(): Promise<string>;
  newTab(url: string): Promise<string>;
  /** Tabs count from 0, in the order in which they were opened. */
  switchTab(index: number): Promise<string>;
  url(): Promise<string>;
  title(): Promise<string>;
  text(target: Target): Promise<string>;
  evaluate(expression: string): Promise<string>;
  screenshot(path: string): Promise<string>;
  viewport(width: number, height: number): Promise<string>;
  waitFor(target: Target): Promise<string>;
  click(target: Target): Promise<string>;
  /** A click whose effect comes later, with whatever wait the tool needs for `awaited`. */
  clickAndWait(target: Target, awaited: Target): Promise<string>;
  clickAt(point: Point): Promise<string>;
  hover(target: Target): Promise<string>;
  hoverAt(point: Point): Promise<string>;
  scroll(target: Target, down: number): Promise<string>;
  type(target: Target, text: string): Promise<string>;
  fill(target: Target, text: string): Promise<string>;
  press(key: string): Promise<string>;
  drag(from: Target, to: Target): Promise<string>;
  select(target: Target, option: string): Promise<string>;
  /** The whole page, with no budget. */
  snapshot(): Promise<string>;
  /** What changed since the last read. */
  diff(): Promise<string>;
}

export interface Tool extends Partial<Calls> {
  /**
   * Runs an action and adds the cheapest read that shows its effect. A tool whose actions already
   * tell their effects has none.
   */
  seeing?(action: () => Promise<string>): Promise<string>;
  close(): Promise<unknown>;
}

/** Where a tool runs. */
export interface Setting {
  /** A script that starts Chromium, confined to loopback. */
  chrome: string;
  /** A folder of the tool's own, which is also its home and working directory. */
  folder: string;
  /** tabhand's executable. */
  tabhand: string;
  /** The address of a running browser, for a tool that is to attach and start none. */
  cdp?: string;
}

/** `seeing` for a tool that has to read the page again. */
export function thenRead(read: () => Promise<string>): NonNullable<Tool["seeing"]> {
  return async (action) => `${await action()}\n${await read()}`.trim();
}

/** For a library call that gives its caller nothing to read. */
export async function silent(call: Promise<unknown>): Promise<string> {
  await call;
  return "";
}
