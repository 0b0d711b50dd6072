format: 1
id: harbour
title: Harbour dues <b>& reliefs</b>
authority: Invented for testing. It has each type of fact, and each construct that the web page must know.
subject: the vessel
effective_date: arrives
filings: {filer: owner}
periods: {this_year: [this year], last_year: [last year]}
facts:
  owner: {type: text, label: Owner's name}
  insured: {type: boolean, statement: The vessel is insured.}
  seaworthy: {type: boolean, judged: true}
  zone: {type: choice, values: {inner: [inner basin], "Off": [offshore], "zone 2.5": [the roads], é: [the roads.]}}
  mass: {type: number, unit: kg, plausible: {min: 0}, question: "What does it weigh, with </script> on board?"}
  pay: {type: number, unit: USD a week, equivalents: [52 USD a year = 1 USD a week]}
  fees: {type: number, unit: GBP, periods: [this_year, last_year]}
  crew: {type: number, worked_out: officers + hands, plausible: {max: 12}}
  officers: {type: number}
  hands: {type: number}
  arrives: {type: date, worked_out: leaves - stay}
  leaves: {type: date, worked_out: arrives + stay}
  stay: {type: number, unit: months, worked_out: "months_between(arrives, leaves)"}
  licence: {type: text, pattern: 'HL-\d+'}
  cargoes: {type: set, values: {fish: [], timber: [], ore: [metal ores]}}
  coatings: {type: set, pattern: 'CT-\d+'}
  capacity: {type: number, unit: L, worked_out: tank_total}
  tanks:
    type: records
    fields:
      lining: {type: text, pattern: 'CT-\d+'}
      volume: {type: number, unit: L}
      sealed: {type: boolean}
      tested: {type: date}
lists:
  banned: {title: Banned, members: [CT-1, CT-2]}
derived:
  allowance:
    table:
      - {when: {fact: zone, is: inner}, value: 2 kg}
      - {when: {fact: cargoes, includes_any: [ore]}, value: "lesser_of(crew * 1 kg, 4 kg)"}
      - otherwise: "greater_of(hands * 1 kg, 3 kg)"
  growth: {formula: (fees.this_year - fees.last_year) / fees.last_year, unit: "%"}
  open_tanks: {count: tanks, where: {fact: sealed, is: false}}
  all_fees: {sum: fees.this_year, over: filings}
  tank_total: {sum: volume, over: tanks}
exemptions:
  - id: LIGHT
    burden: 1
    scope: [{id: covered, from: 2027-01-31}]
    conditions:
      - {id: a, fact: mass, at_most: allowance}
      - {id: b, if: {fact: insured, is: true}, then: {fact: crew, at_least: 2}, else: {fact: pay, more_than: 1}}
      - {id: c, fact: coatings, includes_none: banned}
      - {id: d, fact: cargoes, includes_none: [timber]}
  - id: BRIEF
    burden: 2
    conditions:
      - {id: a, any: [{fact: stay, less_than: 1.5}, {fact: leaves, at_most: arrives + 30 days}]}
      - {id: b, at_least: 2, of: [{fact: growth, at_most: 50 %}, {fact: cargoes, only: [fish]}, {fact: licence, present: true}]}
      - {id: c, not: {fact: cargoes, includes_all: [fish, timber]}}
  - id: THRIFTY
    burden: 2
    obligations: [{text: Pay, due: end_of_year(leaves) + 1 month}]
    conditions:
      - {id: a, fact: all_fees, at_most: 3}
      - {id: b, fact: leaves, less_than: arrives + 2 months}
      - {id: c, fact: officers, at_most: 2}
  - id: TANKER
    burden: 3
    conditions:
      - {id: a, fact: tanks, every: {any: [{fact: volume, at_most: 3}, {fact: insured, is: true}]}}
      - {id: b, fact: tanks, none: {fact: lining, listed_in: banned}}
      - {id: c, any: [{fact: open_tanks, is: 1}, {fact: capacity, less_than: 5}, {fact: tanks, some: {fact: tested, at_least: arrives}}]}
      - {id: d, fact: seaworthy, is: true}
