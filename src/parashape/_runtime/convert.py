"""Hub weights to CTranslate2 int8 models.

CTranslate2's own converter loads a model through PyTorch and transformers, which would add
gigabytes to every install. Its model specs take NumPy arrays, so we fill them directly.
"""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from ctranslate2.specs.common_spec import EmbeddingsMerge
from numpy.typing import NDArray

from parashape._runtime.hub import HubModel, load_tokenizer

Weights = dict[str, NDArray[Any]]


def convert_encoder(base: HubModel, weights: Weights, folder: Path) -> None:
    """A BERT or RoBERTa encoder, its weights named as in transformers' `BertModel`."""
    config = json.loads(base.file("config.json").read_bytes())
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    first = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"][first:]
    _norm(encoder.layernorm_embedding, weights, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        projections = [f"{at}.attention.self.{part}" for part in ("query", "key", "value")]
        _linear(layer.self_attention.linear[0], weights, *projections)
        _linear(layer.self_attention.linear[1], weights, f"{at}.attention.output.dense")
        _norm(layer.self_attention.layer_norm, weights, f"{at}.attention.output.LayerNorm")
        _linear(layer.ffn.linear_0, weights, f"{at}.intermediate.dense")
        _linear(layer.ffn.linear_1, weights, f"{at}.output.dense")
        _norm(layer.ffn.layer_norm, weights, f"{at}.output.LayerNorm")
    model = specs.TransformerEncoderModelSpec(encoder)
    model.register_vocabulary(_vocabulary(base))
    model.config.unk_token = "<unk>" if config["model_type"] == "roberta" else "[UNK]"
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    _save(model, base, folder)


def convert_bart(
    base: HubModel,
    weights: Weights,
    added_tokens: Sequence[str],
    added_vectors: NDArray[np.float32],
    folder: Path,
) -> None:
    """BART, its weights named as in `BartModel`, with tokens that only its encoder reads."""
    config = json.loads(base.file("config.json").read_bytes())
    model = specs.TransformerSpec.from_config(
        (config["encoder_layers"], config["decoder_layers"]),
        config["encoder_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    shared = weights["shared.weight"]
    model.encoder.embeddings[0].weight = np.concatenate([shared, added_vectors])
    model.decoder.embeddings.weight = model.decoder.projection.weight = shared
    for side, stack in (("encoder", model.encoder), ("decoder", model.decoder)):
        stack.scale_embeddings = False
        # BART never uses its first two position vectors.
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"][2:]
        _norm(stack.layernorm_embedding, weights, f"{side}.layernorm_embedding")
        for number, layer in enumerate(stack.layer):
            _bart_layer(layer, weights, f"{side}.layers.{number}")
    vocabulary = _vocabulary(base)
    model.register_source_vocabulary([*vocabulary, *added_tokens])
    model.register_target_vocabulary(vocabulary)
    model.config.decoder_start_token = "</s>"
    _save(model, base, folder)


def convert_t5(base: HubModel, weights: Weights, folder: Path) -> None:
    """T5, its weights named as in `T5ForConditionalGeneration`."""
    config = json.loads(base.file("config.json").read_bytes())
    is_gated = "encoder.block.0.layer.1.DenseReluDense.wi_0.weight" in weights
    model = specs.TransformerSpec.from_config(
        (config["num_layers"], config.get("num_decoder_layers") or config["num_layers"]),
        config["num_heads"],
        pre_norm=True,
        activation=specs.Activation.GELUTanh if is_gated else specs.Activation.RELU,
        ffn_glu=is_gated,
        relative_attention_bias=True,
        rms_norm=True,
    )
    shared = weights["shared.weight"]
    model.encoder.embeddings[0].weight = model.decoder.embeddings.weight = shared
    model.decoder.projection.weight = weights.get("lm_head.weight", shared)
    is_tied = config.get("tie_word_embeddings", True) and config["model_type"] == "t5"
    if config.get("scale_decoder_outputs", is_tied):
        model.decoder.scale_outputs = config["d_model"] ** -0.5
    reach = np.int32(config.get("relative_attention_max_distance", 128))
    for side, stack in (("encoder", model.encoder), ("decoder", model.decoder)):
        stack.scale_embeddings = False
        _norm(stack.layer_norm, weights, f"{side}.final_layer_norm")
        bias = weights[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        for number, layer in enumerate(stack.layer):
            layer.self_attention.relative_attention_bias = bias
            layer.self_attention.relative_attention_max_distance = reach
            _t5_layer(layer, weights, f"{side}.block.{number}.layer", is_gated)
    vocabulary = _vocabulary(base)
    vocabulary += [f"<unused_{number}>" for number in range(len(shared) - len(vocabulary))]
    model.register_source_vocabulary(vocabulary)
    model.register_target_vocabulary(vocabulary)
    model.config.bos_token = model.config.decoder_start_token = "<pad>"
    _save(model, base, folder)


def _t5_layer(layer: Any, weights: Weights, at: str, is_gated: bool) -> None:
    attentions: list[tuple[Any, str, Sequence[str]]]
    attentions = [(layer.self_attention, "SelfAttention", ("qkv", "o"))]
    if at.startswith("decoder"):
        attentions.append((layer.attention, "EncDecAttention", ("q", "kv", "o")))
    for number, (spec, name, groups) in enumerate(attentions):
        spec.queries_scale = 1.0
        _norm(spec.layer_norm, weights, f"{at}.{number}.layer_norm")
        for linear, group in zip(spec.linear, groups, strict=True):
            _linear(linear, weights, *(f"{at}.{number}.{name}.{part}" for part in group))
    dense = f"{at}.{len(attentions)}.DenseReluDense"
    _norm(layer.ffn.layer_norm, weights, f"{at}.{len(attentions)}.layer_norm")
    _linear(layer.ffn.linear_0, weights, f"{dense}.wi_0" if is_gated else f"{dense}.wi")
    if is_gated:
        _linear(layer.ffn.linear_0_noact, weights, f"{dense}.wi_1")
    _linear(layer.ffn.linear_1, weights, f"{dense}.wo")


def _bart_layer(layer: Any, weights: Weights, at: str) -> None:
    own, cross = f"{at}.self_attn", f"{at}.encoder_attn"
    _linear(layer.self_attention.linear[0], weights, *(f"{own}.{part}_proj" for part in "qkv"))
    _linear(layer.self_attention.linear[1], weights, f"{own}.out_proj")
    _norm(layer.self_attention.layer_norm, weights, f"{own}_layer_norm")
    if at.startswith("decoder"):
        _linear(layer.attention.linear[0], weights, f"{cross}.q_proj")
        _linear(layer.attention.linear[1], weights, f"{cross}.k_proj", f"{cross}.v_proj")
        _linear(layer.attention.linear[2], weights, f"{cross}.out_proj")
        _norm(layer.attention.layer_norm, weights, f"{cross}_layer_norm")
    _linear(layer.ffn.linear_0, weights, f"{at}.fc1")
    _linear(layer.ffn.linear_1, weights, f"{at}.fc2")
    _norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")


def _linear(spec: Any, weights: Weights, *fused: str) -> None:
    spec.weight = np.concatenate([weights[f"{name}.weight"] for name in fused])
    if f"{fused[0]}.bias" in weights:
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in fused])


def _norm(spec: Any, weights: Weights, name: str) -> None:
    spec.gamma = weights[f"{name}.weight"]
    if f"{name}.bias" in weights:
        spec.beta = weights[f"{name}.bias"]


def _vocabulary(base: HubModel) -> list[str]:
    ids = load_tokenizer(base.file("tokenizer.json")).get_vocab()
    return sorted(ids, key=ids.__getitem__)


def _save(model: Any, base: HubModel, folder: Path) -> None:
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(folder))
    shutil.copyfile(base.file("tokenizer.json"), folder / "tokenizer.json")
