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
const BUCKETS: usize = 8192;
/// How far past its own bucket a name may lie. A worse hash does not compile.
const MOST_PROBES: usize = 8;

#[derive(Clone, Copy)]
struct Entity {
    /// The name's first eight bytes.
    key: u64,
    value: Characters,
    /// Where the name lies in `LIST`.
    start: u16,
    length: u8,
}

static ENTITIES: [Entity; COUNT] = read_list();
/// Indexes into `ENTITIES`, by linear probing. An empty bucket points past its end.
static TABLE: [u16; BUCKETS] = build_table();

/// The value of the name `text[start..end]`, which includes its semicolon if it has one.
#[inline(always)]
pub fn find(text: &[u8], start: usize, end: usize) -> Option<Characters> {
    let key = packed(text, start, end).unwrap_or_else(|| packed_bytewise(&text[start..end]));
    let length = end - start;
    let mut at = bucket(key, length);
    loop {
        let entity = ENTITIES.get(usize::from(TABLE[at]))?;
        let name = || &LIST[usize::from(entity.start)..][..length];
        if entity.key == key
            && usize::from(entity.length) == length
            && (length <= 8 || *name() == text[start..end])
        {
            return Some(entity.value);
        }
        at = (at + 1) % BUCKETS;
    }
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
    let (mut table, mut index) = ([u16::MAX; BUCKETS], 0);
    while index < COUNT {
        let home = bucket(ENTITIES[index].key, ENTITIES[index].length as usize);
        let mut at = home;
        while table[at] != u16::MAX {
            at = (at + 1) % BUCKETS;
        }
        assert!(at.wrapping_sub(home) % BUCKETS <= MOST_PROBES);
        table[at] = index as u16;
        index += 1;
    }
    table
}

const fn read_list() -> [Entity; COUNT] {
    let mut entities =
        [Entity { key: 0, value: Characters::new('\0', None), start: 0, length: 0 }; COUNT];
    let (mut rest, mut index) = (LIST, 0);
    while index < COUNT {
        let start = (LIST.len() - rest.len()) as u16;
        let name = take_word(&mut rest);
        let first = code_point(take_word(&mut rest));
        let line_ended = LIST[LIST.len() - rest.len() - 1] == b'\n';
        let second = if line_ended { None } else { Some(code_point(take_word(&mut rest))) };
        entities[index] = Entity {
            key: packed_bytewise(name),
            value: Characters::new(first, second),
            start,
            length: name.len() as u8,
        };
        index += 1;
    }
    assert!(rest.is_empty());
    entities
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
