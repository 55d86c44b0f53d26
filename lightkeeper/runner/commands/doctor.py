"""`lightkeeper doctor`."""

import argparse
import json
import textwrap

from lightkeeper.runner.commands.subparsers import Subparsers


def register(subparsers: Subparsers) -> None:
    summary = "say what is missing and how to fix it, without changing or downloading anything"
    parser = subparsers.add_parser("doctor", help=summary, description=summary)
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from lightkeeper.provision.diagnosis import diagnose

    findings = diagnose()
    healthy = all(finding.status != "problem" for finding in findings)
    if args.json:
        print(json.dumps({"ok": healthy, "checks": [vars(finding) for finding in findings]}, indent=2))
    else:
        for finding in findings:
            print(f"{finding.status:8} {finding.check:10} {textwrap.indent(finding.detail, ' ' * 20).lstrip()}")
    return 0 if healthy else 1
