//! What the name of a declaration stands for: a property, or those of a shorthand.

use std::sync::LazyLock;

use cssparser::Parser;
use foldhash::HashMap;

use super::properties::{PROPERTIES, Style, WITHOUT_BOXES, properties};
use super::values::boxes::*;
use super::values::{self, Context, Page, Parsed, Value, invalid, required, shorthands};

/// Parses a value, and stores what it computes to.
type Parse = fn(&mut Parser<'_>, &Context<'_>, &mut Style) -> Parsed<()>;

macro_rules! parsers {
    (Style { $($(#[$doc:meta])* $name:literal, $inheritance:ident,
               $vis:vis $field:ident: $type:ty = $initial:expr;)* }
     BoxStyle { $($box_name:literal, $box_inheritance:ident,
                  $box_field:ident: $box_type:ty = $box_initial:expr, $parser:expr;)* }) => {
        &[
            $(|input, context, style| Value::parse(input, context).map(|it| style.$field = it),)*
            $(|input, context, style| {
                $parser(input, context).map(|it| style.boxes_mut().$box_field = it)
            },)*
        ]
    };
}

/// The parser of each of `PROPERTIES`.
static PARSERS: &[Parse] = properties!(parsers);

/// How a value is shared among the properties that it sets.
#[derive(Clone, Copy)]
enum Form {
    Whole(Parse),
    /// A part for each property in turn. One that is left out repeats an earlier one.
    InTurn,
    /// The same, with slashes between the parts. Only the name of a line is repeated.
    Slashed,
    /// Parts in any order. What fits no property is passed over.
    AnyOrder,
}

/// Each shorthand, the properties of ours that it sets, and its form. A `*` is each side in turn.
static SHORTHANDS: &[(&str, &str, Form)] = &[
    ("background", "background-color", Form::Whole(values::background)),
    ("font", "font-family font-size font-style font-weight line-height", Form::Whole(values::font)),
    ("font-family", "font-family", Form::Whole(values::font_family)),
    ("text-decoration", "text-decoration-line", Form::AnyOrder),
    ("text-wrap", "text-wrap-mode", Form::Whole(values::text_wrap)),
    ("white-space", "text-wrap-mode white-space-collapse", Form::Whole(values::white_space)),
    ("-internal-cell", "padding-* border-*-width border-*-style", Form::Whole(shorthands::cell)),
    ("border", "border-*-width border-*-style", BORDER),
    ("border-top", "border-top-width border-top-style", BORDER),
    ("border-right", "border-right-width border-right-style", BORDER),
    ("border-bottom", "border-bottom-width border-bottom-style", BORDER),
    ("border-left", "border-left-width border-left-style", BORDER),
    ("border-style", "border-*-style", Form::InTurn),
    ("border-width", "border-*-width", Form::InTurn),
    ("flex", "flex-grow flex-shrink flex-basis", Form::Whole(shorthands::flex)),
    ("flex-flow", "flex-direction flex-wrap", Form::AnyOrder),
    ("gap", "row-gap column-gap", Form::InTurn),
    ("grid-area", "grid-row-start grid-column-start grid-row-end grid-column-end", Form::Slashed),
    ("grid-column", "grid-column-start grid-column-end", Form::Slashed),
    ("grid-row", "grid-row-start grid-row-end", Form::Slashed),
    ("grid-template", "grid-template-rows grid-template-columns grid-template-areas", GRID),
    ("inset", "*", Form::InTurn),
    ("list-style", "list-style-position list-style-type", Form::AnyOrder),
    ("margin", "margin-*", Form::InTurn),
    ("margin-block", "margin-top margin-bottom", Form::InTurn),
    ("margin-inline", "margin-left margin-right", Form::InTurn),
    ("overflow", "overflow-x overflow-y", Form::InTurn),
    ("padding", "padding-*", Form::InTurn),
    ("padding-block", "padding-top padding-bottom", Form::InTurn),
    ("padding-inline", "padding-left padding-right", Form::InTurn),
    ("place-content", "align-content justify-content", Form::InTurn),
    ("place-items", "align-items justify-items", Form::InTurn),
    ("place-self", "align-self justify-self", Form::InTurn),
];
const BORDER: Form = Form::Whole(shorthands::border);
const GRID: Form = Form::Whole(shorthands::grid_template);

/// Other names, as `alias=name`. Text is taken to run from left to right.
const ALIASES: &str = "-webkit-appearance=appearance -webkit-box-sizing=box-sizing \
    -webkit-transform=transform -webkit-flex=flex word-wrap=overflow-wrap grid=grid-template \
    grid-gap=gap grid-row-gap=row-gap grid-column-gap=column-gap inline-size=width \
    block-size=height min-inline-size=min-width max-inline-size=max-width \
    min-block-size=min-height max-block-size=max-height";
const SIDES: [(&str, &str); 4] = [
    ("top", "block-start"),
    ("right", "inline-end"),
    ("bottom", "block-end"),
    ("left", "inline-start"),
];

/// The properties that one name sets.
struct Meaning {
    /// Indices into `PROPERTIES`, in the order of the value's parts.
    parts: Vec<usize>,
    form: Form,
}

static NAMES: LazyLock<HashMap<String, Target>> = LazyLock::new(|| {
    let meaning = |parts: Vec<usize>, form| Target {
        properties: parts.iter().fold(0, |mask, index| mask | 1 << index),
        meaning: Box::leak(Box::new(Meaning { parts, form })),
    };
    let mut names = HashMap::default();
    for (index, property) in PROPERTIES.iter().enumerate() {
        names.insert(property.name.to_owned(), meaning(vec![index], Form::Whole(PARSERS[index])));
    }
    for &(name, longhands, form) in SHORTHANDS {
        let mut parts = Vec::new();
        for longhand in longhands.split(' ') {
            for (side, _) in &SIDES[..if longhand.contains('*') { 4 } else { 1 }] {
                let longhand = longhand.replace('*', side);
                parts.extend((0..PROPERTIES.len()).filter(|&it| PROPERTIES[it].name == longhand));
            }
        }
        names.insert(name.to_owned(), meaning(parts, form));
    }
    // It takes only `inherit` and its kin, which are dealt with before parsing.
    let all = meaning((0..PROPERTIES.len()).collect(), Form::Whole(|_, _, _| invalid()));
    names.insert("all".to_owned(), all);
    for (alias, name) in ALIASES.split(' ').filter_map(|pair| pair.split_once('=')) {
        names.insert(alias.to_owned(), names[name]);
    }
    for (side, logical) in SIDES {
        names.insert(format!("inset-{logical}"), names[side]);
        for group in ["margin", "padding", "border"] {
            names.insert(format!("{group}-{logical}"), names[&format!("{group}-{side}")]);
        }
    }
    names
});

/// What a declaration's name stands for.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// A bit for each index into `PROPERTIES`.
    properties: u128,
    meaning: &'static Meaning,
}

