//! The default limits, at their real sizes.

use nomhtml::tokenizer::Config;
use nomhtml::{Event, Limit, LimitError};

const MIB: usize = 1 << 20;

#[test]
fn long_text_is_cut_at_the_same_places_however_it_is_fed() {
    // The reference straddles the first cut, and the CR LF the second.
    let html = format!("{}&amp;{}\r\nb", "a".repeat(16 * MIB - 2), "a".repeat(16 * MIB - 6));
    for size in [65_521, usize::MAX] {
        let mut pieces = Vec::new();
        let mut keep = |event: &Event<'_>| {
            if let Event::Text(text) = event {
                pieces.push((text.data.chars().next(), text.data.len()));
            }
        };
        crate::feed(&html, size, Config::default(), &mut keep).unwrap();
        let expected = [(Some('a'), 16 * MIB - 2), (Some('&'), 16 * MIB - 5), (Some('\n'), 2)];
        assert_eq!(pieces, expected);
    }
}

#[test]
fn a_token_may_be_128_mib_and_no_longer() {
    let comment = |length| format!("<p><!--{}-->", "a".repeat(length - "<!---->".len()));
    let refusal = LimitError { limit: Limit::TokenBytes, max: 128 << 20, offset: 3 };
    for (length, expected) in [(128 * MIB, (2, None)), (128 * MIB + 1, (1, Some(refusal)))] {
        let html = comment(length);
        for size in [MIB, usize::MAX] {
            let mut events = 0;
            let error = crate::feed(&html, size, Config::default(), &mut |_| events += 1).err();
            assert_eq!((events, error), expected);
        }
    }
}

#[test]
fn a_tag_may_have_100_000_attributes_and_no_more() {
    let refusal = LimitError { limit: Limit::Attributes, max: 100_000, offset: 0 };
    for (count, expected) in [(100_000, (100_000, None)), (100_001, (0, Some(refusal)))] {
        let attributes: String = (0..count).map(|number| format!(" a{number}")).collect();
        for size in [4096, usize::MAX] {
            let mut found = 0;
            let mut count = |event: &Event<'_>| {
                if let Event::StartTag(tag) = event {
                    found = tag.attributes.len();
                }
            };
            let error =
                crate::feed(&format!("<p{attributes}>"), size, Config::default(), &mut count).err();
            assert_eq!((found, error), expected);
        }
    }
}

#[test]
fn a_long_word_after_an_ampersand_is_cut_but_a_number_is_not() {
    for (opening, expected) in [("&", [16 * MIB, 2].as_slice()), ("&#x", &[3])] {
        let mut lengths = Vec::new();
        let mut keep = |event: &Event<'_>| {
            if let Event::Text(text) = event {
                lengths.push(text.data.len());
            }
        };
        let html = opening.to_owned() + &"b".repeat(16 * MIB + 1);
        crate::feed(&html, MIB, Config::default(), &mut keep).unwrap();
        assert_eq!(lengths, expected);
    }
}
