//! The `nomhtml-diff` command.

fn main() {}
