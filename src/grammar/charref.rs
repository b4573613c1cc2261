//! Character references: `&amp;`, `&#38;` and `&#x26;`.

use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::{delimited, preceded, terminated};

use super::class::{ALPHANUMERIC, Class, DIGIT, HEX_DIGIT};
use super::combinator::{ahead, check, not, skip};
use super::entities::{self, LONGEST_NAME};
use super::error::ErrorCode::{self, *};
use super::input::Input;
use super::leaf::{MISMATCH, byte, error, fold_of, many_of, one_of};
use super::rule::{Rule, parser};
use super::state::SpecState::*;
pub use crate::scan::Characters;
use crate::scan::find_in_word;

/// Stands for every number above Unicode's last.
const TOO_LARGE: u32 = 0x11_0000;

const HEX_MARK: &Class = &Class::of(b"xX");

/// A reference in text. Yields the one or two characters that it stands for.
///
/// - `&notin; &notit;` ⇒ `!missing-semicolon-after-character-reference "∉ ¬it;"`
#[inline(always)]
pub fn reference<I: Input>() -> impl Rule<I, Characters> {
    reference_with(legacy_name()).rule("reference", &[CharacterReferenceState])
}

/// A reference in an attribute's value, where the `&copy` of `?a&copy=1` or `&copyright` is not one.
///
/// - `<a b="?c&copy=1&copy;">` ⇒ `<a b="?c&copy=1©">`
#[inline(always)]
pub fn attribute_reference<I: Input>() -> impl Rule<I, Characters> {
    let parameter = (many_of(ALPHANUMERIC), byte(b'='));
    let whole_word = terminated(legacy_name(), not(one_of(ALPHANUMERIC)));
    reference_with(preceded(not(parameter), whole_word))
        .rule("attribute_reference", &[CharacterReferenceState])
}

#[inline(always)]
fn reference_with<I: Input>(legacy_name: impl Rule<I, Characters>) -> impl Rule<I, Characters> {
    let named = alt((terminated_name(), terminated(legacy_name, missing_semicolon())));
    preceded(byte(b'&'), alt((numeric(), named.states(&[NamedCharacterReferenceState]))))
}

/// Nothing, if a [`reference()`] is next. It looks only a bounded way ahead.
#[inline(always)]
pub(super) fn reference_ahead<I: Input>() -> impl Rule<I, ()> {
    let first_digit = alt((one_of(DIGIT), preceded(one_of(HEX_MARK), one_of(HEX_DIGIT))));
    let named = skip(alt((terminated_name(), legacy_name())));
    ahead(preceded(byte(b'&'), alt((preceded(byte(b'#'), first_digit), named))))
}

/// An `&` that starts no reference, and is text.
///
/// - `&nope;` ⇒ `!unknown-named-character-reference "&nope;"`
#[inline(always)]
pub fn lone_ampersand<I: Input>() -> impl Rule<I, ()> {
    let no_digits = error(AbsenceOfDigitsInNumericCharacterReference);
    let unknown = error(UnknownNamedCharacterReference);
    let word = (one_of(ALPHANUMERIC), many_of(ALPHANUMERIC));
    let complaint = alt((
        skip((byte(b'#'), opt(one_of(HEX_MARK)), no_digits))
            .states(&[NumericCharacterReferenceState]),
        skip((not(legacy_name()), word, opt((unknown, byte(b';')))))
            .states(&[NamedCharacterReferenceState, AmbiguousAmpersandState]),
    ));
    preceded(byte(b'&'), check(complaint)).rule("lone_ampersand", &[CharacterReferenceState])
}

/// `#38;` or `#x26;`. The semicolon may be missing.
///
/// - `&#38;&#x26;` ⇒ `"&&"`
#[inline(always)]
fn numeric<I: Input>() -> impl Rule<I, Characters> {
    let decimal = number(DIGIT, 10)
        .states(&[DecimalCharacterReferenceStartState, DecimalCharacterReferenceState]);
    let hexadecimal = preceded(one_of(HEX_MARK), number(HEX_DIGIT, 16))
        .states(&[HexadecimalCharacterReferenceStartState, HexadecimalCharacterReferenceState]);
    let semicolon = alt((byte(b';'), missing_semicolon()));
    character_of(delimited(byte(b'#'), alt((decimal, hexadecimal)), semicolon))
        .rule("numeric", &[NumericCharacterReferenceState, NumericCharacterReferenceEndState])
}

/// Any number of digits, but at least one. Yields their value.
#[inline(always)]
fn number<I: Input>(digits: &'static Class, radix: u32) -> impl Rule<I, u32> {
    // This is the value of `0` to `9`, `A` to `F` and `a` to `f` alike.
    let value = |digit: u8| u32::from(digit % 16 + digit / 64 * 9);
    let add = move |number: u32, digit| (number * radix + value(digit)).min(TOO_LARGE);
    preceded(ahead(one_of(digits)), fold_of(digits, 0, add))
}

#[inline(always)]
fn missing_semicolon<I: Input>() -> impl Rule<I, ()> {
    error(MissingSemicolonAfterCharacterReference)
}

/// One of the standard's names, with its semicolon.
#[inline(always)]
fn terminated_name<I: Input>() -> impl Rule<I, Characters> {
    parser!(|input| {
        let (text, start) = (input.text(), input.at());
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
        let (end, value) = entities::find_legacy(input.text(), input.at()).ok_or(MISMATCH)?;
        Ok((input.moved_to(end), value))
    })
}

/// The character that `number` names, with a parse error after it if it should not.
#[inline(always)]
fn character_of<I: Input>(mut number: impl Rule<I, u32>) -> impl Rule<I, Characters> {
    parser!(|input| {
        let (rest, number) = number.attempt(input)?;
        let (character, fault) = match char::from_u32(number) {
            Some(plain) if is_plain(plain) => (plain, None),
            _ => numbered_character(number),
        };
        let rest = fault.map_or(rest, |code| rest.with_error(code, rest.at()));
        Ok((rest, Characters::new(character, None)))
    })
}

/// Whether a reference may name `character`. It nearly always may, so this takes one branch.
#[inline(always)]
fn is_plain(character: char) -> bool {
    (character >= ' ') & !('\x7F'..'\u{A0}').contains(&character) & !is_noncharacter(character)
}

/// - `&#128;` ⇒ `!control-character-reference "€"`
#[inline(never)]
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
pub(crate) fn is_noncharacter(character: char) -> bool {
    matches!(character, '\u{FDD0}'..='\u{FDEF}') || u32::from(character) & 0xFFFE == 0xFFFE
}
