"""`train --backbone`, on tiny random backbones that the tests make."""

import json
import random
import shutil

import pytest
import torch
import toy_grammar as toy
import transformers
from safetensors.torch import load_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

from parashape import Paraphraser
from parashape._cli import main
from parashape._generators.backbone.folder import BackboneFolder
from parashape._generators.backbone.writer import Prompt
from parashape._lang import grammar_of
from parashape._training.backbone import run
from parashape._training.backbone.cycle import own_pairs, pivots
from parashape._training.backbone.examples import make_examples
from parashape._training.backbone.task import BackboneTask

GERMAN = grammar_of("de")
ACTIVE, PASSIVE = "Der Hund jagt den Mann.", "Der Mann wird vom Hund gejagt."
T5 = {"d_model": 32, "d_ff": 64, "d_kv": 8, "num_heads": 4, "num_layers": 2}
T5 |= {"pad_token_id": 1, "eos_token_id": 2, "decoder_start_token_id": 1}
BART = {"d_model": 32, "init_std": 0.3} | {
    f"{side}_{name}": size
    for side in ("encoder", "decoder")
    for name, size in (("layers", 2), ("attention_heads", 4), ("ffn_dim", 64))
}
CONFIGS = {
    "t5": lambda **x: transformers.T5Config(**T5, **x),
    "gated": lambda **x: transformers.T5Config(
        **T5, feed_forward_proj="gated-gelu", tie_word_embeddings=False, **x
    ),
    "bart": lambda **x: transformers.BartConfig(**BART, **x),
}


def backbone(folder, kind="t5"):
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    trainer = trainers.BpeTrainer(
        vocab_size=400,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>"],
        initial_alphabet=[*map(chr, range(33, 127)), *"äöüß"],
        show_progress=False,
    )
    tokenizer.train_from_iterator(map(" ".join, toy.pairs(300)), trainer)
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>" if kind == "bart" else "$A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    torch.manual_seed(0)
    transformers.logging.disable_progress_bar()
    config = CONFIGS[kind](vocab_size=tokenizer.get_vocab_size())
    transformers.AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def training(folder, kind="t5", rows=None, languages=("de", "en")):
    (folder / "corpus.tsv").write_text(toy.table(rows or toy.pairs(400)), "utf-8")
    (folder / "run.toml").write_text("check_corpus = false\nsave_every = 2\nlearning_rate = 0.01")
    options = "--backbone", backbone(folder / kind, kind), "--config", folder / "run.toml"
    return ["train", folder / "corpus.tsv", "--languages", *languages, *options, "--steps", 8]


