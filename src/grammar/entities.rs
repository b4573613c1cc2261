//! The standard's named character references, as a hash table that is built when compiling.

use super::class::ALPHANUMERIC;
use crate::scan::{Characters, packed, packed_bytewise};

/// One name a line, followed by its code points in hexadecimal. `tools/entities.py` writes it.
static LIST: &[u8] = include_bytes!("entities.txt");

const COUNT: usize = 2231;
/// Without its semicolon: `CounterClockwiseContourIntegral`.
pub const LONGEST_NAME: usize = 31;
/// Of the names that need no semicolon: `frac12`.
const LONGEST_LEGACY_NAME: usize = 6;
const BUCKETS: usize = 16384;
/// How far past its own bucket a name may lie. A worse hash does not compile.
const MOST_PROBES: usize = 8;

#[derive(Clone, Copy)]
struct Entity {
    /// The name's first eight bytes.
    key: u64,
    value: Characters,
}

const LISTED: ([Entity; COUNT], [u16; COUNT]) = read_list();
static ENTITIES: [Entity; COUNT] = LISTED.0;
/// Where each name starts in `LIST`.
static STARTS: [u16; COUNT] = LISTED.1;
/// Indexes into `ENTITIES`, by linear probing. An empty bucket points past its end.
static TABLE: [u16; BUCKETS] = build_table();

/// The value of the name `text[start..end]`, which ends in a semicolon or is a short word.
#[inline(always)]
pub fn find(text: &[u8], start: usize, end: usize) -> Option<Characters> {
    let key = packed(text, start, end).unwrap_or_else(|| packed_bytewise(&text[start..end]));
    let length = end - start;
    let mut at = bucket(key, length);
    loop {
        let index = usize::from(TABLE[at]);
        let entity = ENTITIES.get(index)?;
        // A key that holds all of such a name shows where it ends too.
        if entity.key == key && (length <= 8 || is_spelt(index, &text[start..end])) {
            return Some(entity.value);
        }
        std::hint::cold_path();
        at = (at + 1) % BUCKETS;
    }
}

#[inline(never)]
fn is_spelt(index: usize, name: &[u8]) -> bool {
    LIST[STARTS[index].into()..].starts_with(name)
}

/// The end and value of the longest name without a semicolon that starts at `start`.
pub fn find_legacy(text: &[u8], start: usize) -> Option<(usize, Characters)> {
    let longest = ALPHANUMERIC.skip(&text[..text.len().min(start + LONGEST_LEGACY_NAME)], start);
    (start + 2..longest + 1).rev().find_map(|end| Some((end, find(text, start, end)?)))
}

#[inline(always)]
const fn bucket(key: u64, length: usize) -> usize {
    let mixed = (key ^ length as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed >> (64 - BUCKETS.ilog2())) as usize
}

const fn build_table() -> [u16; BUCKETS] {
    let (mut table, mut turn) = ([u16::MAX; BUCKETS], 0);
    // Letters and punctuation are what pages use, so they choose their buckets before the symbols.
    while turn < 2 * COUNT {
        let index = turn % COUNT;
        let mut line = LIST.split_at(STARTS[index] as usize).1;
        let (length, first) = (take_word(&mut line).len(), code_point(take_word(&mut line)));
        if (first < '\u{2100}') == (turn < COUNT) {
            let home = bucket(ENTITIES[index].key, length);
            let mut at = home;
            while table[at] != u16::MAX {
                at = (at + 1) % BUCKETS;
            }
            assert!(at.wrapping_sub(home) % BUCKETS <= MOST_PROBES);
            table[at] = index as u16;
        }
        turn += 1;
    }
    table
}

const fn read_list() -> ([Entity; COUNT], [u16; COUNT]) {
    let mut entities = [Entity { key: 0, value: Characters::new('\0', None) }; COUNT];
    let (mut starts, mut rest, mut index) = ([0; COUNT], LIST, 0);
    while index < COUNT {
        starts[index] = (LIST.len() - rest.len()) as u16;
        let key = packed_bytewise(take_word(&mut rest));
        let first = code_point(take_word(&mut rest));
        let line_ended = LIST[LIST.len() - rest.len() - 1] == b'\n';
        let second = if line_ended { None } else { Some(code_point(take_word(&mut rest))) };
        entities[index] = Entity { key, value: Characters::new(first, second) };
        index += 1;
    }
    assert!(rest.is_empty());
    (entities, starts)
}

/// Takes a word, and the space or line feed after it.
const fn take_word(rest: &mut &'static [u8]) -> &'static [u8] {
    let mut length = 0;
    while rest[length] > b' ' {
        length += 1;
    }
    let (word, after) = rest.split_at(length);
    *rest = after.split_at(1).1;
    word
}

const fn code_point(hexadecimal: &[u8]) -> char {
    let (mut number, mut index) = (0, 0);
    while index < hexadecimal.len() {
        number = number * 16 + (hexadecimal[index] as char).to_digit(16).unwrap();
        index += 1;
    }
    char::from_u32(number).unwrap()
}
