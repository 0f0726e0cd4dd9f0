"""Scores with bootstrap intervals, for each system and for the copy baselines."""

import hashlib
from importlib.metadata import version
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parashape._evaluation.benchmark import Benchmark
from parashape._evaluation.meteor import meteor_missing, meteor_scores
from parashape._evaluation.metrics import Measured, bleu, mean_of, rouge, treebank_form
from parashape._evaluation.syntax import bllip_missing, tree_distances
from parashape._text.words import bare

RESAMPLES = 1000
METRICS = [
    "BLEU",
    "BLEU-1",
    "ROUGE-1",
    "ROUGE-2",
    "ROUGE-L",
    "METEOR",
    "ST",
    "source-BLEU",
    "rewritten",
]
_JUDGES = {"METEOR": (meteor_missing, meteor_scores), "ST": (bllip_missing, tree_distances)}


def make_report(
    benchmark: Benchmark,
    systems: dict[str, list[str]],
    settings: dict[str, str],
    with_judges: bool,
    language: str = "en",
) -> dict[str, Any]:
    """Each metric's `p` is that of a paired bootstrap against the first system."""
    baselines = {"source copied": benchmark.sources, "exemplar copied": benchmark.exemplars}
    outputs = {name: treebank_form(lines) for name, lines in (systems | baselines).items()}
    sources, references = outputs["source copied"], treebank_form(benchmark.references)
    measured = {name: _overlaps(lines, sources, references) for name, lines in outputs.items()}
    pairs = sorted(
        {pair for lines in outputs.values() for pair in zip(lines, references, strict=True)}
    )
    notes, judges = [], []
    if with_judges and language.lower().partition("-")[0] not in ("en", "eng"):
        with_judges = False
        notes.append("METEOR and ST judge English only.")
    for metric, (missing, judge) in _JUDGES.items() if with_judges else ():
        if advice := missing():
            notes.append(advice)
            continue
        judges.append(metric)
        values = dict(zip(pairs, judge(pairs), strict=True))
        for name, lines in outputs.items():
            measured[name][metric] = mean_of(
                [values[x] for x in zip(lines, references, strict=True)]
            )
    signature = {
        "parashape": version("parashape"),
        "references": hashlib.sha256("\n".join(references).encode()).hexdigest()[:8],
        **settings,
        "text": "lower,treebank",
        "sacrebleu": f"{version('sacrebleu')},tok=none,smooth=none",
        "rouge": "stemmed,L^1/1.2",
        "meteor": "1.5,norm" if "METEOR" in judges else "none",
        "st": "bllip-wsj,no-S" if "ST" in judges else "none",
        "bootstrap": f"{RESAMPLES},seed=0",
    }
    return {
        "set": benchmark.name,
        "rows": len(references),
        "systems": bootstrapped(measured),
        "signature": "|".join(f"{key}:{value}" for key, value in signature.items()),
        "notes": notes,
    }


def _overlaps(lines: list[str], sources: list[str], references: list[str]) -> dict[str, Measured]:
    changed = [bare(x) not in ("", bare(y)) for x, y in zip(lines, sources, strict=True)]
    return {
        "BLEU": bleu(lines, references),
        "BLEU-1": bleu(lines, references, order=1),
        **rouge(lines, references),
        "source-BLEU": bleu(lines, sources),
        "rewritten": mean_of([100.0 * is_changed for is_changed in changed]),
    }


def bootstrapped(measured: dict[str, dict[str, Measured]]) -> dict[str, dict[str, Any]]:
    """Each score with its 95% interval. All systems are resampled on the same rows."""
    scores: dict[str, dict[str, Any]] = {name: dict.fromkeys(METRICS) for name in measured}
    first = next(iter(measured))
    count = len(measured[first]["BLEU"].rows)
    draws = (
        np.random.default_rng(0).multinomial(count, [1 / count] * count, RESAMPLES).astype(float)
    )
    for metric in measured[first]:
        samples: dict[str, NDArray[np.float64]] = {}
        for name, metrics in measured.items():
            rows, score_of_sum = metrics[metric].rows, metrics[metric].score_of_sum
            samples[name] = np.array([score_of_sum(total) for total in draws @ rows])
            low, high = np.percentile(samples[name], [2.5, 97.5])
            scores[name][metric] = {
                "score": round(float(score_of_sum(rows.sum(0))), 2),
                "low": round(float(low), 2),
                "high": round(float(high), 2),
                "p": None if name == first else _p_value(samples[name] - samples[first]),
            }
    return scores


def _p_value(differences: NDArray[np.float64]) -> float:
    """Two-sided: twice the share of resamples in which the difference has its rarer sign."""
    rarer = min((differences <= 0).sum(), (differences >= 0).sum())
    return round(min(1.0, 2 * float(rarer + 1) / (len(differences) + 1)), 4)


def format_report(report: dict[str, Any]) -> str:
    table = [["system", *METRICS]]
    for name, scores in report["systems"].items():
        table.append([name, *(_cell(scores[metric]) for metric in METRICS)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join(
        [
            f"{report['set']}: {report['rows']:,} rows",
            *("  ".join(map(str.ljust, row, widths)).rstrip() for row in table),
            f"± half the 95% bootstrap interval; * differs from {table[1][0]} (paired, p < 0.05)",
            "ST: lower is better; source-BLEU: overlap with the source; rewritten: % not copied",
            f"signature: {report['signature']}",
        ]
    )


def _cell(score: dict[str, Any] | None) -> str:
    if score is None:
        return "-"
    star = "*" if score["p"] is not None and score["p"] < 0.05 else ""
    return f"{score['score']:.1f} ±{(score['high'] - score['low']) / 2:.1f}{star}"
