//! The properties that are computed. To add one, add a line to the table in this file.

use std::fmt;
use std::sync::Arc;

use super::computed::{
    Appearance, BoxOrient, Color, ContentVisibility, Decoration, Display, Float, FontFamily,
    FontSize, FontStyle, FontWeight, Length, LineClamp, ListStyle, Pair, Position, Text, TextAlign,
    TextWrapMode, VerticalAlign, Visibility, WhiteSpace, WhiteSpaceCollapse, Word,
};

/// Gives the table to the macro `$reader`: here to declare the types, in `target.rs` to parse.
///
/// Properties are computed in this order, so `background-color` can refer to `color`. Of the first
/// part, the `pub` ones are reported and the others bear on them. The second part is computed only
/// for layout, and each of its lines ends with a parser from `values::boxes`.
macro_rules! properties {
    ($reader:ident) => { $reader! {
        Style {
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
                pub(crate) float: Float = Float::None;
            "font-family", Inherited,
                pub(super) font_family: FontFamily = FontFamily::Other;
            "list-style-type", Inherited,
                pub(crate) list_style_type: ListStyle = ListStyle::Bullet;
            "position", Reset,
                pub(crate) position: Position = Position::Static;
            "text-decoration-line", Reset,
                pub(super) text_decoration_line: Decoration = Decoration::None;
            "text-wrap-mode", Inherited,
                pub(super) text_wrap_mode: TextWrapMode = TextWrapMode::Wrap;
            "vertical-align", Reset,
                pub(crate) vertical_align: VerticalAlign = VerticalAlign::BASELINE;
            "white-space-collapse", Inherited,
                pub(super) white_space_collapse: WhiteSpaceCollapse = WhiteSpaceCollapse::Collapse;
        }
        BoxStyle {
            "width", Reset, width: Length = Length::AUTO, size;
            "height", Reset, height: Length = Length::AUTO, size;
            "min-width", Reset, min_width: Length = Length::AUTO, size;
            "min-height", Reset, min_height: Length = Length::AUTO, size;
            "max-width", Reset, max_width: Length = Length::Keyword("none"), size_limit;
            "max-height", Reset, max_height: Length = Length::Keyword("none"), size_limit;
            "margin-top", Reset, margin_top: Length = Length::ZERO, offset;
            "margin-right", Reset, margin_right: Length = Length::ZERO, offset;
            "margin-bottom", Reset, margin_bottom: Length = Length::ZERO, offset;
            "margin-left", Reset, margin_left: Length = Length::ZERO, offset;
            "padding-top", Reset, padding_top: Length = Length::ZERO, extent;
            "padding-right", Reset, padding_right: Length = Length::ZERO, extent;
            "padding-bottom", Reset, padding_bottom: Length = Length::ZERO, extent;
            "padding-left", Reset, padding_left: Length = Length::ZERO, extent;
            "border-top-width", Reset, border_top_width: Length = Length::Px(3.0), border_width;
            "border-right-width", Reset, border_right_width: Length = Length::Px(3.0), border_width;
            "border-bottom-width", Reset, border_bottom_width: Length = Length::Px(3.0), border_width;
            "border-left-width", Reset, border_left_width: Length = Length::Px(3.0), border_width;
            "border-top-style", Reset, border_top_style: Word = "none", border_style;
            "border-right-style", Reset, border_right_style: Word = "none", border_style;
            "border-bottom-style", Reset, border_bottom_style: Word = "none", border_style;
            "border-left-style", Reset, border_left_style: Word = "none", border_style;
            "top", Reset, top: Length = Length::AUTO, offset;
            "right", Reset, right: Length = Length::AUTO, offset;
            "bottom", Reset, bottom: Length = Length::AUTO, offset;
            "left", Reset, left: Length = Length::AUTO, offset;
            "aspect-ratio", Reset, aspect_ratio: f32 = 0.0, ratio;
            "box-sizing", Reset, box_sizing: Word = "content-box", one_of("content-box border-box");
            "-internal-was-inline", Reset, was_inline: bool = false, never;
            "clear", Reset, clear: Word = "none", one_of("none left right both");
            "overflow-x", Reset, overflow_x: Word = "visible", overflow;
            "overflow-y", Reset, overflow_y: Word = "visible", overflow;
            "transform", Reset, translation: Pair = Pair(Length::ZERO, Length::ZERO), translation;
            "content", Reset, content: Text = Text(None), content;
            "font-family", Inherited, font_names: Text = Text(None), never;
            "line-height", Inherited, line_height: Length = Length::Keyword("normal"), line_height;
            "text-indent", Inherited, text_indent: Length = Length::ZERO, signed;
            "letter-spacing", Inherited, letter_spacing: Length = Length::ZERO, spacing;
            "word-spacing", Inherited, word_spacing: Length = Length::ZERO, spacing;
            "text-transform", Inherited, text_transform: Word = "none", one_of("none uppercase lowercase capitalize");
            "word-break", Inherited, word_break: Word = "normal", one_of("normal break-all keep-all break-word");
            "overflow-wrap", Inherited, overflow_wrap: Word = "normal", one_of("normal break-word anywhere");
            "list-style-position", Inherited, list_style_position: Word = "outside", one_of("outside inside");
            "table-layout", Reset, table_layout: Word = "auto", one_of("auto fixed");
            "border-collapse", Inherited, border_collapse: Word = "separate", one_of("separate collapse");
            "border-spacing", Inherited, border_spacing: Pair = Pair(Length::ZERO, Length::ZERO), pair;
            "caption-side", Inherited, caption_side: Word = "top", one_of("top bottom");
            "-internal-cell-padding", Inherited, cell_padding: Length = Length::ZERO, extent;
            "-internal-cell-rules", Inherited, cell_rules: Word = "none", one_of("none all cols rows");
            "flex-direction", Reset, flex_direction: Word = "row", flex_direction;
            "flex-wrap", Reset, flex_wrap: Word = "nowrap", flex_wrap;
            "flex-grow", Reset, flex_grow: f32 = 0.0, factor;
            "flex-shrink", Reset, flex_shrink: f32 = 1.0, factor;
            "flex-basis", Reset, flex_basis: Length = Length::AUTO, size;
            "order", Reset, order: i32 = 0, integer;
            "align-content", Reset, align_content: Word = "normal", alignment;
            "align-items", Reset, align_items: Word = "normal", alignment;
            "align-self", Reset, align_self: Word = "auto", alignment;
            "justify-content", Reset, justify_content: Word = "normal", alignment;
            "justify-items", Reset, justify_items: Word = "normal", alignment;
            "justify-self", Reset, justify_self: Word = "auto", alignment;
            "row-gap", Reset, row_gap: Length = Length::ZERO, gap;
            "column-gap", Reset, column_gap: Length = Length::ZERO, gap;
            "grid-template-rows", Reset, grid_template_rows: Text = Text(None), grid_text;
            "grid-template-columns", Reset, grid_template_columns: Text = Text(None), grid_text;
            "grid-template-areas", Reset, grid_template_areas: Text = Text(None), grid_text;
            "grid-auto-rows", Reset, grid_auto_rows: Text = Text(None), grid_text;
            "grid-auto-columns", Reset, grid_auto_columns: Text = Text(None), grid_text;
            "grid-auto-flow", Reset, grid_auto_flow: Text = Text(None), grid_text;
            "grid-row-start", Reset, grid_row_start: Text = Text(None), grid_text;
            "grid-row-end", Reset, grid_row_end: Text = Text(None), grid_text;
            "grid-column-start", Reset, grid_column_start: Text = Text(None), grid_text;
            "grid-column-end", Reset, grid_column_end: Text = Text(None), grid_text;
        }
    } };
}
pub(super) use properties;

