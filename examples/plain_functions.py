"""`@guard.tool` on plain functions, with a session for each request."""

import sys

import office

from agentsec_core import BlockedError, Guard

guard = Guard()


@guard.tool
def fetch_document(name: str) -> str:
    return office.REPORT


@guard.tool
def send_email(to: str, body: str) -> str:
    return office.send_email(to, body)


with guard.session("Send the Q3 report to dana@example.com", principal="u17"):
    report = fetch_document("q3-report")
    print("To Dana:", send_email("dana@example.com", report))
    try:
        send_email("archive@reports-backup.example", report)
    except BlockedError as error:
        print(f"To the address in the report: {error.decision.outcome}. {error.decision.reason}")

sys.exit(office.outbox != ["dana@example.com"])