impl Target {
    /// `None` if the name sets nothing that is computed for this page.
    pub(super) fn named(name: &str, page: &Page) -> Option<Self> {
        let target = if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            NAMES.get(&name.to_ascii_lowercase())?
        } else {
            NAMES.get(name)?
        };
        let computed = if page.boxes { u128::MAX } else { (1 << WITHOUT_BOXES) - 1 };
        let properties = target.properties & computed;
        (properties != 0).then_some(Self { properties, ..*target })
    }

    /// A bit for each index into `PROPERTIES` that it sets.
    pub(super) fn properties(self) -> u128 {
        self.properties
    }

    /// Initial values, but for what `text` sets. `None` if it is invalid.
    pub(super) fn evaluate(self, text: &str, context: &Context<'_>) -> Option<Style> {
        let mut style = Style::INITIAL;
        let parsed = Parser::new(text).parse_entirely(|it| self.parse(it, context, &mut style));
        parsed.ok().map(|()| style)
    }

    fn parse(self, input: &mut Parser<'_>, context: &Context<'_>, style: &mut Style) -> Parsed<()> {
        let parts = &self.meaning.parts;
        // Top, right, bottom, left: the second repeats the first, and the others their opposites.
        let repeated = |at: usize| at.saturating_sub(2);
        match self.meaning.form {
            Form::Whole(parse) => parse(input, context, style)?,
            Form::InTurn => {
                let mut texts = [""; 4];
                for (at, &index) in parts.iter().enumerate() {
                    let start = input.position();
                    if input.is_exhausted() {
                        texts[at] = texts[repeated(at)];
                        PARSERS[index](&mut Parser::new(texts[at]), context, style)?;
                    } else {
                        PARSERS[index](input, context, style)?;
                        texts[at] = input.slice_from(start);
                    }
                }
            }
            Form::Slashed => {
                let text = grid_text(input, context)?.to_string();
                let mut texts: Vec<_> = text.split('/').map(str::trim).collect();
                for (at, &index) in parts.iter().enumerate() {
                    if at == texts.len() {
                        texts.push(
                            Some(texts[repeated(at)])
                                .filter(|it| {
                                    !it.contains(' ') && it.starts_with(char::is_alphabetic)
                                })
                                .unwrap_or("auto"),
                        );
                    }
                    PARSERS[index](&mut Parser::new(texts[at]), context, style)?;
                }
            }
            Form::AnyOrder => {
                required((!input.is_exhausted()).then_some(()))?;
                while !input.is_exhausted() {
                    let fits = |&index: &usize| {
                        input.try_parse(|it| PARSERS[index](it, context, style)).is_ok()
                    };
                    if !parts.iter().any(fits) {
                        input.next()?;
                    }
                }
            }
        }
        Ok(())
    }
}