@pytest.fixture(scope="module", params=CONFIGS)
def trained(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    assert main([*map(str, training(folder, request.param)), "--out", str(folder / "out")]) == 0
    shutil.rmtree(folder / request.param)  # the model must not depend on it
    return folder / "out"


def test_the_converted_model_scores_as_the_trained_one_does(trained):
    folder = BackboneFolder(trained)
    example = Prompt(GERMAN, ACTIVE, ("+passive",)), PASSIVE
    task = BackboneTask(folder.base, folder.alphabet, [example], [])
    batch = task.batch(0, 0) | {"shortlist": torch.arange(len(task.model._words))}
    task.model.float()
    untrained = -task.model(**batch).item()
    task.start_from(trained / "adapter.safetensors")
    expected = -task.model(**batch).item()
    [log_probs] = folder.generator().log_probs([example])
    assert sum(log_probs) / len(log_probs) == pytest.approx(expected, abs=0.05)
    assert abs(untrained - expected) > 0.1


def test_it_rewrites_offline_and_fine_tunes(trained, command, tmp_path):
    assert command("download", "--model", trained, "--out", tmp_path / "offline")[0] == 0
    (tmp_path / "pairs.tsv").write_text(toy.table(toy.pairs(60, ("de", "de"))), "utf-8")
    options = "--model", tmp_path / "offline", "--steps", 2, "--out", tmp_path / "tuned"
    assert command("finetune", tmp_path / "pairs.tsv", *options)[0] == 0
    before, after = (load_file(x / "adapter.safetensors") for x in (trained, tmp_path / "tuned"))
    assert before.keys() == after.keys()
    assert not all(before[name].equal(after[name]) for name in before)
    result = Paraphraser(tmp_path / "tuned").rewrite(ACTIVE, like=PASSIVE)
    assert (result.paraphrases, result.reason[:1]) == ([], '"')  # noise passes no check


def test_a_run_broken_in_the_cycle_ends_as_an_unbroken_one(command, tmp_path, monkeypatch):
    arguments, batch = training(tmp_path), BackboneTask.batch
    assert command(*arguments, "--out", tmp_path / "whole")[0] == 0

    def breaking(task, index, step):
        if step == 3 and (tmp_path / "broken/training" / run.CYCLE).exists():
            raise KeyboardInterrupt
        return batch(task, index, step)

    with monkeypatch.context() as patch:
        patch.setattr(BackboneTask, "batch", breaking)
        assert command(*arguments, "--out", tmp_path / "broken")[0] != 0
    status, _, err = command(*arguments, "--out", tmp_path / "broken", "--resume")
    assert (status, "Resuming after step 2 of 4" in err) == (0, True)
    for name in ("adapter.safetensors", "languages.json"):
        assert (tmp_path / "whole" / name).read_bytes() == (tmp_path / "broken" / name).read_bytes()


def test_a_language_with_no_grammar_takes_its_commonest_words(command, tmp_path):
    arguments = training(tmp_path, languages=("xx", "en"))
    assert command(*arguments, "--only", "xx", "--out", tmp_path / "out")[0] == 0
    assert json.loads((tmp_path / "out/manifest.json").read_text())["languages"] == ["xx"]
    commonest = BackboneFolder(tmp_path / "out").known["words"]["xx"][0]
    grammar = BackboneFolder(tmp_path / "out").grammars["xx"]
    assert grammar.skeleton(f"Qwix zorp {commonest} 7.") == ("_", commonest, "_")


def test_a_backbone_that_cannot_spell_the_corpus_is_refused(refusal, tmp_path):
    rows = [[f"我有{n}本很好的书。", f"I have {n} very good books."] for n in range(300)]
    arguments = training(tmp_path, rows=rows, languages=("zh", "en"))
    line = refusal(*arguments, "--out", tmp_path / "out")
    assert 'can\'t spell "zh": 69% of its tokens' in line
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--preset", "tiny"], "takes no --preset"),
        (["--only", "fr"], "--only takes de or en"),
        (["--languages", "de"], "two --languages"),
        (["--backbone", "."], "has no config.json"),
    ],
)
def test_bad_options_are_refused(refusal, tmp_path, options, cause):
    assert cause in refusal(*training(tmp_path), *options, "--out", tmp_path / "out")


def test_another_family_is_refused(refusal, tmp_path):
    arguments = training(tmp_path)
    (tmp_path / "t5/config.json").write_text('{"model_type": "gpt2"}')
    assert "of the family gpt2" in refusal(*arguments, "--out", tmp_path / "out")


def test_only_pairs_that_keep_their_meaning_are_learned():
    written = [PASSIVE, "Der Mann wird gejagt.", "Der Mann wird nicht vom Hund gejagt.", ACTIVE]

    class Writer:
        def write(self, prompts, beams):
            return [[(text, 0.0)] for text in written]

    translations = [("The dog chases the man.", ACTIVE)] * len(written)
    assert list(own_pairs(Writer(), GERMAN, translations, random.Random(0))) == [(PASSIVE, ACTIVE)]
    found = pivots(GERMAN, [("The dog chases the man.", text) for text in written])
    assert list(found) == [(PASSIVE, ACTIVE), (ACTIVE, PASSIVE)]


def test_no_content_word_of_an_exemplar_reaches_a_prompt():
    pairs = [(ACTIVE, PASSIVE), ("Ein Kind malte das Bild.", "Das Bild wurde gestern gemalt.")] * 30
    made = [prompt for prompt, _ in make_examples(GERMAN, pairs, random.Random(0))]
    assert {"N", "V", "vom"} == {item for prompt in made for item in prompt.skeleton}
    assert {x.skeleton for x in made if x.source == ACTIVE} == {
        (),
        GERMAN.skeleton(PASSIVE),
        GERMAN.skeleton(pairs[1][1]),
    }
