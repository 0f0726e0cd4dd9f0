#!/usr/bin/env bash
# Rebuilds the German or the French adapter, in WORK/LANGUAGE-3.
# Usage: recipes/weights/language.sh DATA WORK de|fr
set -euo pipefail
data=$1 work=$2 language=$3
europarl=$([ "$language" = de ] && echo europarl || echo europarl-multiref)
mkdir -p "$work"

parashape train "$data"/bilingual/{tatoeba,"$europarl"}."$language"-en.tsv.gz \
    --languages "$language" en --only "$language" --backbone google-t5/t5-base \
    --steps 160 --out "$work/$language-1" --resume

finetune() { # round, pairs, steps, learning rate
    python -m recipes.weights.language_pairs "$language" --data "$data" --work "$work" \
        --round "$1" --pairs "$2"
    printf 'learning_rate = %s\nscore_every = %s\n' "$4" "$3" >"$work/finetune.toml"
    parashape finetune "$work/pairs.$language.tsv" --model "$work/$language-$1" --steps "$3" \
        --config "$work/finetune.toml" --out "$work/$language-$(($1 + 1))" --resume
}
finetune 1 9000 420 6e-4
finetune 2 4400 200 4e-4
# Proposals follow the first round's pairs, as the second favours rare constructions.
cp "$work/$language-2/languages.json" "$work/$language-3"
