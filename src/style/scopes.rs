//! The sets of custom properties that elements see, as numbers, so that styles can be shared.

use foldhash::HashMap;

use super::cascade::Cascade;
use super::declaration::Declaration;
use super::variables::{Own, Registrations, Template, Variables};
use crate::{Budget, LimitError};

/// The work and the memory of giving one custom property a value, besides reading that value.
const WORK_TO_DEFINE: u64 = 600;
const MEMORY_TO_DEFINE: u64 = 256;

/// The work of putting one in force, and taking it back.
const WORK_TO_ENTER: u64 = 100;

/// The custom properties of an element. In equal scopes, each has the same value.
#[derive(Clone, Copy, Default, Eq, Hash, PartialEq)]
pub(super) struct Scope {
    /// The last changes on the way from the root: an index into `Scopes::changes`.
    changes: u32,
    /// Whether the element itself made them.
    is_own: bool,
}

pub(super) struct Scopes<'a> {
    variables: Variables<'a, 'a>,
    /// The first is empty.
    changes: Vec<Own<'a>>,
    /// By the parent's scope and the addresses of the declarations.
    known: HashMap<(Scope, Vec<usize>), Scope>,
}

impl<'a> Scopes<'a> {
    pub(super) fn new(registered: &'a Registrations<'a>) -> Self {
        let variables = Variables::new(registered);
        Self { variables, changes: vec![Own::default()], known: HashMap::default() }
    }

    /// Must be called when a declaration is dropped, since another may get its address.
    pub(super) fn forget_declarations(&mut self) {
        self.known.clear();
    }

    /// The scope of a child of the innermost open element, whose scope is `parent`.
    pub(super) fn define(
        &mut self,
        parent: Scope,
        cascade: &Cascade<'a, '_>,
        budget: &Budget,
    ) -> Result<Scope, LimitError> {
        let inherited = Scope { is_own: false, ..parent };
        if cascade.custom.is_empty() {
            return Ok(inherited);
        }
        let count = cascade.custom.len() as u64;
        budget.work(4 * count)?;
        let addresses = cascade.custom.iter().map(|(_, it)| std::ptr::from_ref(*it).addr());
        let key = (parent, addresses.collect());
        if let Some(&scope) = self.known.get(&key) {
            return Ok(scope);
        }
        let length: usize = cascade.custom.iter().map(|(_, it)| it.length).sum();
        budget.work(WORK_TO_DEFINE * count + Declaration::work(length) / 4)?;
        let pieces = self.variables.size();
        let own = self.variables.define(&cascade.custom_properties());
        let kept = MEMORY_TO_DEFINE * (1 + own.len() as u64) + 8 * count;
        budget.memory(kept + 2 * (self.variables.size() - pieces) as u64)?;
        let mut scope = inherited;
        if !own.is_empty() {
            scope = Scope { changes: self.changes.len() as u32, is_own: true };
            self.changes.push(own);
        }
        self.known.insert(key, scope);
        Ok(scope)
    }

    /// The text of a value for a child of the innermost open element, whose own scope is `scope`.
    pub(super) fn substitute(&mut self, template: &Template<'a>, scope: Scope) -> Option<String> {
        self.variables.substitute(template, &mut self.changes[scope.own_changes()])
    }

    #[inline]
    pub(super) fn enter(&mut self, scope: Scope, budget: &Budget) -> Result<(), LimitError> {
        let own = &self.changes[scope.own_changes()];
        if scope.is_own {
            let names = own.keys().map(|name| WORK_TO_ENTER + name.len() as u64);
            budget.work(names.sum())?;
        }
        self.variables.enter(own);
        Ok(())
    }

    #[inline]
    pub(super) fn leave(&mut self, scope: Scope) {
        self.variables.leave(&self.changes[scope.own_changes()]);
    }
}

impl Scope {
    #[inline]
    fn own_changes(self) -> usize {
        if self.is_own { self.changes as usize } else { 0 }
    }
}
