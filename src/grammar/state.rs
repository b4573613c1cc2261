//! The names of the standard's tokenizer states. They label rules, and nothing switches on them.

/// Declares each state once, for the enum and its anchor.
macro_rules! states {
    ($($variant:ident $anchor:literal)*) => {
        /// One of the 85 states in which the standard describes tokenization.
        ///
        /// ```
        /// use nomhtml::grammar::SpecState;
        ///
        /// assert_eq!(SpecState::CommentEndBangState.anchor(), "comment-end-bang-state");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum SpecState {
            $(
                #[doc = concat!("<https://html.spec.whatwg.org/multipage/parsing.html#", $anchor, ">")]
                $variant,
            )*
        }

        impl SpecState {
            /// Every state, in the standard's order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// What follows `#` in the address of the state's section.
            pub fn anchor(self) -> &'static str {
                match self {
                    $(Self::$variant => $anchor,)*
                }
            }
        }
    };
}

states! {
    DataState "data-state"
    RcdataState "rcdata-state"
    RawtextState "rawtext-state"
    ScriptDataState "script-data-state"
    PlaintextState "plaintext-state"
    TagOpenState "tag-open-state"
    EndTagOpenState "end-tag-open-state"
    TagNameState "tag-name-state"
    RcdataLessThanSignState "rcdata-less-than-sign-state"
    RcdataEndTagOpenState "rcdata-end-tag-open-state"
    RcdataEndTagNameState "rcdata-end-tag-name-state"
    RawtextLessThanSignState "rawtext-less-than-sign-state"
    RawtextEndTagOpenState "rawtext-end-tag-open-state"
    RawtextEndTagNameState "rawtext-end-tag-name-state"
    ScriptDataLessThanSignState "script-data-less-than-sign-state"
    ScriptDataEndTagOpenState "script-data-end-tag-open-state"
    ScriptDataEndTagNameState "script-data-end-tag-name-state"
    ScriptDataEscapeStartState "script-data-escape-start-state"
    ScriptDataEscapeStartDashState "script-data-escape-start-dash-state"
    ScriptDataEscapedState "script-data-escaped-state"
    ScriptDataEscapedDashState "script-data-escaped-dash-state"
    ScriptDataEscapedDashDashState "script-data-escaped-dash-dash-state"
    ScriptDataEscapedLessThanSignState "script-data-escaped-less-than-sign-state"
    ScriptDataEscapedEndTagOpenState "script-data-escaped-end-tag-open-state"
    ScriptDataEscapedEndTagNameState "script-data-escaped-end-tag-name-state"
    ScriptDataDoubleEscapeStartState "script-data-double-escape-start-state"
    ScriptDataDoubleEscapedState "script-data-double-escaped-state"
    ScriptDataDoubleEscapedDashState "script-data-double-escaped-dash-state"
    ScriptDataDoubleEscapedDashDashState "script-data-double-escaped-dash-dash-state"
    ScriptDataDoubleEscapedLessThanSignState "script-data-double-escaped-less-than-sign-state"
    ScriptDataDoubleEscapeEndState "script-data-double-escape-end-state"
    BeforeAttributeNameState "before-attribute-name-state"
    AttributeNameState "attribute-name-state"
    AfterAttributeNameState "after-attribute-name-state"
    BeforeAttributeValueState "before-attribute-value-state"
    AttributeValueDoubleQuotedState "attribute-value-(double-quoted)-state"
    AttributeValueSingleQuotedState "attribute-value-(single-quoted)-state"
    AttributeValueUnquotedState "attribute-value-(unquoted)-state"
    AfterAttributeValueQuotedState "after-attribute-value-(quoted)-state"
    SelfClosingStartTagState "self-closing-start-tag-state"
    BogusCommentState "bogus-comment-state"
    MarkupDeclarationOpenState "markup-declaration-open-state"
    CommentStartState "comment-start-state"
    CommentStartDashState "comment-start-dash-state"
    CommentState "comment-state"
    CommentLessThanSignState "comment-less-than-sign-state"
    CommentLessThanSignBangState "comment-less-than-sign-bang-state"
    CommentLessThanSignBangDashState "comment-less-than-sign-bang-dash-state"
    CommentLessThanSignBangDashDashState "comment-less-than-sign-bang-dash-dash-state"
    CommentEndDashState "comment-end-dash-state"
    CommentEndState "comment-end-state"
    CommentEndBangState "comment-end-bang-state"
    DoctypeState "doctype-state"
    BeforeDoctypeNameState "before-doctype-name-state"
    DoctypeNameState "doctype-name-state"
    AfterDoctypeNameState "after-doctype-name-state"
    AfterDoctypePublicKeywordState "after-doctype-public-keyword-state"
    BeforeDoctypePublicIdentifierState "before-doctype-public-identifier-state"
    DoctypePublicIdentifierDoubleQuotedState "doctype-public-identifier-(double-quoted)-state"
    DoctypePublicIdentifierSingleQuotedState "doctype-public-identifier-(single-quoted)-state"
    AfterDoctypePublicIdentifierState "after-doctype-public-identifier-state"
    BetweenDoctypePublicAndSystemIdentifiersState "between-doctype-public-and-system-identifiers-state"
    AfterDoctypeSystemKeywordState "after-doctype-system-keyword-state"
    BeforeDoctypeSystemIdentifierState "before-doctype-system-identifier-state"
    DoctypeSystemIdentifierDoubleQuotedState "doctype-system-identifier-(double-quoted)-state"
    DoctypeSystemIdentifierSingleQuotedState "doctype-system-identifier-(single-quoted)-state"
    AfterDoctypeSystemIdentifierState "after-doctype-system-identifier-state"
    BogusDoctypeState "bogus-doctype-state"
    CdataSectionState "cdata-section-state"
    CdataSectionBracketState "cdata-section-bracket-state"
    CdataSectionEndState "cdata-section-end-state"
    ProcessingInstructionOpenState "processing-instruction-open-state"
    ProcessingInstructionTargetState "processing-instruction-target-state"
    AfterProcessingInstructionTargetState "after-processing-instruction-target-state"
    ProcessingInstructionDataState "processing-instruction-data-state"
    ProcessingInstructionQuestionableState "processing-instruction-questionable-state"
    CharacterReferenceState "character-reference-state"
    NamedCharacterReferenceState "named-character-reference-state"
    AmbiguousAmpersandState "ambiguous-ampersand-state"
    NumericCharacterReferenceState "numeric-character-reference-state"
    HexadecimalCharacterReferenceStartState "hexadecimal-character-reference-start-state"
    DecimalCharacterReferenceStartState "decimal-character-reference-start-state"
    HexadecimalCharacterReferenceState "hexadecimal-character-reference-state"
    DecimalCharacterReferenceState "decimal-character-reference-state"
    NumericCharacterReferenceEndState "numeric-character-reference-end-state"
}
