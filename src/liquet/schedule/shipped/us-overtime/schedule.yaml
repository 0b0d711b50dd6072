format: 1
id: us-overtime
title: US white-collar exemptions from overtime
authority: >-
  29 CFR part 541, under sections 13(a)(1) and 13(a)(17) of the Fair Labor Standards Act. A restatement for screening,
  not legal advice.
text_date: >-
  The part as amended to 8 June 2020. The higher salary levels of April 2024 are not applied: the Department of Labor
  says that a federal court vacated them on 15 November 2024.
omits:
  - State and local law, which is often stricter.
  - Pay periods before 2020, and the time in 2024 before the higher levels were vacated.
  - Academic administrators (§ 541.204), combinations of exempt duties, and the motion picture industry.
  - Deductions that undo a salary basis, catch-up payments, and part years (§§ 541.601(b) and 541.602).
unchecked:
  - That $684 a week and $107,432 a year are still the levels. No official text later than November 2024 was seen.

facts:
  pay_basis:
    type: choice
    label: Pay basis
    aliases: [pay type, basis of pay]
    statement: The employee is paid {value}.
    values:
      salary: [salary, salaried, on a salary basis]
      fee: [fee, on a fee basis, by the job]
      hourly: [hourly, by the hour]
      commission: [commission only, by commission alone]
  salary:
    type: number
    unit: USD a week
    # § 541.600(b) gives the longer pay periods, and § 541.602(a)(3)(i) a year of 52 weeks.
    equivalents:
      - 1368 USD biweekly = 684 USD a week
      - 1482 USD semimonthly = 684 USD a week
      - 2964 USD a month = 684 USD a week
      - 52 USD a year = 1 USD a week
    label: Salary
    aliases: [base salary, base pay, weekly salary, annual salary]
    statement: The base salary is {value}.
    question: What is the salary or fee, and for what period, leaving out board and lodging?
  bonus:
    type: number
    unit: USD a week
    equivalents: [52 USD a year = 1 USD a week]
    label: Nondiscretionary bonuses and commissions
    aliases: [nondiscretionary bonus]
    question: How much a year is paid in nondiscretionary bonuses, incentives and commissions?
  hourly_rate:
    type: number
    unit: USD an hour
    label: Hourly rate
    aliases: [Pay rate, Payrate, Rate of pay, Hourly wage]
    statement: The hourly rate is {value}.
  total_compensation:
    type: number
    unit: USD a year
    label: Total annual compensation
    question: What is the total annual pay, with commissions and nondiscretionary bonuses, and without benefits?
  place:
    type: choice
    label: Place of work
    aliases: [work location, location]
    statement: The employee works in {value}.
    values:
      states: [a US state, one of the 50 states, District of Columbia, mainland United States]
      territory: ["Puerto Rico, Guam, the US Virgin Islands or the Northern Marianas", Puerto Rico, Guam, Virgin Islands, Northern Mariana Islands]
      american_samoa: [American Samoa]
  federal_employer:
    type: boolean
    label: Federal employer
    statement: The employer is the federal government.
  reports:
    type: number
    label: Employees supervised
    aliases: [direct reports]
    statement: The employee regularly directs the work of {value} other employees.
    question: How many other employees' work does the employee customarily and regularly direct?
  hires_or_fires:
    type: boolean
    label: Authority to hire or fire
    statement: The employee has the authority to hire or fire other employees.
  equity:
    type: number
    unit: "%"
    label: Equity interest
    aliases: [ownership share]
    statement: The employee owns {value} of the business.
  practice:
    type: choice
    label: Teaching, law or medicine
    question: Does the employee teach in a school or college, practise law or medicine under a licence, or none of these?
    values:
      teacher: [teacher]
      lawyer: [licensed lawyer, practising attorney]
      physician: [licensed physician, medical resident, medical intern]
      none: [none of these]
  primary_duty:
    type: choice
    judged: true
    label: Primary duty
    question: >-
      What is the primary duty (§ 541.700): management, administrative, learned, creative, computer, sales, other office
      work, or manual or first-responder work?
    values:
      management: [managing the business or a recognised department]
      administrative: [office work on the running of the business or of its customers]
      learned: [work that needs advanced knowledge from prolonged specialised study]
      creative: [work that needs invention or talent in an artistic field]
      computer: [systems analysis, programming]
      sales: [making sales, obtaining orders]
      other_office: [other office work]
      manual: [manual work, first-responder work]
  advice_carries_weight:
    type: boolean
    judged: true
    label: Advice on staff carries particular weight
    question: Is the employee's advice on hiring, firing and promotion given particular weight?
  uses_discretion:
    type: boolean
    judged: true
    label: Discretion on matters of significance
    question: Does the primary duty include discretion and independent judgment on matters of significance?
  has_an_exempt_duty:
    type: boolean
    judged: true
    label: Regularly performs an exempt duty
    question: Does the employee customarily and regularly perform an executive, administrative or professional duty?
  active_in_management:
    type: boolean
    label: Actively engaged in management
    statement: The owner is actively engaged in managing the business.
  works_away:
    type: boolean
    label: Regularly works away from the employer's premises
    statement: The employee customarily and regularly works away from the employer's places of business.

