//! From the files that people have to the pages in them: HTML, XHTML, gzip, WARC, mail and MHTML.
//!
//! ```
//! use nomhtml::archive::{Options, Pages};
//!
//! let mail = b"Content-Type: text/html; charset=latin1\n\
//!     Content-Transfer-Encoding: quoted-printable\n\n<p>caf=E9";
//! for parsed in Pages::new(&mail[..], None, Options::default())?.parse(Default::default()) {
//!     assert_eq!(parsed?.document.root().text(), "café");
//! }
//! # Ok::<(), nomhtml::archive::Error>(())
//! ```
//!
//! [`Pages`] gives one [`Page`] at a time, and does as little as it can: a page can be sent to
//! another thread, which decompresses, decodes and parses it.

mod coding;
mod content;
mod error;
mod expansion;
mod folder;
mod format;
mod gzip;
mod head;
mod mail;
mod options;
mod page;
mod pages;
mod warc;

pub use content::{Content, Parsed, Warning, declares_xhtml};
pub use error::Error;
pub use folder::{Unlisted, files_in, refuse_by_name};
pub use options::Options;
pub use page::Page;
pub use pages::Pages;
pub use url::Url;

#[cfg(doctest)]
#[doc = include_str!("../../docs/inputs.md")]
struct Manual;
