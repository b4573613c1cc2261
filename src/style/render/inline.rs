//! Takes from a `style` attribute the few properties that reading depends on, without a cascade.

use cssparser::{Delimiter, match_ignore_ascii_case, parse_important};
use foldhash::HashMap;
use memchr::{memchr3, memchr3_iter};

use super::look::{Role, Spacing, is_bold};
use crate::style::block::declaration_list;
use crate::style::computed::{
    ContentVisibility, Decoration, Display, Float, FontStyle, ListStyle, Position, Visibility,
    WhiteSpace,
};
use crate::style::options::Options;
use crate::style::properties::Style;
use crate::style::target::Target;
use crate::style::values::{Page, Parsed, required};
use crate::style::wide::Wide;

/// How many distinct `style` attributes are remembered at once.
const REMEMBERED: usize = 4096;
/// Text that is moved up by fewer pixels is only being aligned.
const LEAST_LIFT: f32 = 2.0;

/// Something that is read from the declarations of a `style` attribute.
pub(super) trait FromDeclarations: Copy + Default {
    /// What a property bears on.
    type Aspect: Copy + 'static;

    fn aspects(property: &str) -> &'static [Self::Aspect];

    /// Takes one aspect of a declaration. They come weakest first. `style` holds the value, unless
    /// that is left to inheritance or the default.
    fn take(&mut self, aspect: Self::Aspect, style: Option<&Style>);
}

/// Reads `style` attributes. Exports repeat a few on every cell, so each is parsed once.
#[derive(Clone, Debug, Default)]
pub(super) struct InlineStyles<'d, T> {
    /// Made only when needed, as a walk is made for each link's text.
    known: Option<HashMap<&'d str, Option<T>>>,
    /// By their [`essence`]. Many differ only in a width or a border.
    parsed: Option<HashMap<String, T>>,
}

impl<'d, T: FromDeclarations> InlineStyles<'d, T> {
    /// `None` if it is plain at a glance that `css` says nothing of `T`.
    #[inline]
    pub fn read(&mut self, css: &'d str, quirks: bool) -> Option<T> {
        match self.known.as_ref().and_then(|known| known.get(css)) {
            Some(&read) => read,
            None => self.read_new(css, quirks),
        }
    }

    fn read_new(&mut self, css: &'d str, quirks: bool) -> Option<T> {
        let read = may_matter::<T>(css).then(|| {
            let parsed = self.parsed.get_or_insert_default();
            *parsed.entry(essence::<T>(css)).or_insert_with_key(|css| parse(css, quirks))
        });
        if read.is_some() || self.known.is_some() {
            let known = self.known.get_or_insert_default();
            if known.len() == REMEMBERED {
                known.clear();
                self.parsed = None;
            }
            known.insert(css, read);
        }
        read
    }
}

/// `css` without the declarations that plainly say nothing of `T`.
fn essence<T: FromDeclarations>(css: &str) -> String {
    let bytes = css.as_bytes();
    // From any of these on, only a parser can tell where a declaration ends.
    let plain = [[b'(', b'[', b'{'], [b'"', b'\\', b'*'], [b'\r', 0x0C, 0x0C]]
        .map(|[a, b, c]| memchr3(a, b, c, bytes));
    let plain = plain.into_iter().flatten().min().unwrap_or(css.len());
    let (mut kept, mut start, mut is_quoted) = (String::with_capacity(64), 0, false);
    for at in memchr3_iter(b';', b'\'', b'\n', &bytes[..plain]) {
        match bytes[at] {
            b'\'' => is_quoted = !is_quoted,
            _ if is_quoted => break,
            b';' => {
                let declaration = &css[std::mem::replace(&mut start, at + 1)..=at];
                kept.extend(may_matter::<T>(declaration).then_some(declaration));
            }
            _ => {}
        }
    }
    kept + if may_matter::<T>(&css[start..]) { &css[start..] } else { "" }
}

fn may_matter<T: FromDeclarations>(css: &str) -> bool {
    memchr3_iter(b':', b'\\', b'*', css.as_bytes()).any(|at| {
        let before = css[..at].trim_ascii_end();
        let name = before.bytes().rev().take_while(|&it| it.is_ascii_alphabetic() || it == b'-');
        // An escape or a comment could disguise a name.
        css.as_bytes()[at] != b':' || !T::aspects(&before[before.len() - name.count()..]).is_empty()
    })
}

fn parse<T: FromDeclarations>(css: &str, quirks: bool) -> T {
    let mut page = Page::new(&Options::default(), quirks);
    let (mut read, mut important) = (T::default(), Vec::new());
    let mut declare = |name: &str, text: &str| {
        // Of the properties of boxes, this alone is wanted.
        page.boxes = name.eq_ignore_ascii_case("top");
        let style = evaluate(name, text, &page)?;
        T::aspects(name).iter().for_each(|&aspect| read.take(aspect, style.as_ref()));
        Ok(())
    };
    declaration_list(css, |name, input| {
        if T::aspects(&name).is_empty() {
            while input.next().is_ok() {}
            return Ok(());
        }
        let text = input.parse_until_before(Delimiter::Bang, |input| {
            let start = input.position();
            while input.next().is_ok() {}
            Parsed::Ok(input.slice_from(start))
        })?;
        if input.is_exhausted() {
            return declare(&name, text);
        }
        parse_important(input)?;
        input.expect_exhausted()?;
        important.push((name, text));
        Ok(())
    });
    for (name, text) in important {
        // A browser skips an invalid declaration.
        _ = declare(&name, text);
    }
    read
}

