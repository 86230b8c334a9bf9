// Prints what a tool sent in each round trip.

import type { Sample } from "../scene.js";

export function printTrips(title: string, { trips = [], ms }: Sample): void {
  console.error(`${title}: ${trips.length} round trips, ${Math.round(ms)} ms`);
  for (const [index, methods] of trips.entries()) {
    const counted = [...new Set(methods)].map((method) => {
      const times = methods.filter((it) => it === method).length;
      return times > 1 ? `${method} ×${times}` : method;
    });
    console.error(`${String(index + 1).padStart(5)}  ${counted.join(", ")}`);
  }
}
