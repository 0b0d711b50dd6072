# Each construct has four cases: met, not met, silent, and known only to lie on both sides.
format: 1
cases:
  - {name: unit met, facts: {mass: 226.796185 kg}, expect: {unit: QUALIFIES}}
  - {name: unit not met, facts: {mass: 226.796186 kg}, expect: {unit: FAILS}}
  - {name: unit silent, facts: {}, expect: {unit: INSUFFICIENT_INFORMATION}}
  - {name: unit straddling, facts: {mass: 490 to 510 lb}, expect: {unit: INSUFFICIENT_INFORMATION}}

  - {name: equivalent met, facts: {mass: 30 g}, expect: {equivalent: QUALIFIES}}
  - {name: equivalent not met, facts: {mass: 30.1 g}, expect: {equivalent: FAILS}}
  - {name: equivalent silent, facts: {}, expect: {equivalent: INSUFFICIENT_INFORMATION}}
  - {name: equivalent straddling, facts: {mass: 29 to 31 g}, expect: {equivalent: INSUFFICIENT_INFORMATION}}

  - {name: rate met, facts: {pay: $1000 a week}, expect: {rate: QUALIFIES}}
  - {name: rate not met, facts: {pay: "$51,999 a year"}, expect: {rate: FAILS}}
  - {name: rate silent, facts: {}, expect: {rate: INSUFFICIENT_INFORMATION}}
  - {name: rate straddling, facts: {pay: $900 to $1100 a week}, expect: {rate: INSUFFICIENT_INFORMATION}}

  - {name: definition met, facts: {mass: 5000 g}, expect: {definition: QUALIFIES}}
  - {name: definition not met, facts: {mass: 5.1}, expect: {definition: FAILS}}
  - {name: definition silent, facts: {}, expect: {definition: INSUFFICIENT_INFORMATION}}
  - {name: definition straddling, facts: {mass: {min: 4, max: 6}}, expect: {definition: INSUFFICIENT_INFORMATION}}

  - {name: period met, facts: {fees.this_year: 101, fees.last_year: 100}, expect: {period: QUALIFIES}}
  - {name: period not met, facts: {fees.this_year: 100, fees.last_year: 100}, expect: {period: FAILS}}
  - {name: period silent, facts: {fees.this_year: 101}, expect: {period: INSUFFICIENT_INFORMATION}}
  - {name: period straddling, facts: {fees.this_year: 90 to 110, fees.last_year: 100}, expect: {period: INSUFFICIENT_INFORMATION}}

  - {name: if-then met, facts: {mass: 10}, expect: {if-then: QUALIFIES}}
  - {name: if-then not met, facts: {mass: 11, crew: 1}, expect: {if-then: FAILS}}
  - {name: if-then silent, facts: {crew: 1}, expect: {if-then: INSUFFICIENT_INFORMATION}}
  - {name: if-then straddling, facts: {mass: 9 to 11, crew: 1}, expect: {if-then: INSUFFICIENT_INFORMATION}}

  - {name: if-then-else met, facts: {crew: 2}, expect: {if-then-else: QUALIFIES}}
  - {name: if-then-else not met, facts: {crew: 0}, expect: {if-then-else: FAILS}}
  - {name: if-then-else silent, facts: {crew: 1}, expect: {if-then-else: INSUFFICIENT_INFORMATION}}
  - {name: if-then-else straddling, facts: {mass: 9 to 11, crew: 1}, expect: {if-then-else: INSUFFICIENT_INFORMATION}}

  - {name: table met, facts: {mass: 10}, expect: {table: QUALIFIES}}
  - {name: table not met, facts: {mass: 21, zone: inner or outer}, expect: {table: FAILS}}
  - {name: table silent, facts: {mass: 15}, expect: {table: INSUFFICIENT_INFORMATION}}
  - {name: table straddling, facts: {mass: 15 to 25, zone: outer}, expect: {table: INSUFFICIENT_INFORMATION}}

  - {name: arithmetic met, facts: {fees.this_year: 0.33, fees.last_year: 0.3}, expect: {arithmetic: QUALIFIES}}
  - {name: arithmetic not met, facts: {fees.this_year: 111, fees.last_year: 100}, expect: {arithmetic: FAILS}}
  - {name: arithmetic silent, facts: {fees.last_year: 100}, expect: {arithmetic: INSUFFICIENT_INFORMATION}}
  - {name: arithmetic straddling, facts: {fees.this_year: 105 to 115, fees.last_year: 100}, expect: {arithmetic: INSUFFICIENT_INFORMATION}}

  - {name: lesser met, facts: {mass: 15, crew: 3}, expect: {lesser: QUALIFIES}}
  - {name: lesser not met, facts: {mass: 21}, expect: {lesser: FAILS}}
  - {name: lesser silent, facts: {mass: 15}, expect: {lesser: INSUFFICIENT_INFORMATION}}
  - {name: lesser straddling, facts: {mass: 15, crew: 2 to 4}, expect: {lesser: INSUFFICIENT_INFORMATION}}

  - {name: days met, facts: {applied: 2027-01-01, launched: 2027-01-31}, expect: {days: QUALIFIES}}
  - {name: days not met, facts: {applied: 2027-01-02, launched: 2027-01-31}, expect: {days: FAILS}}
  - {name: days silent, facts: {applied: 2027-01-01}, expect: {days: INSUFFICIENT_INFORMATION}}
  - {name: days straddling, facts: {applied: January 2027, launched: 2027-02-15}, expect: {days: INSUFFICIENT_INFORMATION}}

  - {name: months met, facts: {applied: 2027-01-31, launched: 2027-02-28}, expect: {months: QUALIFIES}}
  - {name: months not met, facts: {applied: 2027-01-31, launched: 2027-03-01}, expect: {months: FAILS}}
  - {name: months silent, facts: {launched: 2027-02-28}, expect: {months: INSUFFICIENT_INFORMATION}}
  - {name: months straddling, facts: {applied: 2027-01-15, launched: February 2027}, expect: {months: INSUFFICIENT_INFORMATION}}

  - {name: every met, facts: {tanks: [{volume: 100}, {volume: 5}]}, expect: {every: QUALIFIES}}
  - {name: every not met, facts: {tanks: {including: [{volume: 101}]}}, expect: {every: FAILS}}
  - {name: every silent, facts: {tanks: [{volume: 5}, {lining: CT-1}]}, expect: {every: INSUFFICIENT_INFORMATION}}
  - {name: every straddling, facts: {tanks: [{volume: 90 to 110}]}, expect: {every: INSUFFICIENT_INFORMATION}}

  - {name: some met, facts: {tanks: {including: [{volume: 101}]}}, expect: {some: QUALIFIES}}
  - {name: some not met, facts: {tanks: []}, expect: {some: FAILS}}
  - {name: some silent, facts: {}, expect: {some: INSUFFICIENT_INFORMATION}}
  - {name: some straddling, facts: {tanks: [{volume: 5}, {volume: 90 to 110}]}, expect: {some: INSUFFICIENT_INFORMATION}}

  - {name: no-record met, facts: {tanks: [{lining: CT-1}]}, expect: {no-record: QUALIFIES}}
  - {name: no-record not met, facts: {tanks: [{lining: CT-1}, {lining: CT-900}]}, expect: {no-record: FAILS}}
  - {name: no-record silent, facts: {tanks: [{volume: 5}]}, expect: {no-record: INSUFFICIENT_INFORMATION}}
  - {name: no-record straddling, facts: {tanks: [{lining: {conflict: [CT-1, CT-900]}}]}, expect: {no-record: INSUFFICIENT_INFORMATION}}

  - {name: count met, facts: {tanks: [{volume: 200}, {volume: 100}]}, expect: {count: QUALIFIES}}
  - {name: count not met, facts: {tanks: {including: [{volume: 200}, {volume: 101}]}}, expect: {count: FAILS}}
  - {name: count silent, facts: {}, expect: {count: INSUFFICIENT_INFORMATION}}
  - {name: count straddling, facts: {tanks: [{volume: 200}, {volume: 90 to 110}]}, expect: {count: INSUFFICIENT_INFORMATION}}

  - {name: sum met, facts: {tanks: [{volume: 0.1}, {volume: 200 mL}]}, expect: {sum: QUALIFIES}}
  - {name: sum not met, facts: {tanks: [{volume: 0.4}, {lining: CT-1}]}, expect: {sum: FAILS}}
  - {name: sum silent, facts: {tanks: [{volume: 0.1}, {lining: CT-1}]}, expect: {sum: INSUFFICIENT_INFORMATION}}
  - {name: sum straddling, facts: {tanks: [{volume: 0.1}, {volume: 0.1 to 0.3}]}, expect: {sum: INSUFFICIENT_INFORMATION}}

  - {name: outside-list met, facts: {coatings: [CT-1]}, expect: {outside-list: QUALIFIES}}
  - {name: outside-list not met, facts: {coatings: [CT-1, Tinguard]}, expect: {outside-list: FAILS}}
  - {name: outside-list silent, facts: {}, expect: {outside-list: INSUFFICIENT_INFORMATION}}
  - {name: outside-list straddling, facts: {coatings: {including: [CT-1]}}, expect: {outside-list: INSUFFICIENT_INFORMATION}}

  - {name: dated-table met, facts: {mass: 15, applied: 2026-12-31}, expect: {dated-table: QUALIFIES}}
  - {name: dated-table not met, facts: {mass: 15, applied: 2027-01-01}, expect: {dated-table: FAILS}}
  - {name: dated-table silent, facts: {mass: 15}, expect: {dated-table: INSUFFICIENT_INFORMATION}}
  - {name: dated-table straddling, facts: {mass: 15, applied: {min: 2026-12-01, max: 2027-01-31}}, expect: {dated-table: INSUFFICIENT_INFORMATION}}

  - {name: in-force met, facts: {crew: 1, applied: 2027-12-31}, expect: {in-force: QUALIFIES}}
  - {name: in-force not met, facts: {crew: 1, applied: 2028-01-01}, expect: {in-force: FAILS}}
  - {name: in-force silent, facts: {crew: 1}, expect: {in-force: INSUFFICIENT_INFORMATION}}
  - {name: in-force straddling, facts: {crew: 1, applied: {min: 2026-12-01, max: 2027-01-31}}, expect: {in-force: INSUFFICIENT_INFORMATION}}

  - {name: judged met, facts: {seaworthy: true}, expect: {judged: QUALIFIES}}
  - {name: judged not met, facts: {seaworthy: false}, expect: {judged: FAILS}}
  - {name: judged silent, facts: {}, expect: {judged: INSUFFICIENT_INFORMATION}}
  - {name: judged straddling, facts: {seaworthy: {conflict: [true, false]}}, expect: {judged: INSUFFICIENT_INFORMATION}}

  - name: a given day comes before the date fact
    facts: {mass: 15, applied: 2027-01-01}
    as_of: 2026-06-01
    expect: {dated-table: QUALIFIES, in-force: FAILS on in_force}
  - name: the branch that applies is the one that is cited
    facts: {mass: 11, crew: 1}
    expect: {if-then-else: FAILS on two, if-then-else.heavy: MET}
  - name: a division by zero is open
    facts: {fees.this_year: 5, fees.last_year: 0}
    expect: {arithmetic: INSUFFICIENT_INFORMATION}
