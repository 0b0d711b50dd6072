format: 1
id: language
authority: One exemption for each construct of the schedule language.
effective_date: applied
periods: {this_year: [this year], last_year: [last year]}
facts:
  mass: {type: number, unit: kg, equivalents: [1 oz = 30 g]}
  pay: {type: number, unit: USD a week, equivalents: [52 USD a year = 1 USD a week]}
  fees: {type: number, unit: GBP, periods: [this_year, last_year]}
  crew: {type: number}
  zone: {type: choice, values: [inner, outer, open_sea]}
  applied: {type: date}
  launched: {type: date}
  seaworthy: {type: boolean, judged: true}
  coatings: {type: set, pattern: 'CT-\d+'}
  tanks:
    type: records
    fields:
      lining: {type: text, pattern: 'CT-\d+'}
      volume: {type: number, unit: L}
lists:
  banned: {file: banned.csv, id_column: Code, name_column: Name}
derived:
  allowance:
    table:
      - {when: {fact: zone, is: inner}, value: 10 kg}
      - {when: {fact: zone, is: outer}, value: 20 kg}
      - otherwise: 1 tonne
  dated_allowance:
    table:
      - {when: {from: 2027-01-01}, value: 10 kg}
      - otherwise: 20 kg
  growth: {formula: (fees.this_year - fees.last_year) / fees.last_year, unit: "%"}
  large_tanks: {count: tanks, where: {fact: volume, more_than: 100}}
  capacity: {sum: volume, over: tanks}
definitions:
  light:
    parameters: [limit]
    text: At most $limit
    fact: mass
    at_most: $limit
exemptions:
  - {id: unit, conditions: [{id: c, fact: mass, at_most: 500 lb}]}
  - {id: equivalent, conditions: [{id: c, fact: mass, at_most: 1 oz}]}
  - {id: rate, conditions: [{id: c, fact: pay, at_least: "52,000 USD a year"}]}
  - {id: definition, conditions: [{id: c, meets: light, with: {limit: 5 kg}}]}
  - {id: period, conditions: [{id: c, fact: fees.last_year, less_than: fees.this_year}]}
  - id: if-then
    conditions: [{id: c, if: {fact: mass, more_than: 10}, then: {fact: crew, at_least: 2}}]
  - id: if-then-else
    conditions: [{id: heavy, fact: mass, more_than: 10}, {id: two, fact: crew, at_least: 2}, {id: one, fact: crew, at_least: 1}]
    requires: {if: heavy, then: two, else: one}
  - {id: table, conditions: [{id: c, fact: mass, at_most: allowance}]}
  - {id: arithmetic, conditions: [{id: c, fact: growth, at_most: 10 %}]}
  - {id: lesser, conditions: [{id: c, fact: mass, at_most: "lesser_of(crew * 5 kg, 20 kg)"}]}
  - {id: days, conditions: [{id: c, fact: applied, at_most: launched - 30 days}]}
  - {id: months, conditions: [{id: c, fact: launched, at_most: applied + 1 month}]}
  - {id: every, conditions: [{id: c, fact: tanks, every: {fact: volume, at_most: 100}}]}
  - {id: some, conditions: [{id: c, fact: tanks, some: {fact: volume, more_than: 100}}]}
  - {id: no-record, conditions: [{id: c, fact: tanks, none: {fact: lining, listed_in: banned}}]}
  - {id: count, conditions: [{id: c, fact: large_tanks, at_most: 1}]}
  - {id: sum, conditions: [{id: c, fact: capacity, at_most: 0.3}]}
  - {id: outside-list, conditions: [{id: c, fact: coatings, includes_none: banned}]}
  - {id: dated-table, conditions: [{id: c, fact: mass, at_most: dated_allowance}]}
  - {id: in-force, from: 2027-01-01, until: 2027-12-31, conditions: [{id: c, fact: crew, at_least: 1}]}
  - {id: judged, conditions: [{id: c, source: s. 4, fact: seaworthy, is: true}]}
