//! Each implementation in its fastest fair set-up.

pub mod dom;
pub mod guest;
pub mod html5ever;
pub mod html5gum;
pub mod interfaces;
pub mod lol_html;
mod ours;
pub mod rewriters;
pub mod scraper;
