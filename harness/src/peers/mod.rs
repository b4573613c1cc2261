//! Other people's tokenizers, as [`Implementation`](crate::Implementation)s.

#[cfg(feature = "peers")]
mod command;
pub(crate) mod html5gum;
mod html5gum_defaults;
#[cfg(feature = "peers")]
pub(crate) mod lol_html;
#[cfg(feature = "peers")]
mod process;

pub use self::html5gum::Html5gum;
pub use self::html5gum_defaults::Html5gumDefaults;
#[cfg(feature = "peers")]
pub use self::{command::OutsideCommand, lol_html::LolHtml};
