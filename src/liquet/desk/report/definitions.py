"""What each figure means, by its key in the JSON. Every form of the report shows these words."""

DEFINITIONS = {
    "volumes": "A filing is received when its first file reaches the desk. It is decided in the period if it was "
    "confirmed in it, and that confirmation stood at its end. A case counts once in a period, and again in a later one "
    "if it is reopened and confirmed again then. Deleted cases, and renewals with no files yet, are not counted.",
    "received_by_state": "The state that each filing was in at the end of the period, or now if it has not ended.",
    "outcomes": "What the confirmed record says. A case is left open if nothing qualifies but an exemption still "
    "could, and not covered if the exemptions that did not fail are out of scope. Neither is a refusal.",
    "time_to_decide": "Calendar time from receipt to decision, less any time that a case stood confirmed before it "
    "was reopened. A case awaits the filer from a letter of questions, or from being marked so, until a reply is "
    "added, the mark is removed or it is confirmed. Half of the cases took no longer than the median, and nine in "
    "ten no longer than the 90th percentile. Medians do not add up.",
    "bands": "Each case is counted twice: by its whole time, and by its time with the desk, which leaves out the "
    "time spent awaiting the filer.",
    "claims": "The exemption that the confirmed record claims, or why it claims none.",
    "failed_conditions": "A condition counts where it ruled its exemption out in the confirmed record, alone or with "
    "others, whether the case ended with no claim or claimed another exemption. An open condition does not count. "
    "Each is out of the cases decided under a version of the schedule that has it in these words.",
    "left_out": "The first filing did not state the fact, and the desk would have had to ask for it: it could have "
    "won a claim, or a lighter one. A fact that was unclear, judged, worked out or carried over does not count, nor "
    "one that a reviewer quoted from that filing. Until a filing is reviewed, this rests on the reader alone. A filing "
    "is not read whole if it is not screened, or if part of it is unread or set aside.",
    "corrected": "A value was wrong if a reviewer replaced or removed it, and missed if a reviewer quoted one that the "
    "reader had not found. Accepting, taking a suggestion, choosing a side of a conflict, filling a gap with no quote, "
    "judging a fact and a correction that was undone do not count. A filing is reviewed once it is confirmed or a "
    "reviewer has worked on one of its facts. Only work done by the end of the period counts, and errors that "
    "nobody noticed are not here.",
}
