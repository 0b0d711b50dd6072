// logic/evaluate.py, causes.py and workings.py again, as far as they say which facts can still matter.
// Facts are a Map from a name to its alternatives: intervals, folded words, or lists with `known` and `partial`.

const MET = 1, OPEN = 0, NOT_MET = -1;
const MOST_ALTERNATIVES = 64, MOST_BITS = 10000;
const not = (outcome) => 0 - outcome;
const unique = (items) => [...new Set(items)];
const given = (fact, facts) => facts.get(fact.name) ?? [];
const within = (facts, row) => new Map([...facts, ...row]);
const agreed = (outcomes) => (outcomes.length && outcomes.every((each) => each === outcomes[0]) ? outcomes[0] : OPEN);

function linked(rules) {
  const nodes = [];
  for (const written of rules.nodes) {
    const node = { ...written, parts: written.parts.map((at) => nodes[at]), keys: new Set(written.keys) };
    const all = node.kind === "Fact" ? [node] : unique(node.parts.flatMap((each) => each.facts));
    node.facts = all.filter((fact) => !all.some((each) => each.fields.includes(fact.name)));
    node.isAcross = node.kind === "Across" || node.parts.some((each) => each.isAcross);
    nodes.push(node);
  }
  const workedOut = rules.workedOut.map(([fact, terms]) => [nodes[fact], terms.map((at) => nodes[at])]);
  return { ...rules, nodes, workedOut, exemptions: rules.exemptions.map((own) => own.map((at) => nodes[at])) };
}

function truth(test, facts) {
  const [first, second] = test.parts;
  switch (test.kind) {
    case "Among": case "Includes": case "Each":
      return agreed(given(first, facts).map((value) => passes(test, value, facts)));
    case "Compare":
      return agreed(pairs(first, second, facts).map(([one, other]) => compare(one, test.how, other)));
    case "Needs": return needs(test.count, test.parts.map((each) => truth(each, facts)));
    case "Not": return not(truth(first, facts));
    case "IfThen": return agreed(branches(test, facts).map((each) => (each ? truth(each, facts) : MET)));
    case "Worded": return truth(first, facts);
    case "Condition": return caseByCase(first, facts);
    case "Scoped": return truth(first, facts) === MET ? truth(second, facts) : OPEN;
  }
}

function amounts(formula, facts) {
  const [first, second] = formula.parts;
  switch (formula.kind) {
    case "Constant": return [interval(fraction(formula.value))];
    case "Fact": return facts.get(formula.name) ?? [ANYTHING];
    case "Term": return amounts(first, facts);
    // The page cannot know what the filer's other filings add.
    case "Across": return few(amounts(first, facts).map((each) => add(summand(formula, each), summand(formula, ANYTHING))));
    case "Arithmetic": return few(pairs(first, second, facts).map((pair) => OPERATORS[formula.how](...pair)));
    case "Table": return few(liveRows(formula, facts).flatMap(([, value]) => amounts(value, facts)));
    case "Total": return facts.has(first.name) ? [total(formula, given(first, facts)[0], facts)] : [ANYTHING];
  }
}

function pairs(left, right, facts) {
  const others = amounts(right, facts);
  return amounts(left, facts).flatMap((one) => others.map((other) => [one, other]));
}

function few(intervals) {
  const key = (one) => endsOf(one).map(([end, open]) => `${end.n ?? end}/${end.d} ${open}`).join();
  const distinct = [...new Map(intervals.map((each) => [key(each), each])).values()];
  return distinct.length <= MOST_ALTERNATIVES ? distinct : [hull(...distinct)];
}

function branches({ parts: [condition, then, otherwise] }, facts) {
  const outcome = truth(condition, facts);
  return outcome === MET ? [then] : outcome === NOT_MET ? [otherwise] : [then, otherwise];
}

// The rows that could apply or, with `every`, all down to the one that does.
function liveRows({ parts }, facts, every = false) {
  const rows = [];
  for (let at = 0; at + 1 < parts.length; at += 2) {
    const applies = truth(parts[at], facts);
    if (every || applies !== NOT_MET) rows.push([parts[at], applies === NOT_MET ? null : parts[at + 1]]);
    if (applies === MET) return rows;
  }
  return [...rows, [null, parts.at(-1)]];
}

function caseByCase(test, facts) {
  const outcome = truth(test, facts);
  const split = outcome === OPEN && test.facts.find((each) => given(each, facts).length > 1);
  if (!split) return outcome;
  return agreed(given(split, facts).map((value) => caseByCase(test, within(facts, [[split.name, [value]]]))));
}

function passes({ kind, keys, wanted, how, parts, isWithheld }, value, facts) {
  if (isWithheld) return OPEN;
  if (kind === "Among") return keys.has(value) === wanted ? MET : NOT_MET;
  const { known, partial } = value;
  if (kind === "Each") {
    const outcomes = [...known.map((row) => caseByCase(parts[1], within(facts, row))), ...(partial ? [OPEN] : [])];
    const found = needs(how === "every" ? outcomes.length : 1, outcomes);
    return how === "none" ? not(found) : found;
  }
  if (how === "only") return known.some((each) => !keys.has(each)) ? NOT_MET : partial ? OPEN : MET;
  const isShown = how === "all" ? [...keys].every((each) => known.includes(each)) : known.some((each) => keys.has(each));
  const found = isShown ? MET : partial ? OPEN : NOT_MET;
  return wanted ? found : not(found);
}