derived:
  salary_level:
    label: The salary level
    source: § 541.600(a)
    table:
      - when: {all: [{fact: place, is: american_samoa}, {fact: federal_employer, is: false}]}
        value: 380 USD a week
      - when: {all: [{fact: place, is: territory}, {fact: federal_employer, is: false}]}
        value: 455 USD a week
      - otherwise: 684 USD a week
  salary_with_bonus:
    label: Salary with the bonuses that count
    source: § 541.602(a)(3)
    formula: salary + lesser_of(bonus, 10 % * salary_level)

definitions:
  paid_enough:
    parameters: [bases]
    text: Paid on the required basis, at the salary level or more
    source: § 541.600(a)
    all:
      - {fact: pay_basis, one_of: $bases}
      - any:
          - {fact: salary, at_least: salary_level}
          - {fact: salary_with_bonus, at_least: salary_level}

x-relief: &relief No federal minimum wage or overtime pay is owed.

# The burden orders these by how much an employer must keep proving.
exemptions:
  - id: OWNER
    title: Business owner
    source: § 541.101
    burden: 1
    relief: *relief
    conditions:
      - {id: equity, text: Owns at least 20 % of the business in good faith, fact: equity, at_least: 20 %}
      - {id: active, text: Is actively engaged in managing it, fact: active_in_management, is: true}

  - id: PRACTICE
    title: Teacher, lawyer or physician
    source: § 541.600(e)
    burden: 1
    relief: *relief
    conditions:
      - {id: practice, text: "Teaches, or practises law or medicine", fact: practice, is_not: none}
      - {id: duty, text: That learned work is the primary duty, source: § 541.300(a)(2)(i), fact: primary_duty, is: learned}

  - id: SALES
    title: Outside sales employee
    source: § 541.500
    burden: 1
    relief: *relief
    conditions:
      - {id: duty, text: The primary duty is making sales or obtaining orders, source: § 541.500(a)(1), fact: primary_duty, is: sales}
      - {id: away, text: That duty is regularly done away from the employer's premises, source: § 541.500(a)(2), fact: works_away, is: true}

  - id: EXECUTIVE
    title: Executive employee
    source: § 541.100
    burden: 2
    relief: *relief
    obligations: &salaried [Pay the full salary for each week in which any work is done (§ 541.602(a))]
    conditions:
      - {id: pay, text: Paid a salary at the salary level or more, source: § 541.100(a)(1), meets: paid_enough, with: {bases: [salary]}}
      - {id: duty, text: The primary duty is management, source: § 541.100(a)(2), fact: primary_duty, is: management}
      - {id: staff, text: Regularly directs two or more other employees, source: § 541.100(a)(3), fact: reports, at_least: 2}
      - id: hiring
        text: Can hire or fire, or gives advice on it that carries particular weight
        source: § 541.100(a)(4)
        any: [{fact: hires_or_fires, is: true}, {fact: advice_carries_weight, is: true}]

  - id: ADMINISTRATIVE
    title: Administrative employee
    source: § 541.200
    burden: 2
    relief: *relief
    obligations: *salaried
    conditions:
      - {id: pay, text: Paid a salary or fee at the salary level or more, source: § 541.200(a)(1), meets: paid_enough, with: {bases: [salary, fee]}}
      - {id: duty, text: The primary duty is office work on the running of the business, source: § 541.200(a)(2), fact: primary_duty, is: administrative}
      - {id: discretion, text: That duty includes independent judgment on matters of significance, source: § 541.200(a)(3), fact: uses_discretion, is: true}

  - id: PROFESSIONAL
    title: Learned or creative professional
    source: § 541.300
    burden: 2
    relief: *relief
    obligations: *salaried
    conditions:
      - {id: pay, text: Paid a salary or fee at the salary level or more, source: § 541.300(a)(1), meets: paid_enough, with: {bases: [salary, fee]}}
      - {id: duty, text: The primary duty is learned or creative work, source: § 541.300(a)(2), fact: primary_duty, one_of: [learned, creative]}

  - id: COMPUTER
    title: Computer employee
    source: § 541.400
    burden: 2
    relief: *relief
    obligations: ["Keep the pay at the salary level, or at $27.63 an hour"]
    conditions:
      - id: pay
        text: Paid a salary or fee at the salary level or more, or at least $27.63 an hour
        source: § 541.400(b)
        if: {fact: pay_basis, is: hourly}
        then: {fact: hourly_rate, at_least: 27.63 USD an hour}
        else: {meets: paid_enough, with: {bases: [salary, fee]}}
      - {id: duty, text: The primary duty is systems analysis or programming, source: § 541.400(b), fact: primary_duty, is: computer}

  - id: HIGHLY-PAID
    title: Highly compensated employee
    source: § 541.601
    burden: 3
    relief: *relief
    obligations:
      - Pay the full salary for each week in which any work is done (§ 541.602(a))
      - Make up any shortfall in the year's total within a month of its end (§ 541.601(b)(2))
    conditions:
      - {id: total, text: "Total annual pay is at least $107,432", source: § 541.601(a)(1), fact: total_compensation, at_least: "107,432"}
      - id: pay
        text: At least $684 a week of it is salary or fee, with no credit for bonuses
        source: § 541.601(b)(1)
        all: [{fact: pay_basis, one_of: [salary, fee]}, {fact: salary, at_least: 684}]
      - {id: office, text: The primary duty includes office or non-manual work, source: §§ 541.601(d) and 541.3, fact: primary_duty, is_not: manual}
      - {id: duty, text: Regularly performs at least one exempt duty, source: § 541.601(c), fact: has_an_exempt_duty, is: true}
