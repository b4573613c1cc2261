//! The `nomhtml-diff` command: arguments and output only.

mod bench;
mod chart;
mod check;
mod conformance;
mod exhaust;
mod generate;
mod instructions;
mod judging;
mod matrix;
mod others;
mod replay;
mod shrink;
mod verdict;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Compares HTML tokenizers and parsers with each other and with the standard's tests.
///
/// With no command, checks the built-in corpus and a few seconds of generated cases.
/// Exits with 0 if all is well, 1 if there are findings, and 2 on an error.
#[derive(Parser)]
#[command(name = "nomhtml-diff", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Arguments),
    Conformance(conformance::Arguments),
    Exhaust(exhaust::Arguments),
    Generate(generate::Arguments),
    Replay(replay::Arguments),
    Shrink(shrink::Arguments),
    Matrix(matrix::Arguments),
    Bench(bench::Arguments),
    Instructions(instructions::Arguments),
    Chart(chart::Arguments),
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let outcome = match command.unwrap_or_else(|| Command::Check(check::Arguments::default())) {
        Command::Check(arguments) => check::run(arguments),
        Command::Conformance(arguments) => conformance::run(arguments),
        Command::Exhaust(arguments) => exhaust::run(arguments),
        Command::Generate(arguments) => generate::run(arguments),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Shrink(arguments) => shrink::run(arguments),
        Command::Matrix(arguments) => matrix::run(arguments),
        Command::Bench(arguments) => bench::run(arguments),
        Command::Instructions(arguments) => instructions::run(arguments),
        Command::Chart(arguments) => chart::run(arguments),
    };
    verdict::exit_code(outcome).into()
}
