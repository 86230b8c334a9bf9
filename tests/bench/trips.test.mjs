// The count of round trips: its rules, and the relay between a client and a stand-in browser.

import assert from "node:assert/strict";
import { on, once } from "node:events";
import { test } from "node:test";
import { WebSocket, WebSocketServer } from "ws";
import { TripCounter } from "./dist/link/counter.js";
import { DELAY, Relay } from "./dist/link/relay.js";

/** A counter whose messages arrive at once, on a clock that the test moves. */
function link() {
  const clock = { now: 0 };
  const counter = new TripCounter(100, () => clock.now);
  const send = (id, sessionId) => counter.fromClient({ id, sessionId, method: `m${id}` })();
  const hear = (message) => counter.fromBrowser(message)();
  const call = (id, sessionId) => {
    send(id, sessionId);
    hear({ id, sessionId });
  };
  const announce = (sessionId) =>
    hear({ method: "Target.attachedToTarget", sessionId: "page", params: { sessionId } });
  return { clock, send, hear, call, announce, trips: () => counter.trips() };
}

test("calls sent together are one round, and a call after a reply is the next", () => {
  const { send, hear, call, trips } = link();
  send(1);
  send(2);
  hear({ id: 1 });
  call(3);
  hear({ id: 2 });
  assert.deepEqual(trips(), [["m1", "m2"], ["m3"]]);
});

test("waiting for an event is a round trip, and a call that isn't waited for is none", () => {
  const { send, hear, trips } = link();
  send(1);
  hear({ method: "Runtime.bindingCalled" });
  send(2);
  assert.deepEqual(trips(), [["m1"]]);
});

test("what comes of calls from before the count adds nothing", () => {
  const { hear, call, trips } = link();
  hear({ id: 7 });
  hear({ method: "Page.loadEventFired" });
  call(8);
  assert.equal(trips().length, 1);
});

test("frames that start one by one are greeted in one round", () => {
  const { clock, call, announce, trips } = link();
  call(1, "page");
  for (const frame of [2, 3, 4]) {
    clock.now += 500;
    announce(`frame ${frame}`);
    call(frame, `frame ${frame}`);
  }
  assert.deepEqual(trips(), [["m1"], ["m2", "m3", "m4"]]);
});

test("frames that the client greets one after another are a round each", () => {
  const { clock, call, announce, trips } = link();
  call(1, "page");
  for (const frame of [2, 3, 4]) announce(`frame ${frame}`);
  for (const frame of [2, 3, 4]) {
    call(frame, `frame ${frame}`);
    clock.now += 100;
  }
  assert.equal(trips().length, 4);
});

test("the relay delays both ways, keeps the order, and counts", async (t) => {
  const browser = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  browser.on("connection", (socket) => socket.on("message", (data) => socket.send(String(data))));
  await once(browser, "listening");
  const relay = await Relay.start(`ws://127.0.0.1:${browser.address().port}`);
  t.after(() => {
    relay.close();
    browser.close();
  });
  const client = new WebSocket(relay.url);
  const replies = on(client, "message");
  await once(client, "open");
  const together = async (...ids) => {
    for (const id of ids) client.send(JSON.stringify({ id, method: `m${id}` }));
    for (const id of ids) assert.equal(JSON.parse((await replies.next()).value[0]).id, id);
  };
  const began = performance.now();
  const [, trips] = await relay.count(() => together(1, 2, 3).then(() => together(4)));
  assert.deepEqual(trips, [["m1", "m2", "m3"], ["m4"]]);
  assert.ok(performance.now() - began > 3.5 * DELAY);
});
