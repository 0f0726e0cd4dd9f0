"""An English folder of format 1: frontiers for controls, and entailment in place of a judge."""

import json

import pytest
from safetensors.numpy import load_file

from parashape import Paraphraser
from parashape._generators.pretrained.folder import ADAPTER, ModelFolder
from parashape._generators.pretrained.prompt import SPELLED_LABELS
from parashape._runtime.manifest import MANIFEST
from parashape._training.adapter import AdapterTask

SOURCE, PASSIVE = "The board approved the merger.", "The merger was approved by the board."


@pytest.mark.parametrize(
    "control",
    [
        {"like": "The window was broken by a child."},
        {"form": "passive"},
        {"shape": "NP was VBN PP ."},
    ],
)
def test_it_rewrites_under_each_control(old, control):
    [paraphrase] = old.rewrite(SOURCE, **control).paraphrases
    assert paraphrase.text == PASSIVE
    assert paraphrase.meaning > 0.85


def test_it_proposes_shapes(old):
    assert PASSIVE in [x.text for x in old.rewrite(SOURCE, n=3).paraphrases]


def test_it_fine_tunes_and_stays_format_1(english_format_1, command, tmp_path):
    pairs = "".join(f"We sold {n} boats there.\tThere, we sold {n} boats.\n" for n in range(2, 40))
    (tmp_path / "pairs.tsv").write_text(pairs)
    arguments = tmp_path / "pairs.tsv", "--model", english_format_1, "--steps", 1
    assert command("finetune", *arguments, "--out", tmp_path / "tuned")[0] == 0
    assert json.loads((tmp_path / "tuned" / MANIFEST).read_text())["format"] == 1
    assert len(load_file(tmp_path / "tuned" / ADAPTER)["label_vectors"]) == len(SPELLED_LABELS)


@pytest.mark.parametrize("had_exported", [True, False])
def test_an_unfinished_run_of_the_first_release_resumes(
    english_format_1, command, tmp_path, monkeypatch, had_exported
):
    """Such a run began with that release's shipped model, and made other examples of its pairs."""
    pairs = "".join(f"We sold {n} boats there.\tThere, we sold {n} boats.\n" for n in range(2, 22))
    (tmp_path / "pairs.tsv").write_text(pairs)
    (tmp_path / "run.toml").write_text(f"save_every = 1\nscore_every = {2 - had_exported}")
    out, batch = tmp_path / "out", AdapterTask.batch
    run = "finetune", tmp_path / "pairs.tsv", "--config", tmp_path / "run.toml", "--steps", 2

    def breaking(task, index, step):
        if step:
            raise KeyboardInterrupt
        return batch(task, index, step)

    with monkeypatch.context() as patch:
        patch.setattr(AdapterTask, "batch", breaking)
        patch.setattr(AdapterTask, "settings", lambda _: {"rank": 32, "data": "its own"})
        patch.setattr(AdapterTask, "rate_factor", lambda _, x: 1.0 if "lora_A" in x else 3.0)
        patch.setattr(ModelFolder, "fingerprint", lambda _: "0d566ebb")
        assert command(*run, "--model", english_format_1, "--out", out)[0] != 0
    assert (out / MANIFEST).exists() == had_exported
    status, _, err = command(*run, "--out", out, "--resume")
    assert (status, "Resuming after step 1 of 2" in err) == (0, True)
    assert Paraphraser(out).rewrite(SOURCE, form="passive").best == PASSIVE


@pytest.fixture(scope="module")
def old(english_format_1):
    return Paraphraser(english_format_1)
