// A fixed clock. This entry point runs in the page's own world, and in workers.
//
// Only what tells the date stands still. Timers, animations and `performance.now` run on, so that a
// page still works.

/** Asking the replaced `Date` for this key gives the function that sets its time. */
const SET_TIME = Symbol.for("tabhand.time");

/** @param time In milliseconds since 1970, or null for the real time. */
export function main(time: number | null) {
  const setTime: ((time: number | null) => void) | undefined = Reflect.get(Date, SET_TIME);
  if (setTime) setTime(time);
  else if (time !== null) install(time);
}

function install(first: number) {
  let time: number | null = first;
  const NativeDate = Date;
  const nativeNow = Date.now;
  const now = () => time ?? nativeNow();
  const setTime = (to: number | null) => {
    time = to;
  };
  const FixedDate = new Proxy(NativeDate, {
    apply: () => String(new NativeDate(now())),
    construct: (target, args, kind) =>
      Reflect.construct(target, args.length ? args : [now()], kind),
    get: (target, key, self) => (key === SET_TIME ? setTime : Reflect.get(target, key, self)),
  });
  NativeDate.now = new Proxy(nativeNow, { apply: now });
  Object.defineProperty(NativeDate.prototype, "constructor", { value: FixedDate });
  globalThis.Date = FixedDate;

  const dated = <F extends (date?: number) => unknown>(format: F) =>
    new Proxy(format, { apply: (it, self, [date = now()]) => Reflect.apply(it, self, [date]) });
  const { prototype } = Intl.DateTimeFormat;
  const format = Object.getOwnPropertyDescriptor(prototype, "format")?.get;
  prototype.formatToParts = dated(prototype.formatToParts);
  Object.defineProperty(prototype, "format", {
    get() {
      return dated(format?.call(this));
    },
  });

  const temporal = Reflect.get(globalThis, "Temporal");
  if (!temporal) return;
  const instant = () => temporal.Instant.fromEpochMilliseconds(now());
  const zoned = (zone = temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  Object.assign(temporal.Now, {
    instant,
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone?: string) => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone?: string) => zoned(zone).toPlainDate(),
    plainTimeISO: (zone?: string) => zoned(zone).toPlainTime(),
  });
}
