// logic/intervals.py again. An end is a fraction of two BigInts, or an infinity. A date is its day number.
"use strict";

const magnitude = (n) => (n < 0n ? -n : n);
function ratio(n, d = 1n) {
  let [a, b] = [magnitude(n), magnitude(d)];
  while (b) [a, b] = [b, a % b];
  return d < 0n ? { n: -n / a, d: -d / a } : { n: n / a, d: d / a };
}
const fraction = (written) => ratio(...written.split("/").map(BigInt));
const whole = (number) => ratio(BigInt(number));
const isEndless = (end) => typeof end === "number";
const sign = (end) => (isEndless(end) ? Math.sign(end) : Math.sign(Number(end.n)));
const negative = (end) => (isEndless(end) ? -end : { n: -end.n, d: end.d });
const plus = (a, b) => (isEndless(a) ? a : isEndless(b) ? b : ratio(a.n * b.d + b.n * a.d, a.d * b.d));
const order = (a, b) => (a === b ? 0 : sign(plus(a, negative(b))));
const floor = ({ n, d }) => Number(n / d - BigInt(n % d < 0n));
const ceiling = (end) => -floor(negative(end));
const NOUGHT = whole(0);

const interval = (low, high = low, lowOpen = false, highOpen = false) => ({ low, high, lowOpen, highOpen });
const closedWhereItEnds = (low, high) => interval(low, high, isEndless(low), isEndless(high));
const ZERO = interval(NOUGHT);
const ANYTHING = closedWhereItEnds(-Infinity, Infinity);
const zeroOrMore = (one) => (isEndless(one.low) && sign(one.high) > 0 ? { ...one, low: NOUGHT, lowOpen: false } : one);
const isPoint = (one) => !order(one.low, one.high);
const opposite = (one) => interval(negative(one.high), negative(one.low), one.highOpen, one.lowOpen);
const endsOf = (one) => [[one.low, one.lowOpen], [one.high, one.highOpen]];
const meets = (one, other) => !below(one, other, false) && !below(other, one, false);

function below(one, other, orEqual) {
  const which = order(one.high, other.low);
  return which ? which < 0 : orEqual || one.highOpen || other.lowOpen;
}

function spanning(lows, highs) {
  const [[low, lowOpen]] = [...lows].sort((a, b) => order(a[0], b[0]) || a[1] - b[1]);
  const [[high, highOpen]] = [...highs].sort((a, b) => order(b[0], a[0]) || a[1] - b[1]);
  return interval(low, high, lowOpen, highOpen);
}
const hull = (...all) => spanning(all.map((each) => endsOf(each)[0]), all.map((each) => endsOf(each)[1]));
const add = (a, b) => interval(plus(a.low, b.low), plus(a.high, b.high), a.lowOpen || b.lowOpen, a.highOpen || b.highOpen);

function product([a, aOpen], [b, bOpen]) {
  if (!sign(a) || !sign(b)) return [NOUGHT, (sign(a) !== 0 || aOpen) && (sign(b) !== 0 || bOpen)];
  if (isEndless(a) || isEndless(b)) return [sign(a) * sign(b) * Infinity, true];
  return [ratio(a.n * b.n, a.d * b.d), aOpen || bOpen];
}

function multiply(one, other) {
  const corners = endsOf(one).flatMap((mine) => endsOf(other).map((theirs) => product(mine, theirs)));
  return spanning(corners, corners);
}

function divide(one, other) {
  if (below(other, ZERO, false)) return divide(opposite(one), opposite(other));
  if (!below(ZERO, other, false)) return ANYTHING;
  const inverse = (end) => (isEndless(end) ? NOUGHT : end.n ? ratio(end.d, end.n) : Infinity);
  return multiply(one, interval(inverse(other.high), inverse(other.low), other.highOpen, other.lowOpen));
}

function lower(one, other) {
  const least = (order(one.high, other.high) || other.highOpen - one.highOpen) <= 0 ? one : other;
  return { ...hull(one, other), high: least.high, highOpen: least.highOpen };
}

const DAY = 86400000, EPOCH = 719163, LAST_DAY = 3652059;
const inCalendar = (day) => Math.min(Math.max(day, 1), LAST_DAY);
const dateOf = (day) => new Date((inCalendar(day) - EPOCH) * DAY);
const dayOf = (year, month, day) => new Date(0).setUTCFullYear(year, month, day) / DAY + EPOCH;
const monthOf = (day) => dateOf(day).getUTCFullYear() * 12 + dateOf(day).getUTCMonth();

function monthsLater(day, months) {
  const month = monthOf(day) + months;
  if (month < 12 || month >= 120000) return month < 12 ? 1 : LAST_DAY;
  return Math.min(dayOf(0, month, dateOf(day).getUTCDate()), dayOf(0, month + 1, 0));
}

const shifting = (later) => (day, count) => {
  const end = (start, steps, rounded, endless) =>
    isEndless(start) || isEndless(steps) ? endless : whole(later(floor(start), rounded(steps)));
  return closedWhereItEnds(end(day.low, count.low, floor, -Infinity), end(day.high, count.high, ceiling, Infinity));
};

function monthsBetween(start, end) {
  const months = (first, last, endless) => {
    if (isEndless(first) || isEndless(last)) return endless;
    const [one, other] = [first, last].map((each) => inCalendar(floor(each)));
    let count = monthOf(other) - monthOf(one);
    count -= monthsLater(one, count) > other;
    const [before, after] = [monthsLater(one, count), monthsLater(one, count + 1)];
    return plus(whole(count), ratio(BigInt(other - before), BigInt(after - before || 1)));
  };
  return closedWhereItEnds(months(start.high, end.low, -Infinity), months(start.low, end.high, Infinity));
}

const OPERATORS = {
  "+": add,
  "-": (one, other) => add(one, opposite(other)),
  "*": multiply,
  "/": divide,
  min: lower,
  max: (one, other) => opposite(lower(opposite(one), opposite(other))),
  "+days": shifting((start, count) => start + count),
  "+months": shifting(monthsLater),
  months: monthsBetween,
  "end of": shifting((start, length) => dayOf(0, Math.ceil((monthOf(start) + 1) / length) * length, 0)),
};
