//! The stack of open elements.
//!
//! Spec: `#the-stack-of-open-elements`. Here the root is at the bottom and the current node on top.

use std::ops::{Index, IndexMut};

use super::category::{Categories, Category, NAMESPACES, name_index, split_name_index};
use super::content::Content;
use super::list::{Id, NamedList};
use super::nest::Nest;
use super::situation::Situation;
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

type List<Node> = NamedList<OpenElement<Node>, { Tag::COUNT }>;

/// Every question about the stack is answered in a time that does not depend on its depth.
#[derive(Clone, Debug)]
pub(super) struct OpenElements<Node> {
    list: List<Node>,
    /// The elements above those of the `list`. It is empty whenever the insertion modes run.
    pub nest: Nest<Node>,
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
            list: NamedList::new(),
            nest: Nest::new(),
            unknown_names: UnknownNames::default(),
            foreign_roots: Vec::new(),
            work: 0,
        }
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.nest.restart(Node::default(), Situation::ELSEWHERE);
        self.foreign_roots.clear();
        self.work = 0;
    }

    pub fn depth(&self) -> usize {
        self.list.len()
    }

    pub fn name_of(&self, id: Id) -> (Namespace, &str) {
        let (namespace, number) = split_name_index(self.list.name(id));
        (namespace, self.spell(number))
    }

    /// The name that has this [`number`](Self::number).
    pub fn spell(&self, number: usize) -> &str {
        Tag::ALL.get(number).map_or_else(|| self.unknown_names.name(number), |tag| tag.as_str())
    }

    /// Whether an element of any namespace has this name.
    pub fn contains_name(&self, name: &str) -> bool {
        let number = self.find_number(Tag::from_name(name), name);
        number.is_some_and(|number| is_open(&self.list, &self.nest, number))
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
        let number = self.number(tag, name);
        self.push_numbered(node, tag, number)
    }

    #[inline(always)]
    pub fn push_numbered(&mut self, node: Node, tag: Tag, number: usize) -> Id {
        let categories = Categories::of(Namespace::Html, tag);
        let (id, element) = self.list.push(name_index(Namespace::Html, number));
        *element =
            OpenElement { node, tag, content: Content::Html, categories, formatting: Id::NONE };
        id
    }

    pub fn push_foreign(
        &mut self,
        node: Node,
        namespace: Namespace,
        (tag, number): (Tag, usize),
        content: Content,
    ) {
        let is_root = !self.current().is(Category::Foreign);
        let categories = Categories::of(namespace, tag);
        let (id, element) = self.list.push(name_index(namespace, number));
        *element = OpenElement { node, tag: Tag::Other, content, categories, formatting: Id::NONE };
        if is_root {
            self.foreign_roots.push(id);
        }
    }

    #[inline(always)]
    fn find_number(&self, tag: Tag, name: &str) -> Option<usize> {
        if tag == Tag::Other { self.unknown_names.find(name) } else { Some(tag as usize) }
    }

    /// The tag as a number or, for an unknown name, a number after those of the tags.
    #[inline(always)]
    pub fn number(&mut self, tag: Tag, name: &str) -> usize {
        if tag == Tag::Other { self.number_unknown(name) } else { tag as usize }
    }

    #[inline(never)]
    fn number_unknown(&mut self, name: &str) -> usize {
        self.unknown_names.find(name).unwrap_or_else(|| {
            self.unknown_names.add(name, |number| is_open(&self.list, &self.nest, number))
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
        let number = self.find_number(tag, name);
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

/// Whether an element of any namespace has the name with this number.
fn is_open<Node: Copy + Default>(list: &List<Node>, nest: &Nest<Node>, number: usize) -> bool {
    NAMESPACES.iter().any(|&namespace| list.last_named(name_index(namespace, number)) != Id::NONE)
        || nest.elements().iter().any(|level| level.name as usize == number)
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