function compare(one, how, other) {
  if (how === "is") return !meets(one, other) ? NOT_MET : isPoint(one) && isPoint(other) ? MET : OPEN;
  const [low, high] = ["at_most", "less_than"].includes(how) ? [one, other] : [other, one];
  const orEqual = how.startsWith("at_");
  return below(low, high, orEqual) ? MET : below(high, low, !orEqual) ? NOT_MET : OPEN;
}

const summand = (sum, amount) => (sum.mayBeNegative ? amount : zeroOrMore(amount));

function total(sum, rows, facts) {
  const [, each, where] = sum.parts;
  let result = rows.partial ? summand(sum, ANYTHING) : ZERO;
  for (const seen of rows.known.map((row) => within(facts, row))) {
    const counts = where ? caseByCase(where, seen) : MET;
    if (counts === NOT_MET) continue;
    const amount = summand(sum, hull(...amounts(each, seen)));
    result = add(result, counts === MET ? amount : hull(amount, ZERO));
  }
  return result;
}

function needs(count, outcomes) {
  if (outcomes.filter((each) => each === MET).length >= count) return MET;
  return outcomes.filter((each) => each !== NOT_MET).length < count ? NOT_MET : OPEN;
}

// What to ask for, to settle an open test.
function openFacts(test, facts) {
  const [first] = test.parts;
  const among = (tests) => tests.filter((each) => each && truth(each, facts) === OPEN).flatMap((each) => openFacts(each, facts));
  switch (test.kind) {
    case "Among": case "Includes": return [first];
    case "Each": return unsettledAround(test, facts);
    case "Compare": {
      const found = test.parts.flatMap((each) => unsettled(each, facts));
      return found.length || test.isAcross ? found : test.facts;
    }
    case "IfThen": return among([first, ...branches(test, facts)]);
    default: return among(test.parts);
  }
}

function unsettled(formula, facts) {
  const [first, ...others] = amounts(formula, facts);
  if (isPoint(first) && !others.length) return [];
  const about = (when) => (when && truth(when, facts) === OPEN ? openFacts(when, facts) : []);
  switch (formula.kind) {
    case "Fact": return [formula];
    case "Table": return liveRows(formula, facts).flatMap(([when, value]) => [...about(when), ...unsettled(value, facts)]);
    case "Total": return unsettledAround(formula, facts);
    default: return formula.parts.flatMap((each) => unsettled(each, facts));
  }
}

function unsettledAround(node, facts) {
  const [records] = node.parts, [rows] = given(records, facts), test = node.parts[node.kind === "Each" ? 1 : 2];
  const isSettled = (fact) =>
    ["number", "date"].includes(fact.type) ? !unsettled(fact, facts).length : facts.has(fact.name) && !given(fact, facts)[0].partial;
  if (!rows || rows.partial) return node.facts.filter((fact) => fact === records || !isSettled(fact));
  return rows.known.flatMap((row) => {
    const seen = within(facts, row), outcome = test && truth(test, seen);
    const found = outcome === OPEN ? openFacts(test, seen) : [];
    if (node.kind === "Total" && outcome !== NOT_MET) found.push(...unsettled(node.parts[1], seen));
    return found.map((fact) => (records.fields.includes(fact.name) ? records : fact));
  });
}

function isPlausible(fact, values) {
  const [low, high] = fact.plausible ?? [];
  return values.every((each) => meets(closedWhereItEnds(low ? fraction(low) : -Infinity, high ? fraction(high) : Infinity), each));
}

function needed(node, facts) {
  if (node.kind === "Fact" || node.kind === "Total") return node.facts;
  if (node.kind !== "Table") return node.parts.flatMap((each) => needed(each, facts));
  return liveRows(node, facts, true).flatMap(([when, value]) => [...(when?.facts ?? []), ...(value ? needed(value, facts) : [])]);
}

function isTold(fact, amount) {
  const ends = [amount.low, amount.high].filter((each) => !isEndless(each));
  const isShort = ({ n, d }) => [magnitude(n), d].every((each) => each.toString(2).length <= MOST_BITS);
  const isADay = (end) => floor(end) > 1 && floor(end) < LAST_DAY;
  return ends.length && ends.every(isShort) && (fact.type !== "date" || ends.every(isADay));
}

function completed(rules, answered) {
  const facts = new Map(answered);
  for (let before = -1; before < facts.size; ) {
    before = facts.size;
    for (const [fact, terms] of rules.workedOut.filter(([each]) => !facts.has(each.name))) {
      const found = terms
        .filter((term) => needed(term, facts).every((each) => facts.has(each.name)))
        .map((term) => amounts(term, facts))
        .find((values) => values.every((each) => isTold(fact, each)));
      if (found && isPlausible(fact, found)) facts.set(fact.name, found);
    }
  }
  return facts;
}

// The names of the facts that could still change the claim or its dates, and of those that they follow from.
function stillMatter(rules, answered) {
  const facts = completed(rules, answered), [effective, dating] = rules.effective, names = new Set(rules.always);
  if (facts.has(dating)) facts.set(effective, facts.get(dating));
  for (const [requires, ...dates] of rules.exemptions) {
    const outcome = truth(requires, facts);
    if (outcome === NOT_MET || (requires.kind === "Scoped" && truth(requires.parts[0], facts) === NOT_MET)) continue;
    const open = [...(outcome === OPEN ? openFacts(requires, facts) : []), ...dates.flatMap((each) => unsettled(each, facts))];
    for (const { name } of open) names.add(name === effective ? dating : name);
    if (outcome === MET) break;
  }
  for (const name of names) {
    const [, terms = []] = rules.workedOut.find(([fact]) => fact.name === name && !answered.has(name)) ?? [];
    for (const part of terms.flatMap((each) => each.facts)) names.add(part.name);
  }
  return names;
}
