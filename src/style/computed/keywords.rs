//! Values that are one of a list of keywords.

/// Declares an enum, each variant with its CSS spelling, and the conversions between the two.
macro_rules! keywords {
    ($(#[$attribute:meta])* $vis:vis enum $name:ident { $($variant:ident = $css:literal,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        $vis enum $name {
            $(#[doc = concat!("`", $css, "`")] $variant,)*
        }

        impl $crate::style::computed::keywords::Keyword for $name {
            const ALL: &[(Self, &str)] = &[$((Self::$variant, $css),)*];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str(match self { $(Self::$variant => $css,)* })
            }
        }
    };
}

pub(super) use keywords;

pub(in crate::style) trait Keyword: Copy + 'static {
    const ALL: &[(Self, &str)];

    fn named(name: &str) -> Option<Self> {
        let found = Self::ALL.iter().find(|(_, css)| css.eq_ignore_ascii_case(name));
        found.map(|(keyword, _)| *keyword)
    }
}
