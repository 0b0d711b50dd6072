"""One small register, saved in many ways."""

import json
from io import BytesIO

import polars
from files import workbook

ROWS = [
    {"id": "A", "annual_quantity_kg": 1234.5, "site_licence": True, "components": "NSR-01190; NSR-09340"},
    {"id": "B", "annual_quantity_kg": 1.125, "site_licence": False, "components": None},
]
EXPECTED = [[1234.5, True, ["NSR-01190", "NSR-09340"]], [1.125, False, None]]


def parquet():
    polars.DataFrame(ROWS).write_parquet(stream := BytesIO())
    return stream.getvalue()


SAVED = {
    "clean.csv": b"id,annual_quantity_kg,site_licence,components\nA,1234.5,true,NSR-01190;NSR-09340\nB,1.125,false,\n",
    "german.csv": "Intake;;;\r\n\r\nID;Annual quantity (kg);SITE LICENCE HELD;Composition\r\n"
    'A;1.234,5;Y;"NSR-01190; NSR-09340"\r\n;;;\r\nB;1,125;N;\r\n'.encode("cp1252"),
    "units.tsv": "Id\tAnnual quantity\tSite licence held?\tComposition\n"
    "A\t1,234.5 kg\t✓\tnsr-01190; Erbanite\nB\t1125 g\tno\tTBC\n".encode("utf-16"),
    "tonnes.csv": b"\xef\xbb\xbfsep=|\nid|Annual quantity [t]|site_licence|components\n"
    b"A|1.2345|TRUE|NSR-01190, NSR-09340\nB|0.001125|0|\n",
    "report.csv": b"```csv\nid,Annual quantity,site_licence,components\n,g,,\nA,1234500,y,NSR-01190;NSR-09340\n"
    b"B,1125,n,\nTotal,1235625,,\n```\n",
    "book.xlsx": workbook([["Read me"]], Intake=[["Intake"], [], list(ROWS[0]), *(list(row.values()) for row in ROWS)]),
    "lines.jsonl": "\n".join(map(json.dumps, ROWS)).encode(),
    "frame.parquet": parquet(),
}
