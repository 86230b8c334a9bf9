// The script's own timers. All worlds take timer ids from one count, so an id that is missing
// between two of ours is a timer of the page's.

let [ownTimers, lastId] = [0, 0];

export function setOwnTimeout(callback: () => void, delay = 0) {
  ownTimers++;
  lastId = setTimeout(callback, delay);
  return lastId;
}

/** How many timers the page has set in this document. */
export function pageTimers() {
  clearTimeout(setOwnTimeout(() => {}));
  return lastId - ownTimers;
}
