"""Training an adapter on a pretrained backbone, from translations and from paraphrases."""
