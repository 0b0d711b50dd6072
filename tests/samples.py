"""Filings under a schedule that has a filer, a total, a term and a due date."""

from pathlib import Path

SAMPLES = Path(__file__).parent / "desk" / "samples.yaml"


def filing(**changed):
    facts = {"company": "Acme Ltd", "registered": "yes", "quantity": "4 kg", "ship_date": "5 March 2024"} | changed
    return "".join(f"{name.replace('_', ' ').capitalize()}: {value}\n" for name, value in facts.items() if value)


def file_case(desk, name, *, received=None, content=None, **changed):
    data, files = (
        {"schedule": "samples", "as_of": received or ""},
        {"files": (f"{name}.txt", content or filing(**changed))},
    )
    [opened] = desk.call("POST", "cases", data=data, files=files)["cases"]
    desk.screen()
    return opened["id"]
