//! `tables --match`.

use std::convert::Infallible;
use std::str::FromStr;

use regex::Regex;

/// Text to look for, both as it is written and as a regular expression, if it is one.
#[derive(Clone, Debug)]
pub struct Pattern {
    literal: String,
    regex: Option<Regex>,
}

impl Pattern {
    pub fn is_match(&self, text: &str) -> bool {
        text.contains(&self.literal) || self.regex.as_ref().is_some_and(|it| it.is_match(text))
    }

    /// What to add to the message that nothing matches.
    pub fn hint(&self) -> &'static str {
        if self.regex.is_some() {
            ""
        } else {
            " (the pattern is not a regular expression, and was taken as text)"
        }
    }
}

impl FromStr for Pattern {
    type Err = Infallible;

    fn from_str(source: &str) -> Result<Self, Infallible> {
        // Text that is copied from a page has no-break spaces, which are plain ones by now.
        let literal = source.replace(char::is_whitespace, " ");
        Ok(Self { regex: Regex::new(&literal).ok(), literal })
    }
}
