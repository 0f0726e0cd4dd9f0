"""What fine-tuning is like for either kind of model."""

LEAST_PAIRS = 20
TUNABLE = "steps learning_rate dev_pairs score_every save_every seed".split()


def default_steps(wanted: int) -> int:
    return min(max(wanted, 30), 3000)
