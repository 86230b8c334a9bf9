// The tools that play the jobs. Each attaches to the browser on `port`, and has:
//   act(verb, target, value)  the text of one action, with whatever shows its effect
//   interpret(text)           `{ shown, flagged, unchanged }` for the scorer
//   snapshot(), ref           the whole page, and the pattern of a ref in it
//   settle()                  what follows `still working`, if the tool ever says that

export const TOOLS = {
  tabhand: async (setting) => (await import("./tabhand.mjs")).start(setting),
  "agent-browser": async (setting) => (await import("./agent-browser.mjs")).start(setting),
  "playwright-mcp": async (setting) => (await import("./playwright-mcp.mjs")).start(setting),
};
