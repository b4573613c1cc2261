//! Where SVG and MathML begin and end.

use super::Namespace;
use super::Tag::{self, *};
use super::token::Token::{self, *};
use crate::tokenizer::StartTag;

/// What the dispatcher needs to know of the adjusted current node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Content {
    #[default]
    Html,
    Svg,
    MathMl,
    /// An `annotation-xml` that is not an HTML integration point.
    AnnotationXml,
    /// Spec: `#mathml-text-integration-point`.
    TextIntegrationPoint,
    /// Spec: `#html-integration-point`.
    HtmlIntegrationPoint,
}

impl Content {
    /// The content of an element, which has that `encoding` attribute.
    #[inline]
    pub fn of<'a>(
        namespace: Namespace,
        tag: Tag,
        encoding: impl FnOnce() -> std::option::Option<&'a str>,
    ) -> Self {
        let names_html = |encoding: &str| {
            ["text/html", "application/xhtml+xml"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(encoding))
        };
        match (namespace, tag) {
            (Namespace::Html, _) => Self::Html,
            (Namespace::Svg, ForeignObject | Desc | Title) => Self::HtmlIntegrationPoint,
            (Namespace::Svg, _) => Self::Svg,
            (Namespace::MathMl, Mi | Mo | Mn | Ms | Mtext) => Self::TextIntegrationPoint,
            (Namespace::MathMl, AnnotationXml) => match encoding().is_some_and(names_html) {
                true => Self::HtmlIntegrationPoint,
                false => Self::AnnotationXml,
            },
            (Namespace::MathMl, _) => Self::MathMl,
        }
    }

    /// Whether the token goes by the rules for foreign content, not those of the insertion mode.
    ///
    /// Spec: `#tree-construction-dispatcher`.
    #[inline(always)]
    pub fn is_foreign_to(self, token: Token<'_>) -> bool {
        self != Self::Html
            && match (self, token) {
                (_, Eof) | (Self::AnnotationXml, Start(Svg, _)) => false,
                (Self::TextIntegrationPoint, Start(Mglyph | Malignmark, _)) => true,
                (_, Start(..) | Space(_) | Characters(_) | Null) => !self.is_integration_point(),
                (_, End(..) | Comment(_) | Doctype(_)) => true,
            }
    }

    #[inline(always)]
    pub fn is_integration_point(self) -> bool {
        matches!(self, Self::TextIntegrationPoint | Self::HtmlIntegrationPoint)
    }
}

/// Whether a start tag ends the foreign content around it.
#[inline]
pub(super) fn is_html_only(tag: Tag, token: &StartTag<'_>) -> bool {
    match tag {
        B | Big | Blockquote | Body | Br | Center | Code | Dd | Div | Dl | Dt | Em | Embed | H1
        | H2 | H3 | H4 | H5 | H6 | Head | Hr | I | Img | Li | Listing | Menu | Meta | Nobr | Ol
        | P | Pre | Ruby | S | Small | Span | Strong | Strike | Sub | Sup | Table | Tt | U | Ul
        | Var => true,
        Font => token.attributes.iter().any(|it| matches!(it.name, "color" | "face" | "size")),
        _ => false,
    }
}
