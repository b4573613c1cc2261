//! Character references: `&amp;`, `&#38;` and `&#x26;`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use super::ErrorCode::{self, *};
use super::class::{ALPHANUMERIC, Class, DIGIT, HEX_DIGIT};
use super::combinator::{ahead, check, not, run_of, skip};
use super::entities::{self, LONGEST_NAME};
use super::leaf::{MISMATCH, byte, error, many_of, one_of, parser};
use super::{Input, Rule, Run};
use crate::scan::{Characters, find_in_word};

#[derive(Clone, Copy, Debug)]
pub enum Reference {
    Named(Characters),
    Numeric { digits: Run, radix: u32 },
}

/// Stands for every number above Unicode's last.
const TOO_LARGE: u32 = 0x11_0000;

const HEX_MARK: &Class = &Class::of(b"xX");

/// A reference in text.
///
/// - `&notin; &notit;` ⇒ `!missing-semicolon-after-character-reference "∉ ¬it;"`
///
/// Spec: `#character-reference-state`.
#[inline(always)]
pub fn reference<I: Input>() -> impl Rule<I, Reference> {
    reference_with(legacy_name())
}

/// A reference in an attribute's value, where the `&copy` of `?a&copy=1` or `&copyright` is not one.
///
/// - `<a b="?c&copy=1&copy;">` ⇒ `<a b="?c&copy=1©">`
///
/// Spec: `#named-character-reference-state`.
#[inline(always)]
pub fn attribute_reference<I: Input>() -> impl Rule<I, Reference> {
    let parameter = (many_of(ALPHANUMERIC), byte(b'='));
    let whole_word = terminated(legacy_name(), not(one_of(ALPHANUMERIC)));
    reference_with(preceded(not(parameter), whole_word))
}

#[inline(always)]
fn reference_with<I: Input>(legacy_name: impl Rule<I, Characters>) -> impl Rule<I, Reference> {
    let named = alt((terminated_name(), terminated(legacy_name, missing_semicolon())));
    preceded(byte(b'&'), alt((numeric(), named.map(Reference::Named))))
}

/// Nothing, if a [`reference`] is next. It looks only a bounded way ahead.
#[inline(always)]
pub(super) fn reference_ahead<I: Input>() -> impl Rule<I, ()> {
    let first_digit = alt((one_of(DIGIT), preceded(one_of(HEX_MARK), one_of(HEX_DIGIT))));
    let named = skip(alt((terminated_name(), legacy_name())));
    ahead(preceded(byte(b'&'), alt((preceded(byte(b'#'), first_digit), named))))
}

/// An `&` that starts no reference, and is text.
///
/// - `&nope;` ⇒ `!unknown-named-character-reference "&nope;"`
///
/// Spec: `#ambiguous-ampersand-state`, and the two states that expect a first digit.
#[inline(always)]
pub fn lone_ampersand<I: Input>() -> impl Rule<I, ()> {
    let no_digits = error(AbsenceOfDigitsInNumericCharacterReference);
    let unknown = error(UnknownNamedCharacterReference);
    let complaint = alt((
        skip((byte(b'#'), opt(one_of(HEX_MARK)), no_digits)),
        skip((not(legacy_name()), some_of(ALPHANUMERIC), unknown, byte(b';'))),
    ));
    preceded(byte(b'&'), check(complaint))
}

/// `#38;` or `#x26;`. The semicolon may be missing.
///
/// - `&#38;&#x26;` ⇒ `"&&"`
///
/// Spec: `#numeric-character-reference-state` to `#decimal-character-reference-state`.
#[inline(always)]
fn numeric<I: Input>() -> impl Rule<I, Reference> {
    let in_radix = |radix| move |digits| Reference::Numeric { digits, radix };
    let number = alt((
        some_of(DIGIT).map(in_radix(10)),
        preceded(one_of(HEX_MARK), some_of(HEX_DIGIT)).map(in_radix(16)),
    ));
    preceded(byte(b'#'), terminated(number, alt((byte(b';'), missing_semicolon()))))
}

#[inline(always)]
fn some_of<I: Input>(class: &'static Class) -> impl Rule<I, Run> {
    run_of((one_of(class), many_of(class)))
}

#[inline(always)]
fn missing_semicolon<I: Input>() -> impl Rule<I, ()> {
    error(MissingSemicolonAfterCharacterReference)
}

/// One of the standard's names, with its semicolon.
#[inline(always)]
fn terminated_name<I: Input>() -> impl Rule<I, Characters> {
    parser!(|input| {
        let (text, start) = (input.cursor().text, input.at());
        // Most names are short, and the table refuses whatever else a near semicolon ends.
        let word_end = || ALPHANUMERIC.skip(&text[..text.len().min(start + LONGEST_NAME)], start);
        let end = find_in_word(text, start, b';').unwrap_or_else(word_end);
        let (rest, ()) = byte(b';').attempt(input.moved_to(end))?;
        Ok((rest, entities::find(text, start, rest.at()).ok_or(MISMATCH)?))
    })
}

/// The longest of the names that need no semicolon. It is tried after [`terminated_name`], which
/// has waited for the whole word.
#[inline(always)]
fn legacy_name<I: Input>() -> impl Rule<I, Characters> {
    parser!(|input| {
        let (end, value) =
            entities::find_legacy(input.cursor().text, input.at()).ok_or(MISMATCH)?;
        Ok((input.moved_to(end), value))
    })
}

impl Reference {
    /// What the reference stands for, and what is wrong with that. `text` is what it was found in.
    #[inline(always)]
    pub fn resolve(self, text: &[u8]) -> (Characters, Option<ErrorCode>) {
        match self {
            Self::Named(value) => (value, None),
            Self::Numeric { digits, radix } => {
                // This is the value of `0` to `9`, `A` to `F` and `a` to `f` alike.
                let value = |digit: &u8| u32::from(digit % 16 + digit / 64 * 9);
                let add = |number: u32, digit: u32| (number * radix + digit).min(TOO_LARGE);
                let number = text[digits.start..digits.end].iter().map(value).fold(0, add);
                let (character, error) = numbered_character(number);
                (Characters::new(character, None), error)
            }
        }
    }
}

/// - `&#128;` ⇒ `!control-character-reference "€"`
///
/// Spec: `#numeric-character-reference-end-state`.
#[inline(always)]
fn numbered_character(number: u32) -> (char, Option<ErrorCode>) {
    /// The numbers from 0x80 to 0x9F mean what those bytes mean in windows-1252.
    const WINDOWS_1252: [char; 32] = [
        '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž',
        '\u{8F}', '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}',
        'ž', 'Ÿ',
    ];
    let replaced = |code| (char::REPLACEMENT_CHARACTER, Some(code));
    match char::from_u32(number) {
        None if number == TOO_LARGE => replaced(CharacterReferenceOutsideUnicodeRange),
        None => replaced(SurrogateCharacterReference),
        Some('\0') => replaced(NullCharacterReference),
        Some('\u{80}'..='\u{9F}') => {
            (WINDOWS_1252[number as usize - 0x80], Some(ControlCharacterReference))
        }
        Some(space @ ('\t' | '\n' | '\x0C')) => (space, None),
        Some(control @ (..' ' | '\x7F')) => (control, Some(ControlCharacterReference)),
        Some(other) => (other, is_noncharacter(other).then_some(NoncharacterCharacterReference)),
    }
}

/// Whether Unicode reserves `character` for ever.
#[inline]
pub fn is_noncharacter(character: char) -> bool {
    matches!(character, '\u{FDD0}'..='\u{FDEF}') || u32::from(character) & 0xFFFE == 0xFFFE
}
