//! The standard's codes for the parse errors of tokenization.

use std::fmt;

/// Declares each code once, for the enum, its spelling and its description.
macro_rules! error_codes {
    ($($variant:ident $code:literal $description:literal)*) => {
        /// What is wrong, by the name that the standard gives it.
        ///
        /// `surrogate-in-input-stream` is absent because a `str` cannot hold a surrogate.
        ///
        /// ```
        /// assert_eq!(nomhtml::ErrorCode::EofInTag.as_str(), "eof-in-tag");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum ErrorCode {
            $(#[doc = concat!($description, ".")] $variant,)*
        }

        impl ErrorCode {
            /// Every code, in alphabetical order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The standard's spelling of the code.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $code,)*
                }
            }

            /// The fault in a few words.
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$variant => $description,)*
                }
            }
        }
    };
}

error_codes! {
    AbruptClosingOfEmptyComment "abrupt-closing-of-empty-comment"
        "A comment is closed by `<!-->` or `<!--->`"
    AbruptDoctypePublicIdentifier "abrupt-doctype-public-identifier"
        "A `>` inside a doctype's public identifier"
    AbruptDoctypeSystemIdentifier "abrupt-doctype-system-identifier"
        "A `>` inside a doctype's system identifier"
    AbsenceOfDigitsInNumericCharacterReference "absence-of-digits-in-numeric-character-reference"
        "`&#` or `&#x` has no digits"
    CdataInHtmlContent "cdata-in-html-content"
        "`<![CDATA[` outside SVG and MathML"
    CharacterReferenceOutsideUnicodeRange "character-reference-outside-unicode-range"
        "A numeric reference is above U+10FFFF"
    ControlCharacterInInputStream "control-character-in-input-stream"
        "A control character other than white space or NUL"
    ControlCharacterReference "control-character-reference"
        "A numeric reference names a control character"
    DisallowedProcessingInstructionTarget "disallowed-processing-instruction-target"
        "The target is `xml` or `xml-stylesheet`"
    DuplicateAttribute "duplicate-attribute"
        "A tag repeats an attribute's name"
    EndTagWithAttributes "end-tag-with-attributes"
        "An end tag has attributes"
    EndTagWithTrailingSolidus "end-tag-with-trailing-solidus"
        "An end tag ends in `/>`"
    EofBeforeTagName "eof-before-tag-name"
        "The input ends after `<` or `</`"
    EofInCdata "eof-in-cdata"
        "The input ends inside a CDATA section"
    EofInComment "eof-in-comment"
        "The input ends inside a comment"
    EofInDoctype "eof-in-doctype"
        "The input ends inside a doctype"
    EofInProcessingInstruction "eof-in-processing-instruction"
        "The input ends inside a processing instruction"
    EofInScriptHtmlCommentLikeText "eof-in-script-html-comment-like-text"
        "The input ends after `<!--` in a script"
    EofInTag "eof-in-tag"
        "The input ends inside a tag"
    IncorrectlyClosedComment "incorrectly-closed-comment"
        "A comment is closed by `--!>`"
    IncorrectlyOpenedComment "incorrectly-opened-comment"
        "`<!` starts no comment, doctype or CDATA section"
    InvalidCharacterSequenceAfterDoctypeName "invalid-character-sequence-after-doctype-name"
        "A doctype's name is followed by neither `PUBLIC` nor `SYSTEM`"
    InvalidFirstCharacterOfProcessingInstructionTarget "invalid-first-character-of-processing-instruction-target"
        "`<?` is followed by neither a letter nor `_`"
    InvalidFirstCharacterOfTagName "invalid-first-character-of-tag-name"
        "`<` or `</` is not followed by a letter"
    InvalidProcessingInstructionTarget "invalid-processing-instruction-target"
        "A target holds more than letters, digits, `-` and `_`"
    MissingAttributeValue "missing-attribute-value"
        "An attribute's `=` is followed by `>`"
    MissingDoctypeName "missing-doctype-name"
        "A doctype has no name"
    MissingDoctypePublicIdentifier "missing-doctype-public-identifier"
        "`PUBLIC` is not followed by an identifier"
    MissingDoctypeSystemIdentifier "missing-doctype-system-identifier"
        "`SYSTEM` is not followed by an identifier"
    MissingEndTagName "missing-end-tag-name"
        "An end tag has no name: `</>`"
    MissingQuoteBeforeDoctypePublicIdentifier "missing-quote-before-doctype-public-identifier"
        "A public identifier is not quoted"
    MissingQuoteBeforeDoctypeSystemIdentifier "missing-quote-before-doctype-system-identifier"
        "A system identifier is not quoted"
    MissingSemicolonAfterCharacterReference "missing-semicolon-after-character-reference"
        "A character reference does not end in `;`"
    MissingWhitespaceAfterDoctypePublicKeyword "missing-whitespace-after-doctype-public-keyword"
        "No white space follows `PUBLIC`"
    MissingWhitespaceAfterDoctypeSystemKeyword "missing-whitespace-after-doctype-system-keyword"
        "No white space follows `SYSTEM`"
    MissingWhitespaceBeforeDoctypeName "missing-whitespace-before-doctype-name"
        "No white space follows `<!DOCTYPE`"
    MissingWhitespaceBetweenAttributes "missing-whitespace-between-attributes"
        "An attribute directly follows a quoted value"
    MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers "missing-whitespace-between-doctype-public-and-system-identifiers"
        "A doctype's two identifiers touch"
    NestedComment "nested-comment"
        "`<!--` inside a comment"
    NoncharacterCharacterReference "noncharacter-character-reference"
        "A numeric reference names a noncharacter"
    NoncharacterInInputStream "noncharacter-in-input-stream"
        "A noncharacter, such as U+FFFF"
    NullCharacterReference "null-character-reference"
        "A numeric reference names U+0000"
    SurrogateCharacterReference "surrogate-character-reference"
        "A numeric reference names a surrogate"
    UnexpectedCharacterAfterDoctypeSystemIdentifier "unexpected-character-after-doctype-system-identifier"
        "Something follows a doctype's system identifier"
    UnexpectedCharacterInAttributeName "unexpected-character-in-attribute-name"
        "A quote or `<` in an attribute's name"
    UnexpectedCharacterInUnquotedAttributeValue "unexpected-character-in-unquoted-attribute-value"
        "A quote, backtick, `<` or `=` in an unquoted value"
    UnexpectedEqualsSignBeforeAttributeName "unexpected-equals-sign-before-attribute-name"
        "An attribute's name starts with `=`"
    UnexpectedNullCharacter "unexpected-null-character"
        "A NUL character"
    UnexpectedSolidusInTag "unexpected-solidus-in-tag"
        "A `/` in a tag is not followed by `>`"
    UnknownNamedCharacterReference "unknown-named-character-reference"
        "`&name;` names no character"
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
