//! Other people's tokenizers and parsers, as [`Implementation`]s.

#[cfg(feature = "peers")]
mod answer;
#[cfg(feature = "peers")]
mod chromium;
#[cfg(feature = "peers")]
mod command;
mod faults;
pub(crate) mod html5gum;
mod html5gum_defaults;
#[cfg(feature = "peers")]
pub(crate) mod lol_html;
#[cfg(feature = "peers")]
mod lol_html_faults;
#[cfg(feature = "peers")]
mod process;

pub use self::html5gum::Html5gum;
pub use self::html5gum_defaults::Html5gumDefaults;
#[cfg(feature = "peers")]
pub use self::{chromium::Chromium, command::OutsideCommand, lol_html::LolHtml};

use crate::Implementation;
use crate::ours::Nomhtml;
use crate::reference::Html5ever;

/// Every implementation that is compiled in.
pub fn all() -> Vec<Box<dyn Implementation>> {
    vec![
        Box::new(Nomhtml),
        Box::new(Html5ever::default()),
        Box::new(Html5ever::DEFAULT_OPTIONS),
        Box::new(Html5gum),
        Box::new(Html5gumDefaults),
        #[cfg(feature = "peers")]
        Box::new(LolHtml),
    ]
}

/// The built-in implementation with this [`name`](Implementation::name).
pub fn by_name(name: &str) -> Option<Box<dyn Implementation>> {
    all().into_iter().find(|each| each.name() == name)
}
