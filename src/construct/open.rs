//! The stack of open elements.
//!
//! Spec: `#the-stack-of-open-elements`. Here the root is at the bottom and the current node on top.

use std::ops::{Index, IndexMut};

use super::category::{Categories, Category, NAMESPACES, name_index, split_name_index};
use super::list::{Id, NamedList};
use super::modes::Content;
use super::unknown::UnknownNames;
use super::{Namespace, Tag};

/// How many elements a search looks at, from the top, before it turns to the index of names.
const NEAR_TOP: usize = 6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OpenElement<Node> {
    pub node: Node,
    /// [`Tag::Other`] for a foreign element.
    pub tag: Tag,
    /// How tokens are treated while this is the current node.
    pub content: Content,
    categories: Categories,
    /// Its entry in the list of active formatting elements, if it is open and has one.
    pub formatting: Id,
}

impl<Node> OpenElement<Node> {
    #[inline(always)]
    pub fn is(&self, category: Category) -> bool {
        self.categories.contains(category)
    }
}

/// Every question about the stack is answered in a time that does not depend on its depth.
#[derive(Clone, Debug)]
pub(super) struct OpenElements<Node> {
    list: NamedList<OpenElement<Node>, { Tag::COUNT }>,
    unknown_names: UnknownNames,
    /// The foreign elements that were pushed onto an HTML element.
    foreign_roots: Vec<Id>,
    /// Steps taken by searches.
    pub work: u64,
}

