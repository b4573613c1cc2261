//! The names under which html5ever's tree builder is shown elements that it would treat wrongly.

use html5ever::{ExpandedName, expanded_name, local_name, ns};
use markup5ever_rcdom::{Handle, NodeData};

/// What elements are shown as while one token is processed.
#[derive(Clone, Copy, Default)]
pub struct Disguises {
    /// For `mi`, `desc`, `foreignObject` and their like.
    pub integration_point: Option<ExpandedName<'static>>,
    /// For an `annotation-xml` that holds HTML.
    pub html_annotation: Option<ExpandedName<'static>>,
    pub other_annotation: Option<ExpandedName<'static>>,
    /// For every other element of SVG and MathML.
    pub other_foreign: Option<ExpandedName<'static>>,
    pub thead: Option<ExpandedName<'static>>,
    pub isindex: Option<ExpandedName<'static>>,
}

// The first two are special and bound every scope but the table's, as integration points should.
pub static MARQUEE: ExpandedName<'static> = expanded_name!(html "marquee");
pub static APPLET: ExpandedName<'static> = expanded_name!(html "applet");
pub static TBODY: ExpandedName<'static> = expanded_name!(html "tbody");
pub static ABBR: ExpandedName<'static> = expanded_name!(html "abbr");
pub static SAMP: ExpandedName<'static> = expanded_name!(html "samp");

impl Disguises {
    pub fn of(self, element: &Handle) -> Option<ExpandedName<'static>> {
        let NodeData::Element { name, mathml_annotation_xml_integration_point: holds_html, .. } =
            &element.data
        else {
            return None;
        };
        match name.expanded() {
            expanded_name!(mathml "mi")
            | expanded_name!(mathml "mo")
            | expanded_name!(mathml "mn")
            | expanded_name!(mathml "ms")
            | expanded_name!(mathml "mtext")
            | expanded_name!(svg "foreignObject")
            | expanded_name!(svg "desc")
            | expanded_name!(svg "title") => self.integration_point,
            expanded_name!(mathml "annotation-xml") if *holds_html => self.html_annotation,
            expanded_name!(mathml "annotation-xml") => self.other_annotation,
            expanded_name!(html "thead") => self.thead,
            expanded_name!(html "isindex") => self.isindex,
            _ if name.ns != ns!(html) => self.other_foreign,
            _ => None,
        }
    }
}
