//! Goes through what shows of a tree, in reading order.

use super::hints::HintReader;
use super::view::{Look, Spacing, Unseen, View};
use crate::dom::{Element, Node};

/// One step of a [`Walk`].
pub(super) enum Step<'d> {
    Open(Element<'d>, Look),
    Close(Element<'d>, Look),
    /// Text that shows.
    Text {
        text: &'d str,
        spacing: Spacing,
        is_bold: bool,
    },
    /// An element that the page hides. Nothing in it is visited.
    Hidden(Element<'d>),
}

/// The steps below a root. The root is taken to show, whatever it and its ancestors say.
pub(super) struct Walk<'d, 'v> {
    view: View<'v>,
    hints: HintReader,
    next: Option<Node<'d>>,
    /// The look of the innermost open element.
    look: Look,
    /// Each open element, with the look of its parent.
    open: Vec<(Element<'d>, Look)>,
}

impl<'d, 'v> Walk<'d, 'v> {
    pub fn below(root: Node<'d>, view: View<'v>) -> Self {
        let mut hints = HintReader::default();
        let own_look = |element| view.look(element, Look::INITIAL, &mut hints).ok();
        Self {
            view,
            next: root.first_child(),
            look: root.as_element().and_then(own_look).unwrap_or(Look::INITIAL),
            hints,
            open: Vec::new(),
        }
    }

    /// After a [`Step::Open`], goes straight on to that element's [`Step::Close`].
    pub fn skip_children(&mut self) {
        self.next = None;
    }
}

impl<'d> Iterator for Walk<'d, '_> {
    type Item = Step<'d>;

    #[inline(always)]
    fn next(&mut self) -> Option<Step<'d>> {
        while let Some(node) = self.next {
            self.next = node.next_sibling();
            if let Some(element) = node.as_element() {
                match self.view.look(element, self.look, &mut self.hints) {
                    Ok(look) => {
                        self.open.push((element, self.look));
                        (self.look, self.next) = (look, node.first_child());
                        return Some(Step::Open(element, look));
                    }
                    Err(Unseen::Hidden) => return Some(Step::Hidden(element)),
                    Err(Unseen::NotContent) => {}
                }
            } else if let Some(text) = node.as_text()
                && self.look.shows_text()
            {
                return Some(Step::Text {
                    text,
                    spacing: self.look.spacing,
                    is_bold: self.look.is_bold,
                });
            }
        }
        let (element, outer) = self.open.pop()?;
        self.next = element.next_sibling();
        let look = std::mem::replace(&mut self.look, outer);
        Some(Step::Close(element, look))
    }
}
