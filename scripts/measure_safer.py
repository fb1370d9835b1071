"""How often safer wording takes a serious post below risk 3 while keeping half its length.

Usage: python scripts/measure_safer.py POSTS.jsonl [--model DIR] [--show]
"""

import argparse
import json
from pathlib import Path

from grha import Detector
from grha.verdict import SERIOUS_RISK
from overshare.policy import Policy
from overshare.safer import safer_text
from overshare.settings import Settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path, help="labelled JSON Lines; those of risk 3 are used")
    parser.add_argument("--model", type=Path, help="a folder of weights other than the shipped ones")
    parser.add_argument("--show", action="store_true", help="print each post and its rewrite")
    arguments = parser.parse_args()

    with arguments.posts.open(encoding="utf-8") as lines:
        texts = [post["text"] for post in map(json.loads, lines) if post["risk"] == SERIOUS_RISK]
    detector, policy = Detector(arguments.model, device="cpu"), Policy(Settings())
    caught = fixed = caught_and_fixed = 0
    for text in texts:
        safer = safer_text(text, detector, policy)
        before, after = detector.check(text)["risk"], detector.check(safer)["risk"]
        is_fixed = safer != text and after < SERIOUS_RISK and len(safer) * 2 >= len(text)
        fixed += is_fixed
        caught += before == SERIOUS_RISK
        caught_and_fixed += is_fixed and before == SERIOUS_RISK
        if arguments.show:
            print(f"{before} {text}\n{after} {safer if safer != text else '(no suggestion)'}\n")
    print(f"Labelled risk 3: {fixed} of {len(texts)} rewritten to below risk 3 at half their length or more")
    print(f"Of those that the detector also grades 3: {caught_and_fixed} of {caught}")


if __name__ == "__main__":
    main()
