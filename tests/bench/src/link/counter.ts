// Counts the round trips that a protocol client makes one after another.
//
// A call is in the round after the highest one that the client had heard from when it sent the
// call. A reply is in its call's round. An event is in the highest round that had reached the
// browser, since any of those calls may have caused it.
//
// Frames get their processes one by one, so by that rule alone greeting each would be a round, and
// the count would measure the processor. Calls that answer a target's announcement at once are
// therefore in the round after the last call to its parent.

export interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: { sessionId?: string };
}

export class TripCounter {
  /** The methods called in each round. */
  readonly #methods: string[][] = [];
  /** The round of each call, by session and id. */
  readonly #calls = new Map<string, number>();
  /** The highest round that has reached the browser, by session. */
  readonly #atBrowser = new Map<string | undefined, number>();
  /** When the client heard of each new session, and that announcement's round. */
  readonly #announced = new Map<string | undefined, { at: number; round: number }>();
  #atClient = 0;

  constructor(
    readonly roundTripMs: number,
    readonly now = () => performance.now(),
  ) {}

  /** Notes a call as it leaves the client. Gives what to call when it reaches the browser. */
  fromClient({ id, sessionId, method = "" }: Message): () => void {
    const announced = this.#announced.get(sessionId);
    const atOnce = announced && this.now() - announced.at < this.roundTripMs;
    const round = (atOnce ? announced.round : this.#atClient) + 1;
    this.#calls.set(`${sessionId} ${id}`, round);
    this.#methods[round - 1] ??= [];
    this.#methods[round - 1].push(method);
    return () => {
      this.#atBrowser.set(sessionId, Math.max(this.#atBrowser.get(sessionId) ?? 0, round));
    };
  }

  /** Notes a reply or an event as it leaves the browser. Gives what to call when it arrives. */
  fromBrowser(message: Message): () => void {
    const round = this.#roundOf(message);
    return () => {
      this.#atClient = Math.max(this.#atClient, round);
      if (announces(message)) {
        this.#announced.set(message.params?.sessionId, { at: this.now(), round });
      }
    };
  }

  /** The methods of each round that the client has heard from. It hasn't waited for a later one. */
  trips(): string[][] {
    return this.#methods.slice(0, this.#atClient).map((methods) => [...methods]);
  }

  /** What comes of calls from before the count began is in round 0. */
  #roundOf(message: Message): number {
    const { id, sessionId } = message;
    if (id !== undefined) return this.#calls.get(`${sessionId} ${id}`) ?? 0;
    if (announces(message)) return this.#atBrowser.get(sessionId) ?? 0;
    return Math.max(0, ...this.#atBrowser.values());
  }
}

function announces({ method }: Message): boolean {
  return method === "Target.attachedToTarget";
}
