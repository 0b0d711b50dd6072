"""Invented laws, one in each style."""

US = """\
# 40 CFR Part 88—Moorings

§ 88.101 Definitions.

§ 88.102 Who must register?

§ 88.103 Fees.

## Subpart A—General

### § 88.101 Definitions.

As used in this part:

*Tender* means a boat that serves another.

*Vessel* means any of these:

(1) A ship; or

(2) A barge.

*Vessel owner* means the holder of the title.

### § 88.102 Who must register?

(a) *Registration.* Except as provided in paragraph (d) of this section, a vessel must be registered.

(b)(1) The form must be signed.

(2) The form must state:

(i) The length; and

(ii) The beam, measured under § 88.103(a).

(c) *Records.* (1) Logs are kept for two years.

(2) Charts are kept aboard.

(d) A tender need not be registered.

(e) Flags are flown by day.

(f) Lamps are lit by night.

(g) Bells are rung in fog.

(h) Anchors must be:

(1) Marked with:

(i) A buoy; and

(ii) A number.

(2) Weighed yearly.

(i) Ropes are coiled.

(j) Hatches are closed.

### § 88.103 Fees.

(a) The fee is $40 for each foot of beam.

(b) Notwithstanding § 88.102(c)(1), a museum may discard its logs.

(c) Section 88.102(b)(2) is explained in the handbook, and § 88.102(b)(2) is often misread.
"""

UK = """\
# Wharves Act 2031

## PART 1 Licences

### 3 Duty to hold a licence

(1) Subject to subsection (3), a person who—

(a) keeps a wharf, or

(b) lets a berth—

(i) by the day, or

(ii) by the week,

must hold a licence.

(1A) The licence lasts for 12 months.

(2) In this section “berth” includes a slipway.

(3) A charity needs no licence.

(4) Subsection (3) does not apply to a charity that trades.

### 3A Excluded keepers

A licence is refused to—

(za) a bankrupt,

(a) a minor,

(aa) a wrecker, or

(b) a smuggler.

### 4 Fees

(1) The fee is £25 for each berth.

(2) But a lifeboat station pays nothing.

(3) In section 9 of the Ferries Act 2020, after subsection (1) insert—

“(1A) A ferry may call at—

(a) any wharf.”

(4) The fee is subject to section 40 and to section 3 of the Ferries Act 2020.

## SCHEDULE 1 Forms

3 (1) A form is written in ink.

(2) Sub-paragraph (1) does not apply to a sketch.

4 A form is dated, subject to paragraph 3(2).
"""

SI = """\
# The Buoys Regulations 2032

### Citation

1.—(1) These Regulations may be cited as the Buoys Regulations 2032.

(2) They extend to Wales.

### Colours

2\\. A buoy must be red.

3.—(1) A buoy must carry a lamp.

(2) Regulation 2 does not apply to a wreck buoy.
"""

EU = """\
# Regulation (EU) 2030/12 (Cargo Safety Regulation)

Whereas:

(1) Cargo shifts at sea.

(2) Article 6 should therefore be strict.

HAVE ADOPTED THIS REGULATION:

## CHAPTER II

## Article 4

## Definitions

For the purposes of this Regulation:

(1) ‘cargo’ means goods carried for reward;

(2) ‘cargo plan’ means a drawing of the hold.

## Section 1

## Article 6

## Stowage

1. Cargo shall be stowed only if:
   - (a) the hold is dry; and
   - (b) the master has agreed.

   Point (b) of the first subparagraph shall not apply in port.
2. A cargo plan shall be displayed.
3. Paragraph 1 shall not apply where the voyage lasts an hour.

## Article 7

By way of derogation from Article 6(2), a ferry may keep its drawing ashore.

# ANNEX I

1. Timber is lashed.
2. Grain is trimmed.
"""
