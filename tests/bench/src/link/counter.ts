// Counts the round trips that a protocol client makes one after another.
//
// A call is in the round after the highest one that the client had heard from when it sent the
// call. A reply is in its call's round. An event is in the highest round that had reached the
// browser, since any of those calls may have caused it.

export interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
}

export class TripCounter {
  /** The methods called in each round. */
  readonly #methods: string[][] = [];
  readonly #unanswered = new Map<string, number>();
  #atBrowser = 0;
  #atClient = 0;

  /** Notes a call as it leaves the client. Gives what to call when it reaches the browser. */
  fromClient(call: Message): () => void {
    const round = this.#atClient + 1;
    this.#unanswered.set(keyOf(call), round);
    this.#methods[round - 1] ??= [];
    this.#methods[round - 1].push(call.method ?? "");
    return () => {
      this.#atBrowser = Math.max(this.#atBrowser, round);
    };
  }

  /** Notes a reply or an event as it leaves the browser. Gives what to call when it arrives. */
  fromBrowser(message: Message): () => void {
    // A reply to a call from before the count began is in no round.
    const round =
      message.id === undefined ? this.#atBrowser : (this.#unanswered.get(keyOf(message)) ?? 0);
    return () => {
      this.#atClient = Math.max(this.#atClient, round);
    };
  }

  /** The methods of each round that the client has heard from. It hasn't waited for a later one. */
  trips(): string[][] {
    return this.#methods.slice(0, this.#atClient).map((methods) => [...methods]);
  }
}

function keyOf({ sessionId, id }: Message): string {
  return `${sessionId} ${id}`;
}
