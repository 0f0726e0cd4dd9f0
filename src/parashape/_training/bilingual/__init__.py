"""From a corpus to a bilingual model's folder."""
