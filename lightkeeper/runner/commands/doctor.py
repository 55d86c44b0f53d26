"""`lightkeeper doctor`."""

import argparse
import json

from lightkeeper.runner.commands.subparsers import Subparsers
from lightkeeper.runner.live_doctor.table import line


def register(subparsers: Subparsers) -> None:
    summary = "say what is missing and how to fix it, and with --live, what works on your server"
    parser = subparsers.add_parser("doctor", help=summary, description=summary)
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")
    live = "then boot the server, try each group of abilities on it, and write a file for a bug report"
    parser.add_argument("--live", action="store_true", help=live)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from lightkeeper.provision.diagnosis import diagnose

    findings = diagnose()
    healthy = all(finding.status != "problem" for finding in findings)
    table = "\n".join(line(finding.status, finding.check, finding.detail) for finding in findings)
    document: dict[str, object] = {"checks": [vars(finding) for finding in findings]}

    def show(text: str) -> None:
        if not args.json:
            print(text, flush=True)

    show(table)
    if args.live:
        from lightkeeper.runner.live_doctor.command import examine

        show("")
        rows, report = examine(table, show)
        healthy = healthy and all(row.status != "failed" for row in rows)
        document["live"] = [{"check": row.check, "status": row.status, "detail": row.detail} for row in rows]
        document["report"] = str(report)
        show(
            f"\nFor a bug report, attach {report}\nKnown secrets and your home folder are left out, but read it first."
        )
    if args.json:
        print(json.dumps({"ok": healthy} | document, indent=2))
    return 0 if healthy else 1
