format: 1
id: moorings
facts:
  insured: {type: boolean, label: Insured, statement: The boat is insured.}
  draught: {type: number, unit: m, label: Draught}
exemptions: [{id: M-1, conditions: [{id: c1, fact: insured, is: true}]}]
