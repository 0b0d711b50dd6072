"""Words which show that a clause does not simply state something."""

import re
from dataclasses import dataclass
from enum import StrEnum

from liquet.reading.english.orders import ORDER


class Mood(StrEnum):
    OPEN = "open"  # asks, or says that the answer is not known
    DOUBT = "doubt"  # a guess, hearsay, a supposition, a search, a request or advice
    ELSEWHERE = "elsewhere"  # about another party, another time or the rule itself
    ORDER = "order"  # tells the reviewer what to find


@dataclass(frozen=True, slots=True)
class Marker:
    mood: Mood
    start: int
    end: int
    carries: bool  # on to the rest of its sentence


_NOT = r"(?:not|n't|never|no one|nobody|neither|yet to|still to|unable to)"
_SETTLED = (
    r"decided?|determined?|confirm(?:ed)?|settled?|fixed|finali[sz]ed?|agreed|chosen|picked|discussed|established"
    r"|known?|worked out|pinned down|advised|specified|ascertained|counted|calculated|measured|tallied|clarified"
)
_OPEN = rf"""
    (?P<asks>whether|(?:you|they|she|he)(?: also| had| have)? (?:ask(?:ed|s)?|wanted to know|enquired|inquired|queried))
    |(?P<bids>^(?:please )?(?:name|list|state|describe|specify|indicate|tick|enter|identify|give|say) (?:any|the|all
        |each|your))
    |tb[acd]|t\.b\.[acd]|to (?:be (?:{_SETTLED}|announced|checked|supplied|provided|completed(?! on| by))|follow
        |come(?!\ [a-z]))
    |{_NOT}(?: \w+){{0,3}}? (?:{_SETTLED}|sure|certain|say|said|tell you|tell me|told (?:us|me)|get to|recall
        |remember|heard|hear back|find out|made up
        |found out|to hand|available|stated|asked|answered|looked|come back|got back|replied|covered|got round|vouch)
    |(?:can't|cannot|couldn't|could not)(?: yet)? (?:tell|give|answer|find|comment|speak)
    |unknown|unsure|uncertain|unclear|undecided|undetermined|unconfirmed|unanswered|unsettled|unavailable|dunno
    |no (?:idea|data|information|info|answer|reply|response|word|decision|figures?|details|news|comment)
    |(?:have|has|had|'ve|i|we)(?: \w+)? (?:asked|requested|queried|enquired|emailed|written to|chased)|^asked|^ask
        |^check with
    |(?:will|'ll|shall|to|must|should|can|could|please)(?: \w+)? (?:ask|find out|let (?:you|us|me) know|get back
        |come back
        |revert|chase|look (?:it|that|this) up|look into|dig|check (?:with|and|on|that and|if)|double-check|enquire)
    |(?:will|'ll|shall|to) (?:check|confirm|advise|follow)(?=\W*$| later| once| when| by| next| tomorrow| shortly
        | separately)
    |(?:needs?|have|has) to (?:check|confirm|look)|awaiting|awaited|await|waiting (?:for|on|to)|pending|chasing
    |(?:am|is|are|'m|'re|still) (?:checking|asking|deciding|finding out|looking into|working (?:\w+ )?out|weighing
        |debating)
    |still (?:with|open|being|under|up)|remains? (?:open|to be)|up in the air|open (?:question|point|item)
    |under (?:review|discussion|consideration|negotiation)|being (?:{_SETTLED}|checked|looked|negotiated|reviewed)
    |(?:is|are|'s|'re) looking (?:\w+ )?up|(?:one|a matter|a question) for (?:our|the|my)|left for|until (?:i
        |we) (?:have )?hear\w*
    |(?:i|we)(?: have|'ve| did| had)? ?(?:not|n't|never)(?: \w+)? (?:check|verify|verifi)(?:ed)?(?: it| that| this)?
        (?: yet| myself| ourselves)?(?=\W*$)
    |(?:check|search|enquiry|result)(?:e?s)?(?: is| are)?(?: still)? outstanding
    |y(?:es)? ?/ ?no?(?=\W*$)|left blank|blank(?![- ]\w)
    |(?:your|the|that|a|this) (?:question|query)|depends|see (?:attached|enclosed|separate)
"""
_DOUBT = r"""
    (?P<supposes>(?<!as )if(?! (?:you|it helps|any\b|anything|that|so\b|needed|necessary|required|not\b|applicable))
        |unless
        |provided that|assuming|suppos(?:e|ing)|in the event|were (?:we|it|they) to|had (?:we|it|they)|hypothetically)
    |probably|possibly|perhaps|maybe|might|may|could(?!n't| not)|(?:un)?likely|hope(?:s|d|fully)?|hoping
    |to be (?:treated|regarded|taken|counted) as
    |^(?:please |always )?(?:keep|stay|ensure|make sure)|(?:check|look|search|test|screen|inspect)(?:ed|ing) for
    |(?:please|kindly|(?:can|could|would) you)(?: please)? (?:confirm|check|verify|clarify|tell (?:me|us))
        |^let (?:me|us) know
    |^(?:once|when|as soon as|until)(?=(?: \w+){1,5} (?:is|are|has|have|gets?) )
    |(?:not|n't)(?: \w+)? (?:convinced|clear|obvious|see|established)(?= that| the )|no (?:evidence|proof) that
    |(?:i|we)(?:'m|'re| am| are| was| were) told|claims?(?= that| the | it )|(?:fairly|pretty|almost) (?:sure|certain)
    |afaik|(?:i|we) expect(?= that| (?:the|it|they)(?: \w+){0,2} (?:is|are|has|have) )
    |(?:that|this|i) was (?:wrong|mistaken|a mistake)|scratch that
    |apparently|presumably|allegedly|supposedly|reportedly|thinks|believes|reckon(?:s|ed)|suspects(?= that| there| it)
    |(?:i|we|he|she|they)(?: (?:do|does|did) ?(?:not|n't)| never)? (?:think|thought|believe|assume|guess|suspect
        |imagine|reckon|doubt|gather)[sd]?|should (?:be|have)|ought to|supposed to|seems?|appears? to|considering
    |thinking (?:of|about)|would(?! (?:like|be grateful|welcome|appreciate))|appl(?:y|ied|ying) for|as far as (?:i|we)
    |looked (?:at|into)|considered|thought (?:of|about)|in principle|tentative(?:ly)?|provisionally|from memory|rumou?r
"""
_PARTIES = (
    r"compan(?:y|ies)|firms?|business(?:es)?|customers?|clients?|suppliers?|products?|sites?|filings?|applications?"
    r"|tenants?|entity|applicants?|orders?|projects?|branch(?:es)?|owners?|deals?|rounds?|shipments?|consignments?|events?|propert(?:y|ies)"
)
_ELSEWHERE = rf"""
    (?P<turns>competitors?|rivals?|neighbou?rs?|predecessors?|(?:a|my|our) friend|someone else|(?:for|by) comparison
        |unlike
    |(?:another|other|different|separate|unrelated|previous|former|earlier|last|old|sister|parent
        |neighbou?ring) (?:{_PARTIES})
    |last (?:year|time|season)|(?:previous|prior) year|years? (?:ago|before)|(?:up|down) from|replace[sd]
        |supersede[sd]|in the past|originally|at first|initially
    |for (?:example|instance)|the (?:rules?|law|regulations?|guidance|exemption) (?:says?|requires?|allows?|sets?
        |states?|asks?|calls? for|demands?))
    |(?:limit|threshold|allowance|ceiling)(?= (?:is|of)\b)|(?<=\w )(?:limit|threshold)
        |(?<!is )(?<!be )(?<!are )used to|formerly
    |(?:was|were)(?: \w+){{1,3}} until|maximum (?:permitted|allowed|allowable)|(?:switch|chang)(?:ed|ing) (?:away )?from
"""


def _compiled(pattern: str) -> re.Pattern[str]:
    lines = "".join(line.strip() for line in pattern.splitlines())
    return re.compile(rf"(?:(?<!\w)|(?=n't|'))(?:{lines})(?!\w)")


_PATTERNS = {
    mood: _compiled(pattern)
    for mood, pattern in {Mood.OPEN: _OPEN, Mood.DOUBT: _DOUBT, Mood.ELSEWHERE: _ELSEWHERE, Mood.ORDER: ORDER}.items()
}


def find_markers(text: str, start: int, end: int) -> list[Marker]:
    words = text[start:end].replace("İ", "i").lower()
    return [
        Marker(mood, start + found.start(), start + found.end(), found.lastgroup is not None)
        for mood, pattern in _PATTERNS.items()
        for found in pattern.finditer(words)
        if text[start + found.start() : start + found.end()] != "May" and not _is_settled(found)
    ]


def _is_settled(found: re.Match[str]) -> bool:
    """ "We do not plan to ask" leaves nothing open, and "only members may" is a rule and no guess."""
    before = found.string[: found.start()]
    if found[0] == "may":
        return "only " in before
    return found[0].endswith(" ask") and bool(re.search(r"(?:not|n't|never)\b", before + found[0]))
