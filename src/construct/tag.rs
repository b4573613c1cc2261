//! Well-known tag names as small integers.

use crate::tokenizer::name_key;

/// Declares each name once, for the enum and its spelling.
macro_rules! tags {
    ($($variant:ident $name:literal)*) => {
        /// A well-known tag name, in any namespace. Comparing two costs one instruction.
        ///
        /// ```
        /// use nomhtml::construct::Tag;
        ///
        /// assert_eq!(Tag::from_name("td"), Tag::Td);
        /// assert_eq!(Tag::from_name("my-widget"), Tag::Other);
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Tag {
            /// Any name that is not listed here.
            #[default]
            Other,
            $(#[doc = concat!("`<", $name, ">`.")] $variant,)*
        }

        impl Tag {
            /// Every tag, each at the index `tag as usize`.
            pub const ALL: &[Self] = &[Self::Other, $(Self::$variant),*];

            const NAMES: &[&str] = &["", $($name),*];

            /// The name and then spaces, so that it can be copied as a block of a fixed length.
            #[cfg(feature = "dom")]
            #[inline(always)]
            pub(crate) fn padded(self) -> &'static str {
                const PADDED: &[&str] = &["", $(concat!($name, "                                                                ")),*];
                PADDED[self as usize]
            }
        }
    };
}

tags! {
    // The formatting elements come first, so that a table of them is short.
    A "a" B "b" Big "big" Code "code" Em "em" Font "font" I "i" Nobr "nobr" S "s" Small "small"
    Strike "strike" Strong "strong" Tt "tt" U "u"
    // The rest of HTML.
    Abbr "abbr" Acronym "acronym" Address "address" Applet "applet" Area "area" Article "article"
    Aside "aside" Audio "audio" Base "base" Basefont "basefont" Bdi "bdi" Bdo "bdo"
    Bgsound "bgsound" Blockquote "blockquote" Body "body" Br "br" Button "button" Canvas "canvas"
    Caption "caption" Center "center" Cite "cite" Col "col" Colgroup "colgroup" Data "data"
    Datalist "datalist" Dd "dd" Del "del" Details "details" Dfn "dfn" Dialog "dialog" Dir "dir"
    Div "div" Dl "dl" Dt "dt" Embed "embed" Fieldset "fieldset" Figcaption "figcaption"
    Figure "figure" Footer "footer" Form "form" Frame "frame" Frameset "frameset" H1 "h1" H2 "h2"
    H3 "h3" H4 "h4" H5 "h5" H6 "h6" Head "head" Header "header" Hgroup "hgroup" Hr "hr" Html "html"
    Iframe "iframe" Image "image" Img "img" Input "input" Ins "ins" Kbd "kbd" Keygen "keygen"
    Label "label" Legend "legend" Li "li" Link "link" Listing "listing" Main "main" Map "map"
    Mark "mark" Marquee "marquee" Menu "menu" Meta "meta" Meter "meter" Nav "nav" Noembed "noembed"
    Noframes "noframes" Noscript "noscript" Object "object" Ol "ol" Optgroup "optgroup"
    Option "option" Output "output" P "p" Param "param" Picture "picture" Plaintext "plaintext"
    Pre "pre" Progress "progress" Q "q" Rb "rb" Rp "rp" Rt "rt" Rtc "rtc" Ruby "ruby" Samp "samp"
    Script "script" Search "search" Section "section" Select "select"
    Selectedcontent "selectedcontent" Slot "slot" Source "source" Span "span" Style "style"
    Sub "sub" Summary "summary" Sup "sup" Table "table" Tbody "tbody" Td "td" Template "template"
    Textarea "textarea" Tfoot "tfoot" Th "th" Thead "thead" Time "time" Title "title" Tr "tr"
    Track "track" Ul "ul" Var "var" Video "video" Wbr "wbr" Xmp "xmp"
    // MathML.
    AnnotationXml "annotation-xml" Malignmark "malignmark" Math "math" Mglyph "mglyph" Mi "mi"
    Mn "mn" Mo "mo" Ms "ms" Mtext "mtext"
    // SVG.
    Circle "circle" Defs "defs" Desc "desc" ForeignObject "foreignobject" G "g" Line "line"
    Path "path" Polygon "polygon" Rect "rect" Stop "stop" Svg "svg" Symbol "symbol" Text "text"
    Use "use"
}

impl Tag {
    /// How many tags there are, `Other` included.
    pub const COUNT: usize = Self::ALL.len();

    /// The tag with this name, which must be in lower case.
    #[inline]
    pub fn from_name(name: &str) -> Self {
        let tag = Self::from_key(name_key(name), name);
        // A key cannot tell "a" from "a\0", which no token is named but a caller may ask for.
        if tag.as_str().len() == name.len() { tag } else { Self::Other }
    }

    /// The tag of a token, given the [`name_key`] of its `name`.
    #[inline(always)]
    pub(crate) fn from_key(key: u64, name: &str) -> Self {
        let tag = Self::candidate(key);
        let key_is_whole_name = key >> 56 == 0;
        if TABLE.keys[tag as usize] == key && (key_is_whole_name || tag.as_str() == name) {
            tag
        } else {
            Self::Other
        }
    }

    /// The only tag whose name can have this key.
    #[inline(always)]
    pub(super) fn candidate(key: u64) -> Self {
        TABLE.tags[bucket(key, MULTIPLIER)]
    }

    /// The name in lower case, or `""` for `Other`.
    #[inline]
    pub const fn as_str(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A perfect hash table from keys to tags.
struct Table {
    tags: [Tag; BUCKETS],
    keys: [u64; Tag::COUNT],
}

const BUCKETS: usize = 4096;

#[inline(always)]
const fn bucket(key: u64, multiplier: u64) -> usize {
    (key.wrapping_mul(multiplier) >> (u64::BITS - BUCKETS.ilog2())) as usize
}

/// The table for this multiplier, unless two names collide under it.
const fn table(multiplier: u64) -> Option<Table> {
    let mut table = Table { tags: [Tag::Other; BUCKETS], keys: [0; Tag::COUNT] };
    let mut index = 1;
    while index < Tag::COUNT {
        let key = name_key(Tag::NAMES[index]);
        let tag = &mut table.tags[bucket(key, multiplier)];
        if !matches!(tag, Tag::Other) {
            return None;
        }
        *tag = Tag::ALL[index];
        table.keys[index] = key;
        index += 1;
    }
    Some(table)
}

/// The first power of an arbitrary odd number that makes the hash perfect.
const MULTIPLIER: u64 = {
    const SEED: u64 = 0x9E37_79B9_7F4A_7C15;
    let mut multiplier = SEED;
    while table(multiplier).is_none() {
        multiplier = multiplier.wrapping_mul(SEED);
    }
    multiplier
};

static TABLE: Table = table(MULTIPLIER).unwrap();

#[cfg(test)]
mod tests {
    use super::Tag;

    #[test]
    fn each_name_finds_its_tag_and_no_longer_name_does() {
        for &tag in Tag::ALL {
            assert_eq!(Tag::from_name(tag.as_str()), tag);
            for suffix in ["-", "\0"] {
                assert_eq!(Tag::from_name(&format!("{}{suffix}", tag.as_str())), Tag::Other);
            }
        }
        assert_eq!(Tag::from_name("blockquota"), Tag::Other);
    }
}
