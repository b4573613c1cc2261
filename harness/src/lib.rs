//! A differential test bench for HTML tokenizers.