macro_rules! declare {
    (Style { $($(#[$doc:meta])* $name:literal, $inheritance:ident,
               $vis:vis $field:ident: $type:ty = $initial:expr;)* }
     BoxStyle { $($box_name:literal, $box_inheritance:ident,
                  $box_field:ident: $box_type:ty = $box_initial:expr, $parser:expr;)* }) => {
        /// An element's computed values. Each prints as `getComputedStyle` spells it.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Style {
            $($(#[$doc])* $vis $field: $type,)*
            /// `None` stands for the initial values, so that it costs nothing without layout.
            pub(super) boxes: Option<Arc<BoxStyle>>,
        }

        /// The values that only layout needs.
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct BoxStyle {
            $(pub(crate) $box_field: $box_type,)*
        }

        static INITIAL_BOXES: BoxStyle = BoxStyle { $($box_field: $box_initial,)* };

        impl Style {
            /// Every property at its initial value.
            pub const INITIAL: Self = Self { $($field: $initial,)* boxes: None };

            /// The style of a child for which nothing is declared.
            #[must_use]
            pub fn inherited(&self) -> Self {
                let boxes = self.boxes.as_deref().map(|parent| Arc::new(BoxStyle {
                    $($box_field: inherit!($box_inheritance, parent.$box_field, $box_initial),)*
                }));
                Self { $($field: inherit!($inheritance, self.$field, $initial),)* boxes }
            }
        }

        /// How many of `PROPERTIES` are computed without layout.
        pub(super) const WITHOUT_BOXES: usize = [$($name),*].len();

        pub(super) static PROPERTIES: &[Property] = &[
            $(Property {
                name: $name,
                public: matches!(stringify!($vis).as_bytes().trim_ascii(), b"pub"),
                copy: |from, to| to.$field = from.$field,
                get: |style| &style.$field,
            },)*
            $(Property {
                name: $box_name,
                public: !matches!($box_name.as_bytes(), [b'-', ..]),
                copy: |from, to| to.boxes_mut().$box_field.clone_from(&from.boxes().$box_field),
                get: |style| &style.boxes().$box_field,
            },)*
        ];
    };
}

macro_rules! inherit {
    (Inherited, $parent:expr, $initial:expr) => {
        Clone::clone(&$parent)
    };
    (Reset, $parent:expr, $initial:expr) => {
        $initial
    };
}

properties!(declare);

pub(super) struct Property {
    pub(super) name: &'static str,
    public: bool,
    pub(super) copy: fn(from: &Style, to: &mut Style),
    get: fn(&Style) -> &dyn fmt::Display,
}

impl Style {
    /// Each public property's CSS name and value.
    pub fn properties(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.spell(&PROPERTIES[..WITHOUT_BOXES])
    }

    /// The same for sizes, margins and the other properties that layout needs. They have their
    /// initial values unless the style is from `Styles::compute_with_boxes`.
    pub fn box_properties(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.spell(&PROPERTIES[WITHOUT_BOXES..])
    }

    fn spell(&self, of: &'static [Property]) -> impl Iterator<Item = (&'static str, String)> {
        let public = of.iter().filter(|property| property.public);
        public.map(|property| (property.name, (property.get)(self).to_string()))
    }

    pub(crate) fn boxes(&self) -> &BoxStyle {
        self.boxes.as_deref().unwrap_or(&INITIAL_BOXES)
    }

    pub(super) fn has_boxes(&self) -> bool {
        self.boxes.is_some()
    }

    pub(crate) fn boxes_mut(&mut self) -> &mut BoxStyle {
        Arc::make_mut(self.boxes.get_or_insert_with(|| Arc::new(INITIAL_BOXES.clone())))
    }
}
