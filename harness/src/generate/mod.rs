//! Generators of cases, shared by `check` and the fuzz targets.
//!
//! All draw on [`arbitrary`]'s bytes, which come from a seed in one and from libFuzzer in the other.

mod cuts;
mod dice;
pub(crate) mod encoded;
mod live;
mod markup;
mod relatives;
mod runs;
mod splice;
pub(crate) mod style;
mod tidy;
mod tree;
mod words;

use arbitrary::{Arbitrary, Unstructured};
use nomhtml::State;

use crate::{BOM, Case, Modes, Options};
pub(crate) use cuts::choose as choose_cuts;
pub(crate) use dice::Dice;
pub(crate) use relatives::of as relatives;
pub(crate) use runs::all as long_runs;
pub(crate) use words::{RAW_ELEMENTS, named_references};

/// What the cases are to stress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    /// The tokenizer, in both kinds of modes.
    #[default]
    Tokens,
    /// Tree construction: mostly misnested markup, in browser modes, with the trees compared.
    Trees,
    /// Each of the two in turn, with the trees compared: for a parser that gives only a tree.
    Both,
}

/// The case with this `index` in the run with this `seed`.
///
/// ```
/// use nomhtml_harness::generate::{Focus, case};
///
/// assert_eq!(case(7, 0, Focus::Tokens), case(7, 0, Focus::Tokens));
/// assert_ne!(case(7, 0, Focus::Tokens), case(8, 0, Focus::Tokens));
/// ```
pub fn case(seed: u64, index: u64, focus: Focus) -> Case {
    let mut bytes = [0; 1024];
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ index).fill(&mut bytes);
    if focus != Focus::Both {
        return from_bytes(&bytes, focus);
    }
    let mut case = from_bytes(&bytes, [Focus::Tokens, Focus::Trees][index as usize % 2]);
    case.options.tree = true;
    case
}

/// The same [`case`] as a [live](Options::live) one, with live content put into it.
pub fn live_case(seed: u64, index: u64, focus: Focus) -> Case {
    let choices = fastrand::Rng::with_seed(!seed.rotate_left(32) ^ index).u128(..).to_le_bytes();
    live::plant(&mut Dice::new(&choices), &case(seed, index, focus))
}

/// The case that these bytes choose.
pub fn from_bytes(bytes: &[u8], focus: Focus) -> Case {
    let dice = &mut Dice::new(bytes);
    // The few bytes for cuts and options are set aside first, as a long input uses up the rest.
    let trimmings = dice.bytes(48);
    let mut input = String::with_capacity(128);
    if dice.one_in(48) {
        input.push_str(BOM);
    }
    let mut needs_tree = false;
    match (focus, dice.below(32)) {
        (Focus::Trees, 0..28) | (Focus::Tokens, 28..) => {
            needs_tree = true;
            tree::write(dice, &mut input);
        }
        (_, 0..14 | 28..30) => markup::write(dice, &mut input),
        (_, 14) => tidy::write(dice, &mut input),
        (_, 15..21 | 30) => splice::fragments(dice, &mut input),
        (_, 21..23) => splice::raw_bytes(dice, &mut input),
        (_, 23..25 | 31) => splice::pages(dice, &mut input),
        _ => runs::write(dice, &mut input),
    }
    if dice.one_in(6) {
        splice::damage(dice, &mut input);
    }
    runs::shift(dice, &mut input);
    let mut case = around(input, trimmings, focus);
    if needs_tree {
        case.options.modes = Modes::Browser;
    }
    case
}

/// `input`, with the cuts and options that `bytes` choose. No bytes choose the defaults.
pub fn around(input: String, bytes: &[u8], focus: Focus) -> Case {
    let dice = &mut Dice::new(bytes);
    Case {
        options: options(dice, input.len(), focus),
        cuts: cuts::choose(dice, input.as_bytes()),
        input,
    }
}

fn options(dice: &mut Dice<'_>, length: usize, focus: Focus) -> Options {
    let mut options = Options {
        scripting: dice.one_in(4),
        raw_charrefs: dice.one_in(3),
        errors: dice.one_in(2),
        positions: dice.one_in(3),
        ..Options::default()
    };
    if focus == Focus::Trees || dice.one_in(5) {
        options.modes = Modes::Browser;
    }
    if focus == Focus::Trees {
        options.tree = true;
        options.fragment = dice.one_in(5).then(|| dice.word(words::CONTEXTS).into());
    } else if dice.one_in(6) {
        use State::*;
        options.initial_state =
            dice.pick(&[Rcdata, Rawtext, ScriptData, ScriptData, Plaintext, Cdata]);
        options.last_start_tag =
            (!dice.one_in(6)).then(|| dice.word(words::LAST_START_TAGS).into());
    }
    let reach = dice.pick(&[length, length, 24]);
    // A long input has more to be refused for, or cut into.
    let choices = if length > 200 { 6 } else { 24 };
    match choices - dice.below(choices) {
        // Room is left for `<![CDATA[`, which the limit is not meant for.
        3 => options.max_token_bytes = Some(10 + dice.below(reach)),
        2 => options.max_attributes = Some(dice.pick(&[0, 1, 2, 3, 16, 17, 30])),
        1 => options.text_piece_bytes = Some(1 + dice.below(reach)),
        _ => {}
    }
    options
}

impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(from_bytes(bytes.bytes(bytes.len())?, Focus::Tokens))
    }
}
