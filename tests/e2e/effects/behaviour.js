// What a page can observe of its timers, requests and messages. It must be the same with the hooks.

globalThis.observe = async () => {
  const log = [];
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  const attempt = (call) => {
    try {
      log.push(typeof call());
    } catch (error) {
      log.push(`${error.name}: ${error.message}`);
    }
  };
  globalThis.log = log;
  addEventListener("error", ({ error, lineno }) => log.push(`error ${error?.message} ${lineno}`));
  addEventListener("unhandledrejection", ({ reason }) => log.push(`unhandled ${reason.name}`));

  const first = setTimeout(() => {});
  log.push(setTimeout(() => {}) - first, setTimeout("log.push('string')") - first);
  setTimeout(
    function (...args) {
      log.push([this === window, args]);
    },
    0,
    "a",
    2,
  );
  setTimeout(() => log.push("coerced"), { valueOf: () => log.push("valueOf") && 1 });
  setTimeout(() => {
    throw new Error("thrown");
  });
  clearInterval(setTimeout(() => log.push("cleared")));
  clearTimeout(String(setInterval(() => log.push("cleared"))));
  cancelAnimationFrame(requestAnimationFrame(() => log.push("cleared")));
  setTimeout(() => {
    Promise.resolve()
      .then(() => log.push("microtask 1"))
      .then(() => log.push("microtask 3"));
    queueMicrotask(() => log.push("microtask 2"));
  });
  setTimeout(() => log.push("next task"));
  await sleep(100);

  attempt(() => setTimeout());
  attempt(() => setTimeout.call({}, () => {}));
  attempt(() => new setTimeout(() => {}));
  attempt(() => requestAnimationFrame("text"));
  attempt(() => WebSocket.prototype.send.call({}, ""));
  attempt(() => new XMLHttpRequest().send());
  attempt(() => new MessageChannel().port1.postMessage(() => {}));
  log.push(await new Promise((done) => requestAnimationFrame((time) => done(typeof time))));
  log.push(await scheduler.postTask(() => "posted"));
  log.push(await (await fetch("/a")).text());
  log.push(await fetch("http://[").catch((error) => error.name));
  const unhandled = new Promise((done) => addEventListener("unhandledrejection", done));
  fetch("/a", { signal: AbortSignal.abort() });
  await unhandled;
  const { port1, port2 } = new MessageChannel();
  port2.postMessage("kept until started");
  await sleep(20);
  log.push(await new Promise((done) => (port1.onmessage = ({ data }) => done(data))));

  for (const name of ["setTimeout", "clearInterval", "requestAnimationFrame", "fetch"]) {
    const { value, ...flags } = Object.getOwnPropertyDescriptor(window, name);
    log.push([value.name, value.length, /\[native code\]/.test(value), flags]);
  }
  log.push(Object.getOwnPropertyNames(window).length);
  return log;
};
