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

/// The implementation with this [`name`](crate::Implementation::name), among those built in.
pub fn by_name(name: &str) -> Option<Box<dyn crate::Implementation>> {
    let all: Vec<Box<dyn crate::Implementation>> = vec![
        Box::new(crate::ours::Nomhtml),
        Box::new(crate::reference::Html5ever::default()),
        Box::new(crate::reference::Html5ever::DEFAULT_OPTIONS),
        Box::new(Html5gum),
        Box::new(Html5gumDefaults),
        #[cfg(feature = "peers")]
        Box::new(LolHtml),
    ];
    all.into_iter().find(|it| it.name() == name)
}
