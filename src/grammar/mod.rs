//! The HTML syntax as [nom] parsers: the standard's section 13.2.5, "Tokenization".
//!
//! These are the rules that the tokenizer runs. You can run any of them on a [`Source`], and
//! combine them with nom's own parsers.
//!
//! ```
//! use nom::{Parser, bytes::complete::tag, combinator::recognize, multi::many0, sequence::preceded};
//! use nomhtml::grammar::{Context, Source, Token, comment::comment, token};
//!
//! let html = "<a href=/x>one</a>";
//! let (_, tokens) = many0(token(Context::default())).parse(Source::from(html))?;
//! let [Token::StartTag(a), Token::Text(text), Token::EndTag(_)] = &tokens[..] else { panic!() };
//! assert_eq!((a.name.of(html), text.run.of(html)), ("a", "one"));
//! assert_eq!(a.attributes[0].1.unwrap().of(html), "/x");
//!
//! let mut notes = preceded(tag("note: "), recognize(many0(comment())));
//! let (rest, comments) = notes.parse(Source::from("note: <!--a--><!--b--!>c"))?;
//! assert_eq!((comments.as_str(), rest.as_str()), ("<!--a--><!--b--!>", "c"));
//! # Ok::<(), nom::Err<()>>(())
//! ```
//!
//! # Conventions
//!
//! - Each production is a function that returns a [`Rule`], which is a nom parser. [`token()`] is
//!   the topmost.
//! - A production ends with [`.rule(name, states)`](Rule::rule), which gives the states of the
//!   standard that it stands for. A part of one may add [`.states(…)`](Rule::states). Neither
//!   changes what is matched: [`explain`](crate::explain) shows them, and otherwise they compile to
//!   nothing.
//! - Each `input ⇒ events` example is also a test. In it, `!code` is a parse error.
//! - Rules recognise, and return [`Run`]s of the input. Decoding is a later step, so names keep
//!   their case, and where the standard has turned CR into LF, the rules treat CR as white space.
//! - The input knows whether it is the last chunk, as a [`Source`] always is. Until it is, a
//!   terminal that reaches its end answers `Incomplete`. After that, [`eof`](leaf::eof) matches
//!   there.
//! - [`error(code)`](leaf::error) reports a parse error at the next character, and matches nothing.
//!   An alternative that fails takes its errors with it. With errors off it compiles to nothing.
//! - Four errors are not about syntax, and are found when a token is decoded: a NUL, a control
//!   character, a noncharacter, and a duplicate attribute.
//! - Rules that are on the path of every token are `#[inline(always)]`, so that they become one loop.

pub mod charref;
pub mod class;
pub mod combinator;
pub mod comment;
pub mod doctype;
mod entities;
mod error;
mod input;
pub mod instruction;
pub mod leaf;
pub mod markup;
mod rule;
pub mod script;
mod source;
mod state;
pub mod tag;
pub mod text;
mod token;
mod trace;

pub(crate) use entities::LONGEST_NAME;
pub use error::ErrorCode;
pub(crate) use input::{Bookmarks, Cursor, Reporting, Resuming};
pub use input::{ErrorLog, Input};
pub(crate) use rule::apply;
pub use rule::{Rule, Run};
pub use source::Source;
pub use state::SpecState;
pub use token::{Context, Text, Token, end_of_file, non_text, text, token, token_with};
pub use trace::Step;
pub(crate) use trace::Trace;

#[cfg(doctest)]
#[doc = include_str!("../../docs/grammar.md")]
struct Tour;
