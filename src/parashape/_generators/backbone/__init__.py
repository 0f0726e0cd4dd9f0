"""The paper's method on a pretrained backbone: an adapter that follows a masked exemplar."""
