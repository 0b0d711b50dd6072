format: 1
id: samples
title: Shipments of samples
authority: An invented rule.
filings: {filer: company, standing: [registered], amends: replaces}
facts:
  company: {type: text, question: What is your company called?}
  registered: {type: boolean, label: Registered, question: Is the company registered?}
  quantity: {type: number, unit: kg, question: How much will you ship?}
  ship_date: {type: date, question: When will you ship it?}
  replaces: {type: text, question: "Which filing does this replace, if any?"}
derived:
  yearly_quantity: {sum: quantity, over: filings, dated: ship_date, within: calendar year}
exemptions:
  - id: SMALL
    title: Small shipments
    relief: No licence is needed.
    term: {from: ship_date, until: ship_date + 1 year - 1 day}
    obligations:
      - Label each package
      - {text: "Send the yearly return; in two copies, signed", due: end_of_year(ship_date) + 1 month}
    conditions:
      - {id: registered, text: The company is registered, fact: registered, is: true}
      - {id: total, text: At most 10 kg is shipped in a year, fact: yearly_quantity, at_most: 10 kg}
