//! The `nomhtml` command.

fn main() {}
