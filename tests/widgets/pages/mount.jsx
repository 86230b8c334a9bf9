// Starts a React page, and shows its state to the test.

import { useEffect } from "react";
import { createRoot } from "react-dom/client";

export function mount(app) {
  createRoot(document.querySelector("main")).render(app);
}

export function useShown(state) {
  useEffect(() => {
    window.state = state;
  });
}
