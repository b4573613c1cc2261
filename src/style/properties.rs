//! The properties that are computed. To add one, add a line to the table in this file.

use std::fmt;

use cssparser::Parser;

use super::values::{
    self, Appearance, BoxOrient, Color, ContentVisibility, Context, Display, Float, FontFamily,
    FontSize, FontStyle, FontWeight, LineClamp, Parsed, Position, TextAlign, TextWrapMode, Value,
    Visibility, WhiteSpace, WhiteSpaceCollapse,
};

/// Declares `Style`, its initial values and `PROPERTIES` from one table.
macro_rules! properties {
    ($($(#[$doc:meta])* $name:literal, $inheritance:ident,
       $vis:vis $field:ident: $type:ty = $initial:expr;)*) => {
        /// An element's computed values. Each prints as `getComputedStyle` spells it.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Style {
            $($(#[$doc])* $vis $field: $type,)*
        }

        impl Style {
            /// Every property at its initial value.
            pub const INITIAL: Self = Self { $($field: $initial,)* };
        }

        pub(super) static PROPERTIES: &[Property] = &[$(Property {
            name: $name,
            inheritance: Inheritance::$inheritance,
            public: matches!(stringify!($vis).as_bytes().trim_ascii(), b"pub"),
            parse: |input, context, style| Value::parse(input, context).map(|it| style.$field = it),
            copy: |from, to| to.$field = from.$field,
            get: |style| &style.$field,
        },)*];
    };
}

// They are computed in this order, so `background-color` can refer to `color`. The `pub` ones are
// reported; the others bear on them.
properties! {
    /// The kind of box, after floats, positioning and the parent have had their say.
    "display", Reset, pub display: Display = Display::Inline;
    /// Whether the box is painted. A descendant may be visible where its ancestor is not.
    "visibility", Inherited, pub visibility: Visibility = Visibility::Visible;
    /// Whether white space collapses, and whether lines wrap.
    "white-space", Inherited, pub white_space: WhiteSpace = WhiteSpace::NORMAL;
    /// The colour of the text.
    "color", Inherited, pub color: Color = Color::BLACK;
    /// The element's own background: transparent, unless set, even where an ancestor's shows.
    "background-color", Reset, pub background_color: Color = Color::TRANSPARENT;
    /// The size of the text.
    "font-size", Inherited, pub font_size: FontSize = FontSize::MEDIUM;
    /// How bold the text is.
    "font-weight", Inherited, pub font_weight: FontWeight = FontWeight::NORMAL;
    /// How the text slants.
    "font-style", Inherited, pub font_style: FontStyle = FontStyle::Normal;
    /// Where lines sit in the box.
    "text-align", Inherited, pub text_align: TextAlign = TextAlign::Start;
    "-webkit-box-orient", Reset,
        pub(super) box_orient: BoxOrient = BoxOrient::Horizontal;
    "-webkit-line-clamp", Reset,
        pub(super) line_clamp: LineClamp = LineClamp::None;
    "appearance", Reset,
        pub(super) appearance: Appearance = Appearance::None;
    "content-visibility", Reset,
        pub(crate) content_visibility: ContentVisibility = ContentVisibility::Visible;
    "float", Reset,
        pub(super) float: Float = Float::None;
    "font-family", Inherited,
        pub(super) font_family: FontFamily = FontFamily::Other;
    "position", Reset,
        pub(super) position: Position = Position::Static;
    "text-wrap-mode", Inherited,
        pub(super) text_wrap_mode: TextWrapMode = TextWrapMode::Wrap;
    "white-space-collapse", Inherited,
        pub(super) white_space_collapse: WhiteSpaceCollapse = WhiteSpaceCollapse::Collapse;
}

/// Each shorthand or alias, the properties of ours that it sets, and its parser.
static SHORTHANDS: &[(&str, &[&str], Parse)] = &[
    ("-webkit-appearance", &["appearance"], |input, context, style| {
        Value::parse(input, context).map(|it| style.appearance = it)
    }),
    ("background", &["background-color"], values::background),
    ("font", &["font-family", "font-size", "font-style", "font-weight"], values::font),
    ("text-wrap", &["text-wrap-mode"], values::text_wrap),
    ("white-space", &["text-wrap-mode", "white-space-collapse"], values::white_space),
];

/// Parses a value, and stores what it computes to.
type Parse = fn(&mut Parser<'_>, &Context<'_>, &mut Style) -> Parsed<()>;

pub(super) struct Property {
    name: &'static str,
    inheritance: Inheritance,
    public: bool,
    parse: Parse,
    pub(super) copy: fn(from: &Style, to: &mut Style),
    get: fn(&Style) -> &dyn fmt::Display,
}

#[derive(Clone, Copy, PartialEq)]
enum Inheritance {
    Inherited,
    Reset,
}

/// What a declaration's name stands for: one property, or those of a shorthand.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// A bit for each index into `PROPERTIES`.
    properties: u64,
    parse: Parse,
}

impl Target {
    pub(super) fn named(name: &str) -> Option<Self> {
        let index = |name: &str| {
            PROPERTIES.iter().position(|property| property.name.eq_ignore_ascii_case(name))
        };
        if name.eq_ignore_ascii_case("all") {
            // It takes only `inherit` and its kin, which are dealt with before parsing.
            return Some(Self { properties: u64::MAX, parse: |_, _, _| values::invalid() });
        }
        if let Some((_, longhands, parse)) =
            SHORTHANDS.iter().find(|shorthand| shorthand.0.eq_ignore_ascii_case(name))
        {
            let indices = longhands.iter().filter_map(|name| index(name));
            return Some(Self { properties: indices.map(|index| 1 << index).sum(), parse: *parse });
        }
        index(name).map(|index| Self { properties: 1 << index, parse: PROPERTIES[index].parse })
    }

    pub(super) fn sets(self, index: usize) -> bool {
        self.properties & (1 << index) != 0
    }

    /// Initial values, but for what `text` sets. `None` if it is invalid.
    pub(super) fn evaluate(self, text: &str, context: &Context<'_>) -> Option<Style> {
        let mut style = Style::INITIAL;
        let parsed =
            Parser::new(text).parse_entirely(|input| (self.parse)(input, context, &mut style));
        parsed.ok().map(|()| style)
    }
}

impl Style {
    /// Each public property's CSS name and value.
    pub fn properties(&self) -> impl Iterator<Item = (&'static str, String)> {
        let public = PROPERTIES.iter().filter(|property| property.public);
        public.map(|property| (property.name, (property.get)(self).to_string()))
    }

    /// The style of a child for which nothing is declared.
    #[must_use]
    pub fn inherited(&self) -> Self {
        let mut style = self.clone();
        for property in PROPERTIES {
            if property.inheritance == Inheritance::Reset {
                (property.copy)(&Self::INITIAL, &mut style);
            }
        }
        style
    }
}
