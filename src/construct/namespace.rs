//! Namespaces, and the names that SVG and MathML spell in mixed case.

/// The namespace of an element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Namespace {
    /// HTML.
    #[default]
    Html,
    /// SVG.
    Svg,
    /// MathML.
    MathMl,
}

/// The namespace of an attribute such as `xlink:href`. Most attributes have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttributeNamespace {
    /// `xlink:href` and six others.
    XLink,
    /// `xml:lang` and `xml:space`.
    Xml,
    /// `xmlns` and `xmlns:xlink`.
    Xmlns,
}

impl Namespace {
    /// The URL that names the namespace.
    pub fn url(self) -> &'static str {
        match self {
            Self::Html => "http://www.w3.org/1999/xhtml",
            Self::Svg => "http://www.w3.org/2000/svg",
            Self::MathMl => "http://www.w3.org/1998/Math/MathML",
        }
    }

    /// How this namespace spells the element whose name, in lower case, is `name`.
    ///
    /// ```
    /// use nomhtml::construct::Namespace;
    ///
    /// assert_eq!(Namespace::Svg.adjust_element_name("clippath"), "clipPath");
    /// ```
    #[inline]
    pub fn adjust_element_name(self, name: &str) -> &str {
        match self {
            Self::Svg => respell(name, SVG_ELEMENTS),
            Self::Html | Self::MathMl => name,
        }
    }

    /// How an element of this namespace spells the attribute whose name, in lower case, is `name`.
    ///
    /// Spec: `#adjust-svg-attributes` and `#adjust-mathml-attributes`.
    #[inline]
    pub fn adjust_attribute_name(self, name: &str) -> &str {
        match self {
            Self::Html => name,
            Self::Svg => respell(name, SVG_ATTRIBUTES),
            Self::MathMl => respell(name, &["definitionURL"]),
        }
    }

    /// The namespace of the attribute `name` on an element of this namespace.
    ///
    /// Spec: `#adjust-foreign-attributes`.
    #[inline]
    pub fn of_attribute(self, name: &str) -> Option<AttributeNamespace> {
        if self == Self::Html {
            return None;
        }
        match name {
            "xlink:actuate" | "xlink:arcrole" | "xlink:href" | "xlink:role" | "xlink:show"
            | "xlink:title" | "xlink:type" => Some(AttributeNamespace::XLink),
            "xml:lang" | "xml:space" => Some(AttributeNamespace::Xml),
            "xmlns" | "xmlns:xlink" => Some(AttributeNamespace::Xmlns),
            _ => None,
        }
    }
}

impl AttributeNamespace {
    /// The URL that names the namespace.
    pub fn url(self) -> &'static str {
        match self {
            Self::XLink => "http://www.w3.org/1999/xlink",
            Self::Xml => "http://www.w3.org/XML/1998/namespace",
            Self::Xmlns => "http://www.w3.org/2000/xmlns/",
        }
    }

    /// The usual prefix: `xlink`, `xml` or `xmlns`.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::XLink => "xlink",
            Self::Xml => "xml",
            Self::Xmlns => "xmlns",
        }
    }
}

/// `name` as it is spelt among `spellings`, which are sorted without regard to case.
fn respell<'a>(name: &'a str, spellings: &[&'static str]) -> &'a str {
    let found = spellings.binary_search_by(|spelling| {
        let lower_case = spelling.bytes().map(|byte| byte.to_ascii_lowercase());
        lower_case.cmp(name.bytes())
    });
    found.map_or(name, |index| spellings[index])
}

#[rustfmt::skip]
const SVG_ELEMENTS: &[&str] = &[
    "altGlyph", "altGlyphDef", "altGlyphItem", "animateColor", "animateMotion", "animateTransform",
    "clipPath", "feBlend", "feColorMatrix", "feComponentTransfer", "feComposite",
    "feConvolveMatrix", "feDiffuseLighting", "feDisplacementMap", "feDistantLight", "feDropShadow",
    "feFlood", "feFuncA", "feFuncB", "feFuncG", "feFuncR", "feGaussianBlur", "feImage", "feMerge",
    "feMergeNode", "feMorphology", "feOffset", "fePointLight", "feSpecularLighting", "feSpotLight",
    "feTile", "feTurbulence", "foreignObject", "glyphRef", "linearGradient", "radialGradient",
    "textPath",
];

#[rustfmt::skip]
const SVG_ATTRIBUTES: &[&str] = &[
    "attributeName", "attributeType", "baseFrequency", "baseProfile", "calcMode", "clipPathUnits",
    "diffuseConstant", "edgeMode", "filterUnits", "glyphRef", "gradientTransform", "gradientUnits",
    "kernelMatrix", "kernelUnitLength", "keyPoints", "keySplines", "keyTimes", "lengthAdjust",
    "limitingConeAngle", "markerHeight", "markerUnits", "markerWidth", "maskContentUnits",
    "maskUnits", "numOctaves", "pathLength", "patternContentUnits", "patternTransform",
    "patternUnits", "pointsAtX", "pointsAtY", "pointsAtZ", "preserveAlpha", "preserveAspectRatio",
    "primitiveUnits", "refX", "refY", "repeatCount", "repeatDur", "requiredExtensions",
    "requiredFeatures", "specularConstant", "specularExponent", "spreadMethod", "startOffset",
    "stdDeviation", "stitchTiles", "surfaceScale", "systemLanguage", "tableValues", "targetX",
    "targetY", "textLength", "viewBox", "viewTarget", "xChannelSelector", "yChannelSelector",
    "zoomAndPan",
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_found() {
        for spellings in [SVG_ELEMENTS, SVG_ATTRIBUTES] {
            for spelling in spellings {
                assert_eq!(respell(&spelling.to_lowercase(), spellings), *spelling);
            }
        }
    }
}
