//! Cases near the witnesses of faults, in which the same faults are likely to show in other ways.

use std::collections::BTreeSet;

use nomhtml::State;

use super::{Focus, case};
use crate::Case;
use crate::exhaust::entries;

/// The ways into other kinds of text, besides the ways into the states of markup.
const OPENINGS: &[&str] = &[
    "a",
    "<title>",
    "<xmp>",
    "<script>",
    "<script><!--",
    "<plaintext>",
    "<svg>",
    "<svg><![CDATA[",
];
const ENDINGS: &[&str] = &["", ">", "a'\">", "a=a>"];
/// How many generated cases get a witness put into them.
const GRAFTS: u64 = 3000;

/// What sets each witness off, in every state; then generated cases with a witness put into them.
pub fn of(witnesses: Vec<Case>, seed: u64, focus: Focus) -> impl Iterator<Item = Case> + Send {
    let triggers = BTreeSet::from_iter(witnesses.iter().flat_map(triggers));
    let live = witnesses.first().is_some_and(|it| it.options.live);
    let in_states = triggers.into_iter().flat_map(move |chunks| {
        let ways = entries().filter(|it| it.initial_state == State::Data).map(|it| it.prefix);
        let around = ways
            .chain(OPENINGS.iter().copied())
            .flat_map(|way| ENDINGS.iter().map(move |end| (way, end)));
        around.map(move |(way, end)| {
            let trigger = Case::from_chunks(&chunks);
            let cuts = trigger.cuts.iter().map(|cut| way.len() + cut).collect();
            let mut case = Case { cuts, ..Case::new([way, &trigger.input, end].concat()) };
            case.options.live = live;
            case
        })
    });
    let mut random = fastrand::Rng::with_seed(seed);
    let grafts = (0..GRAFTS).zip(witnesses.into_iter().cycle()).map(move |(index, witness)| {
        let host = case(!seed, index, focus);
        let at = host.input.floor_char_boundary(random.usize(..=host.input.len().min(200)));
        let at = if random.bool() { host.input[..at].rfind('<').unwrap_or(at) } else { at };
        let input = [
            &host.input[..at],
            &witness.input,
            &host.input[at..host.input.floor_char_boundary(at + 100)],
        ]
        .concat();
        Case {
            input,
            cuts: witness.cuts.iter().map(|cut| at + cut).collect(),
            options: witness.options,
        }
    });
    in_states.chain(grafts)
}

/// The unusual characters and the references in a witness, as chunks, with the cuts beside them.
fn triggers(witness: &Case) -> Vec<Vec<String>> {
    let input = &witness.input;
    let is_unusual = |it: char| !it.is_ascii_lowercase() && !" <>!/=\"-".contains(it);
    let mut triggers = Vec::new();
    let mut from = 0;
    while let Some(start) =
        input[from..].find(is_unusual).map(|at| from + at).filter(|_| triggers.len() < 2)
    {
        let is_reference = input[start..].starts_with('&');
        let goes_on = |it: char| is_unusual(it) || (is_reference && it.is_ascii_lowercase());
        from = input[start..].find(|it| !goes_on(it)).map_or(input.len(), |at| start + at);
        let cuts =
            witness.cuts.iter().filter(|cut| (start..=from).contains(cut)).map(|cut| cut - start);
        triggers.push(
            Case::new(&input[start..from]).with_cuts(cuts).chunks().map(String::from).collect(),
        );
    }
    triggers
}
