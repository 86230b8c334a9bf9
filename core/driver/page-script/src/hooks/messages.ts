// Follows messages to sockets, workers and ports, and the replies that come back.

import type { Exchange, Peer } from "../generated/messages.ts";
import {
  actions,
  type Cause,
  causeOfEvents,
  currentCause,
  isAwaited,
  lastSpeaker,
} from "./cause.ts";
import { noteUse } from "./loops.ts";
import { hook, now, on } from "./patch.ts";
import { expectTask } from "./timers.ts";

/** The latest messages that an action sent to one peer, and what has come from it since. */
interface Conversation {
  peer: Peer;
  cause: Cause;
  sentAt: number;
  heardAt: number | null;
  longestGap: number;
}

const MOST_KEPT = 100;

const conversations = new Map<EventTarget, Conversation>();
/**
 * For each peer, how many more messages it has been sent than it has answered. It is null once an
 * action has ended with some unanswered, which shows that the peer doesn't answer each.
 */
const debts = new WeakMap<EventTarget, number | null>();
/** The other end of each port of a channel, while both are in this document. */
const otherEnds = new WeakMap<MessagePort, MessagePort>();
/** For each such port, what to run as each of its messages arrives. */
const arrivals = new WeakMap<MessagePort, (() => void)[]>();

function noteSent(target: EventTarget, peer: Peer) {
  const cause = currentCause();
  if (!isAwaited(cause)) return;
  noteUse(cause.loops);
  const [debt, earlier] = [debts.get(target), conversations.get(target)?.cause.action];
  const isExcused = debt === null || (debt && (earlier ?? 0) < actions.awaited);
  debts.set(target, isExcused ? null : (debt ?? 0) + 1);
  lastSpeaker.set(target, cause.action);
  if (conversations.size > MOST_KEPT) conversations.clear();
  conversations.set(target, { peer, cause, sentAt: now(), heardAt: null, longestGap: 0 });
  if (debt !== undefined) return;
  on(target, "message", () => {
    const owed = debts.get(target);
    if (owed) debts.set(target, owed - 1);
    const conversation = conversations.get(target);
    if (!conversation) return;
    const gap = now() - (conversation.heardAt ?? conversation.sentAt);
    conversation.longestGap = Math.max(conversation.longestGap, gap);
    conversation.heardAt = now();
  });
  on(target, "close", () => conversations.delete(target));
}

/** A port that has been handed to a worker or a frame answers as one of those does. */
function noteTransfers(args: unknown[]) {
  for (const list of args.slice(1)) {
    const moved = Array.isArray(list) ? list : [];
    for (const port of moved) {
      const kept = otherEnds.get(port);
      if (kept) otherEnds.delete(kept);
    }
  }
}

/** Frameworks post to their own port to run work in a new task. */
function notePosted(port: MessagePort) {
  const receiver = otherEnds.get(port);
  // With no handler of its own, the other end is on its way to another window, or is listened to in
  // a way that can't be seen.
  if (!receiver?.onmessage) return noteSent(port, "worker");
  const cause = currentCause();
  const end = expectTask(cause);
  arrivals.get(receiver)?.push(() => {
    end();
    causeOfEvents.set(receiver, cause);
  });
}

export function hookMessages() {
  const peers: [object | undefined, string, Peer][] = [
    [WebSocket.prototype, "send", "socket"],
    [Worker.prototype, "postMessage", "worker"],
    [Reflect.get(window, "ServiceWorker")?.prototype, "postMessage", "worker"],
  ];
  for (const [prototype, name, peer] of peers) {
    hook(prototype, name, (target, args, original) => {
      const result = original(args);
      noteTransfers(args);
      noteSent(target as EventTarget, peer);
      return result;
    });
  }
  hook(MessagePort.prototype, "postMessage", (port, args, original) => {
    const result = original(args);
    noteTransfers(args);
    notePosted(port);
    return result;
  });
  const firstPorts = new WeakMap<MessageChannel, MessagePort>();
  for (const name of ["port1", "port2"]) {
    hook(MessageChannel.prototype, name, (channel, args, original) => {
      const port = original(args) as MessagePort;
      if (arrivals.has(port)) return port;
      arrivals.set(port, []);
      on(port, "message", () => {
        // It has arrived in this document, so no reply is to be expected.
        conversations.delete(otherEnds.get(port) ?? window);
        lastSpeaker.set(port, lastSpeaker.get(otherEnds.get(port) ?? port) ?? actions.latest);
        causeOfEvents.delete(port);
        arrivals.get(port)?.shift()?.();
      });
      const first = firstPorts.get(channel);
      if (first) otherEnds.set(first, port).set(port, first);
      else firstPorts.set(channel, port);
      return port;
    });
  }
}

export function outstandingExchanges(): Exchange[] {
  return [...conversations]
    .filter(([, { cause }]) => isAwaited(cause))
    .map(([target, { peer, sentAt, heardAt, longestGap }]) => ({
      peer,
      owesReply: target instanceof Worker && Boolean(debts.get(target)),
      sinceSent: now() - sentAt,
      sinceHeard: heardAt === null ? undefined : now() - heardAt,
      longestGap,
    }));
}
