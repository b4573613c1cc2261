//! Other people's tokenizers, as [`Implementation`](crate::Implementation)s.

pub(crate) mod html5gum;
#[cfg(feature = "peers")]
pub(crate) mod lol_html;

pub use self::html5gum::Html5gum;