impl<Node: Copy + Default> OpenElements<Node> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            list: NamedList::with_capacity(23),
            unknown_names: UnknownNames::default(),
            foreign_roots: Vec::new(),
            work: 0,
        }
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.foreign_roots.clear();
        self.work = 0;
    }

    pub fn depth(&self) -> usize {
        self.list.len()
    }

    pub fn name_of(&self, id: Id) -> (Namespace, &str) {
        let (namespace, number) = split_name_index(self.list.name(id));
        let known = Tag::ALL.get(number).map(|tag| tag.as_str());
        (namespace, known.unwrap_or_else(|| self.unknown_names.name(number)))
    }

    /// Whether an element of any namespace has this name.
    pub fn contains_name(&self, name: &str) -> bool {
        let tag = Tag::from_name(name);
        NAMESPACES.into_iter().any(|namespace| self.topmost_named(namespace, tag, name) != Id::NONE)
    }

    /// The most elements that have been open at once.
    #[inline(always)]
    pub fn peak_len(&self) -> usize {
        self.list.peak_len()
    }

    #[inline(always)]
    pub fn top(&self) -> Id {
        self.list.last()
    }

    /// Spec: `#current-node`.
    #[inline(always)]
    pub fn current(&self) -> &OpenElement<Node> {
        &self.list[self.top()]
    }

    /// Whether any foreign element is open, or is the context.
    #[inline]
    pub fn has_foreign(&self) -> bool {
        !self.foreign_roots.is_empty() || self[self.root()].content != Content::Html
    }

    #[inline]
    pub fn root(&self) -> Id {
        self.above(Id::NONE)
    }

    #[inline]
    pub fn above(&self, id: Id) -> Id {
        self.list.after(id)
    }

    #[inline]
    pub fn below(&self, id: Id) -> Id {
        self.list.before(id)
    }

    /// Whichever is nearer the top. Any element is above [`Id::NONE`].
    #[inline(always)]
    pub fn higher(&self, a: Id, b: Id) -> Id {
        if self.list.rank(a) > self.list.rank(b) { a } else { b }
    }

    /// Pushes an HTML element. `name` is only read if `tag` is [`Tag::Other`].
    #[inline(always)]
    pub fn push(&mut self, node: Node, tag: Tag, name: &str) -> Id {
        let categories = Categories::of(Namespace::Html, tag);
        let name = name_index(Namespace::Html, self.number(tag, name));
        let (id, element) = self.list.push(name);
        *element =
            OpenElement { node, tag, content: Content::Html, categories, formatting: Id::NONE };
        id
    }

    pub fn push_foreign(
        &mut self,
        node: Node,
        namespace: Namespace,
        (tag, name): (Tag, &str),
        content: Content,
    ) {
        let is_root = !self.current().is(Category::Foreign);
        let categories = Categories::of(namespace, tag);
        let name = name_index(namespace, self.number(tag, name));
        let (id, element) = self.list.push(name);
        *element = OpenElement { node, tag: Tag::Other, content, categories, formatting: Id::NONE };
        if is_root {
            self.foreign_roots.push(id);
        }
    }

    #[inline(always)]
    fn number(&mut self, tag: Tag, name: &str) -> usize {
        if tag == Tag::Other { self.number_unknown(name) } else { tag as usize }
    }

    #[inline(never)]
    fn number_unknown(&mut self, name: &str) -> usize {
        self.unknown_names.find(name).unwrap_or_else(|| {
            self.unknown_names.add(name, |number| {
                let topmost = |namespace| self.list.last_named(name_index(namespace, number));
                NAMESPACES.map(topmost) != [Id::NONE; 3]
            })
        })
    }

    /// Takes an element off the stack. Only an HTML element may be taken from below the top.
    #[inline(always)]
    pub fn remove(&mut self, id: Id) -> OpenElement<Node> {
        let element = self.list.remove(id);
        element.formatting = Id::NONE;
        let element = *element;
        if element.is(Category::Foreign) {
            self.foreign_roots.pop_if(|root| *root == id);
        }
        element
    }

    /// Moves an HTML element up, to just above another.
    pub fn move_above(&mut self, id: Id, anchor: Id) {
        while self.below(id) != anchor {
            self.work += 1;
            self.list.swap_with_next(id);
        }
    }

    /// The topmost HTML element with this tag.
    #[inline(always)]
    pub fn topmost(&self, tag: Tag) -> Id {
        self.list.last_named(name_index(Namespace::Html, tag as usize))
    }

    #[inline(always)]
    pub fn contains(&self, tag: Tag) -> bool {
        self.topmost(tag) != Id::NONE
    }

    /// The topmost element with this name, known or not.
    #[inline(always)]
    pub fn topmost_named(&self, namespace: Namespace, tag: Tag, name: &str) -> Id {
        let number =
            if tag == Tag::Other { self.unknown_names.find(name) } else { Some(tag as usize) };
        number.map_or(Id::NONE, |number| self.list.last_named(name_index(namespace, number)))
    }

    /// The topmost HTML element with one of these tags.
    #[inline(always)]
    pub fn topmost_of<const N: usize>(&self, tags: [Tag; N]) -> Id {
        tags.into_iter().fold(Id::NONE, |best, tag| self.higher(best, self.topmost(tag)))
    }

    /// The topmost element of a category.
    #[inline(always)]
    pub fn topmost_in(&mut self, category: Category) -> Id {
        if self.current().is(category) { self.top() } else { self.search(category) }
    }

    fn search(&mut self, category: Category) -> Id {
        let mut id = self.top();
        for _ in 0..NEAR_TOP {
            self.work += 1;
            id = self.below(id);
            if self[id].is(category) {
                return id;
            }
        }
        let members = category.members();
        self.work += members.len() as u64;
        let topmost = members.iter().map(|&name| self.list.last_named(name.into()));
        topmost.max_by_key(|&id| self.list.rank(id)).unwrap_or_default()
    }

    /// `id`, if it is an element and no `boundary` is above it.
    ///
    /// Spec: `#has-an-element-in-the-specific-scope`.
    #[inline(always)]
    pub fn within(&mut self, id: Id, boundary: Category) -> Option<Id> {
        id.found().filter(|&id| {
            id == self.top() || {
                let boundary = self.topmost_in(boundary);
                self.higher(boundary, id) == id
            }
        })
    }

    /// The topmost HTML element with this tag, if it is in the `scope`.
    #[inline(always)]
    pub fn find(&mut self, tag: Tag, scope: Category) -> Option<Id> {
        self.within(self.topmost(tag), scope)
    }

    /// The topmost foreign element with this name, if no HTML element is above it.
    pub fn find_foreign(&mut self, tag: Tag, name: &str) -> Option<Id> {
        let [svg, mathml] =
            [Namespace::Svg, Namespace::MathMl].map(|each| self.topmost_named(each, tag, name));
        let id = self.higher(svg, mathml).found()?;
        // Removing a `form` or an `a` from between two runs of foreign elements joins them.
        while self[self.below(*self.foreign_roots.last()?)].is(Category::Foreign) {
            self.work += 1;
            self.foreign_roots.pop();
        }
        (self.higher(*self.foreign_roots.last()?, id) == id).then_some(id)
    }

    /// The lowest special element above `id`. Its caller closes all but a few of those passed.
    pub fn furthest_block(&mut self, mut id: Id) -> Option<Id> {
        loop {
            self.work += 1;
            id = self.above(id).found()?;
            if self[id].is(Category::Special) {
                return Some(id);
            }
        }
    }
}

impl<Node> Index<Id> for OpenElements<Node> {
    type Output = OpenElement<Node>;

    #[inline(always)]
    fn index(&self, id: Id) -> &Self::Output {
        &self.list[id]
    }
}

impl<Node> IndexMut<Id> for OpenElements<Node> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        &mut self.list[id]
    }
}