/// A style that holds the value; `None` if that depends on more than this declaration.
fn evaluate(name: &str, text: &str, page: &Page) -> Parsed<Option<Style>> {
    match Wide::parse(text) {
        Some(Wide::Initial) => Ok(Some(Style::INITIAL)),
        Some(_) => Ok(None),
        None if text.contains('(') && text.to_ascii_lowercase().contains("var(") => Ok(None),
        None => {
            required(required(Target::named(name, page))?.evaluate(text, &page.context())).map(Some)
        }
    }
}

/// What a `style` attribute says about how text shows. `None` leaves it to the default.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Declared {
    pub display: Option<Display>,
    pub is_visible: Option<bool>,
    pub is_bold: Option<bool>,
    pub is_italic: Option<bool>,
    pub spacing: Option<Spacing>,
    pub floats: bool,
    pub is_absolute: bool,
    pub is_relative: bool,
    /// Whether its `top` would lift it as far as a superscript.
    pub lifts: bool,
    pub hides_contents: bool,
    pub is_struck: bool,
    /// [`Role::Raised`] or [`Role::Lowered`].
    pub shift: Option<Role>,
    pub list_style: Option<ListStyle>,
}

#[derive(Clone, Copy)]
pub(super) enum Aspect {
    Display,
    Visibility,
    Weight,
    Slant,
    Spacing,
    Float,
    Position,
    Top,
    Contents,
    Decoration,
    Shift,
    ListStyle,
}

impl FromDeclarations for Declared {
    type Aspect = Aspect;

    fn aspects(property: &str) -> &'static [Aspect] {
        match_ignore_ascii_case! { property,
            "display" => &[Aspect::Display],
            "visibility" => &[Aspect::Visibility],
            "font" => &[Aspect::Weight, Aspect::Slant],
            "font-weight" => &[Aspect::Weight],
            "font-style" => &[Aspect::Slant],
            "white-space" | "white-space-collapse" => &[Aspect::Spacing],
            "float" => &[Aspect::Float],
            "position" => &[Aspect::Position],
            "top" => &[Aspect::Top],
            "content-visibility" => &[Aspect::Contents],
            "text-decoration" | "text-decoration-line" => &[Aspect::Decoration],
            "vertical-align" => &[Aspect::Shift],
            "list-style" | "list-style-type" => &[Aspect::ListStyle],
            _ => &[],
        }
    }

    fn take(&mut self, aspect: Aspect, style: Option<&Style>) {
        let holds = |test: fn(&Style) -> bool| style.map(test);
        match aspect {
            Aspect::Display => self.display = style.map(|it| it.display),
            Aspect::Visibility => {
                self.is_visible = holds(|it| it.visibility == Visibility::Visible)
            }
            Aspect::Weight => self.is_bold = holds(|it| is_bold(it.font_weight)),
            Aspect::Slant => self.is_italic = holds(|it| it.font_style != FontStyle::Normal),
            Aspect::Spacing => {
                let of = |it: &Style| WhiteSpace(it.white_space_collapse, it.text_wrap_mode);
                self.spacing = style.map(|it| of(it).into());
            }
            Aspect::Float => self.floats = style.is_some_and(|it| it.float != Float::None),
            Aspect::Position => {
                self.is_absolute = style
                    .is_some_and(|it| matches!(it.position, Position::Absolute | Position::Fixed));
                self.is_relative = style.is_some_and(|it| it.position == Position::Relative);
            }
            Aspect::Top => {
                self.lifts = style.is_some_and(|it| it.boxes().top.or_zero(None) <= -LEAST_LIFT)
            }
            Aspect::Contents => {
                self.hides_contents =
                    style.is_some_and(|it| it.content_visibility == ContentVisibility::Hidden);
            }
            Aspect::Decoration => {
                self.is_struck =
                    style.is_some_and(|it| it.text_decoration_line == Decoration::LineThrough);
            }
            Aspect::Shift => self.shift = style.and_then(Role::of_shift),
            Aspect::ListStyle => self.list_style = style.map(|it| it.list_style_type),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_essence_says_what_the_whole_does() {
        const PIECES: &str = "display:none|display:block|font-weight:700|width:1px|a:|;|;|;|;|;|\
            '|'|\"|(|)|[|]|{|}|/*|*/|\\|\n|\r|\x0C|url(|!important|@a| ";
        let (pieces, mut random) = (Vec::from_iter(PIECES.split('|')), fastrand::Rng::with_seed(1));
        let read = |css: &str| format!("{:?}", parse::<Declared>(css, false));
        for _ in 0..20_000 {
            let css: String = (0..10).map(|_| *random.choice(&pieces).unwrap()).collect();
            assert_eq!(read(&essence::<Declared>(&css)), read(&css), "{css:?}");
        }
        assert_eq!(
            essence::<Declared>("font-family:'A b';display:none;width:1px"),
            "display:none;"
        );
    }

    #[test]
    fn the_last_valid_display_wins() {
        let hides = |css| {
            let declared = InlineStyles::<Declared>::default().read(css, false);
            declared.unwrap_or_default().display == Some(Display::None)
        };
        for css in [
            "DISPLAY : None",
            "display:block;;display:none;",
            "display:none;display:bogus",
            "display:none;display:block block",
            "display:none;display:",
            "display:none ! important;display:block",
            "/* a; */display:/**/none",
            "display/**/:none",
            "mso-number-format:'\\@';display:none",
            "d\\69splay:none",
            "color;display:none",
        ] {
            assert!(hides(css), "{css}");
        }
        for css in [
            "display:none;display:inline flex",
            "display:none;display:revert",
            "display:none;display:var(--shown)",
            "display:none block",
            "mso-display:none",
            "content:';display:none;'",
            "background:url(a;display:none;)",
            "/* display:none */",
            "color:red display:none",
        ] {
            assert!(!hides(css), "{css}");
        }
    }
}
