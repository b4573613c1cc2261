//! html5ever's tree in the form of the html5lib tests.

use html5ever::tendril::StrTendril;
use html5ever::{QualName, ns};
use markup5ever_rcdom::{Handle, NodeData};

/// An instruction as a comment, which html5ever puts where the instruction belongs. No real
/// comment holds the NUL that marks it.
pub fn as_comment(target: &str, data: &str) -> StrTendril {
    format!("\0{target} {data}").into()
}

/// Everything below `root`, a line for each node and attribute.
pub fn children(root: &Handle) -> String {
    let mut out = String::new();
    let mut line = |depth: usize, text: &str| {
        out.extend(["| ", &"  ".repeat(depth), text, "\n"]);
    };
    let below = |node: &Handle, depth: usize| {
        let children = node.children.borrow();
        Vec::from_iter(children.iter().rev().map(|child| (child.clone(), depth)))
    };
    let mut pending = below(root, 0);
    while let Some((node, depth)) = pending.pop() {
        line(depth, &label(&node.data));
        pending.extend(below(&node, depth + 1));
        if let NodeData::Element { attrs, template_contents, .. } = &node.data {
            let attrs = attrs.borrow();
            let mut attrs = Vec::from_iter(attrs.iter().map(|it| (name(&it.name), &it.value)));
            attrs.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
            for (name, value) in attrs {
                line(depth + 1, &format!("{name}=\"{value}\""));
            }
            pending.extend(template_contents.borrow().clone().map(|it| (it, depth + 1)));
        }
    }
    out
}

fn label(node: &NodeData) -> String {
    match node {
        NodeData::Document => "content".into(),
        NodeData::Doctype { name, public_id, system_id } => {
            match public_id.is_empty() && system_id.is_empty() {
                true => format!("<!DOCTYPE {name}>"),
                false => format!("<!DOCTYPE {name} \"{public_id}\" \"{system_id}\">"),
            }
        }
        NodeData::Text { contents } => format!("\"{}\"", contents.borrow()),
        NodeData::Comment { contents } => match contents.strip_prefix('\0') {
            Some(instruction) => format!("<?{instruction}?>"),
            None => format!("<!-- {contents} -->"),
        },
        NodeData::ProcessingInstruction { target, contents } => format!("<?{target} {contents}?>"),
        NodeData::Element { name: element, .. } => format!("<{}>", name(element)),
    }
}

fn name(name: &QualName) -> String {
    let prefix = match name.ns {
        ns!(svg) => "svg ",
        ns!(mathml) => "math ",
        ns!(xlink) => "xlink ",
        ns!(xml) => "xml ",
        ns!(xmlns) => "xmlns ",
        _ => "",
    };
    format!("{prefix}{}", name.local)
}
