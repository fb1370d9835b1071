"""Times Presidio for peers.py. It imports nothing of ours, so that it can run in an environment of its own."""

import json
import sys
import time

import tldextract
from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine

# The email recogniser would otherwise download a list of domain endings.
tldextract.tldextract.TLD_EXTRACTOR = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
analyzer = AnalyzerEngine()

for line in sys.stdin:
    request = json.loads(line)
    latencies = []
    if request["batch"]:
        BatchAnalyzerEngine(analyzer).analyze_iterator(request["texts"], "en", batch_size=64)
    else:
        for text in request["texts"]:
            started = time.perf_counter()
            analyzer.analyze(text, "en")
            latencies.append((time.perf_counter() - started) * 1000)
    print(json.dumps(latencies), flush=True)
