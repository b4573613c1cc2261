//! Changing a document.

use nomhtml::dom::{Document, EditError, Namespace, NodeId, Tag};

use crate::first;

fn fragment<const N: usize>(html: &str, tags: [Tag; N]) -> (Document, [NodeId; N]) {
    let document = Document::parse_fragment(html, "body").unwrap();
    let ids = tags.map(|tag| first(&document, tag).id());
    (document, ids)
}

#[test]
fn moves_keep_every_link_right() {
    const NODES: usize = 6;
    let mut random = fastrand::Rng::with_seed(1);
    let mut document = Document::default();
    let ids = [(); NODES].map(|()| document.create_element(Namespace::Html, "i").unwrap());
    let mut children = [const { Vec::<usize>::new() }; NODES];
    for _ in 0..20_000 {
        let (anchor, node, edit) = (random.usize(..NODES), random.usize(..NODES), random.u8(..5));
        let parent_of = |node| children.iter().position(|list| list.contains(&node));
        let parent = if edit < 2 { Some(anchor) } else { parent_of(anchor) };
        let mut ancestors = std::iter::successors(parent, |&node| parent_of(node));
        let expected = match parent {
            _ if edit == 4 => Ok(()),
            None => Err(EditError::NoParent),
            Some(_) if ancestors.any(|ancestor| ancestor == node) => Err(EditError::Cycle),
            Some(_) => Ok(()),
        };
        let result = match edit {
            0 => document.append(ids[anchor], ids[node]),
            1 => document.prepend(ids[anchor], ids[node]),
            2 => document.insert_before(ids[anchor], ids[node]),
            3 => document.insert_after(ids[anchor], ids[node]),
            _ => {
                document.remove(ids[node]);
                Ok(())
            }
        };
        assert_eq!(result, expected);

        if result.is_ok() && (anchor != node || edit == 4) {
            children.iter_mut().for_each(|list| list.retain(|&child| child != node));
            if let Some(list) = parent.filter(|_| edit < 4).map(|parent| &mut children[parent]) {
                let at = list.iter().position(|&child| child == anchor).unwrap_or(0);
                list.insert([list.len(), 0, at, at + 1][usize::from(edit)], node);
            }
        }
        for (&id, list) in ids.iter().zip(&children) {
            let (parent, expected) =
                (document.node(id), list.iter().map(|&child| document.node(ids[child])));
            assert!(parent.children().eq(expected.clone()));
            assert!(parent.children().rev().eq(expected.rev()));
            assert!(parent.children().all(|child| child.parent() == Some(parent)));
        }
    }
}

#[test]
fn impossible_edits_are_refused() {
    let (mut document, [p, template]) =
        fragment("<p>a<template></template></p>", [Tag::P, Tag::Template]);
    let (root, text) = (document.root().id(), document.node(p).first_child().unwrap().id());
    assert_eq!(document.append(text, template), Err(EditError::WrongKind));
    assert_eq!(document.append(p, root), Err(EditError::WrongKind));
    assert_eq!(document.append(template, template), Err(EditError::Cycle));
    assert_eq!(document.append(template, p), Err(EditError::Cycle));
    assert_eq!(document.set_text(p, "b"), Err(EditError::WrongKind));
    assert_eq!(document.set_attribute(text, "a", ""), Err(EditError::WrongKind));
    for name in ["", "a b", "a><script", "a/", "a=b"] {
        assert_eq!(document.set_attribute(p, name, ""), Err(EditError::InvalidName));
        assert_eq!(document.create_element(Namespace::Html, name), Err(EditError::InvalidName));
    }
    assert_eq!(document.to_string(), "<p>a<template></template></p>");
}

#[test]
fn an_element_can_give_way_to_its_children() {
    let (mut document, [font]) = fragment("a<font>b<br></font>c", [Tag::Font]);
    document.replace_with_children(font).unwrap();
    assert_eq!(document.to_string(), "ab<br>c");
}

#[test]
fn reopened_elements_do_not_share_edits() {
    let (mut document, [b]) = fragment("<p><b x=1 y=2></p>a", [Tag::B]);
    document.set_attribute(b, "X", "3").unwrap();
    assert!(document.remove_attribute(b, "y") && !document.remove_attribute(b, "y"));
    assert_eq!(document.to_string(), r#"<p><b x="3"></b></p><b x="1" y="2">a</b>"#);
}

#[test]
fn copies_do_not_share_edits() {
    let (mut document, [p]) = fragment("<p>a</x>b<template>c</template>", [Tag::P]);
    document.set_attribute(p, "x", "1").unwrap();
    let copy = document.deep_copy(p);
    document.set_attribute(copy, "x", "2").unwrap();
    document.set_text(document.node(copy).first_child().unwrap().id(), "d").unwrap();
    assert_eq!(document.to_string(), r#"<p x="1">ab<template>c</template></p>"#);
    assert_eq!(document.node(copy).html(), r#"<p x="2">d<template>c</template></p>"#);
}
