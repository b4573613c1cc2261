//! Takes a failing case to the witness of its fault: the smallest, plainest case with its symptom.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::difference::Difference;
use crate::ours::Nomhtml;
use crate::shrink::{Shrinker, Step};
use crate::subject::{Judgement, Subject};
use crate::{Case, Implementation, Token, guard, lock};

/// How long one case is shrunk for, at most.
const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// Only cases up to this many bytes are remembered, and only so many.
const SMALL: usize = 96;
const MOST_REMEMBERED: usize = 100_000;

/// A case, and the difference that it shows.
pub type Failing = (Case, Arc<Difference>);

/// Shrinks the failing cases of one subject. Those of one fault soon meet, so it remembers the way.
pub struct Reducer<'a> {
    pub subject: Subject<'a>,
    known_too: bool,
    verdicts: Memory<Case, Option<Arc<Difference>>>,
    witnesses: Memory<(Case, String), Failing>,
}

pub struct Reduced {
    pub witness: Failing,
    /// The last piece of the original input that the fault needed.
    pub needed: Option<Range<usize>>,
}

impl<'a> Reducer<'a> {
    /// Unless `known_too`, a case is kept from turning into one of a registered fault.
    pub fn new(subject: Subject<'a>, known_too: bool) -> Self {
        Self { subject, known_too, verdicts: Memory::new(), witnesses: Memory::new() }
    }

    /// For when the subject's answers have turned out to be unreliable.
    pub fn forget(&self) {
        lock(&self.verdicts.0).clear();
        lock(&self.witnesses.0).clear();
    }

    pub fn reduce(&self, case: &Case, difference: &Difference, symptom: &str) -> Reduced {
        let deadline = Instant::now() + SHRINKING_TIME;
        let mut current = (case.clone(), Arc::new(difference.clone()));
        // An answer that changes by itself says nothing about the case.
        if difference.property == "unstable" {
            return Reduced { witness: current, needed: None };
        }
        let mut fails = |candidate: &Case, step| {
            let candidate = self.subject.restricted(candidate);
            let is_worth_asking = candidate != current.0 && Instant::now() < deadline;
            let Some(found) = is_worth_asking.then(|| self.verdict(&candidate)).flatten() else {
                return false;
            };
            let next = (candidate, found);
            let is_kept = is_same_fault(&current, &next, symptom, step);
            if is_kept {
                current = next;
            }
            is_kept
        };
        let mut shrinker = Shrinker::new(case.clone(), &mut fails);
        let needed = shrinker.isolate();
        let mut way = Vec::new();
        let remembered = loop {
            let key = (self.subject.restricted(&shrinker.best), symptom.to_owned());
            let remembered = self.witnesses.get(&key);
            way.extend((key.0.input.len() <= SMALL).then_some(key));
            if remembered.is_some() || !shrinker.refine() {
                break remembered;
            }
        };
        let witness = remembered.unwrap_or(current);
        if Instant::now() < deadline {
            way.into_iter().for_each(|key| self.witnesses.set(key, witness.clone()));
        }
        Reduced { witness, needed }
    }

    fn verdict(&self, case: &Case) -> Option<Arc<Difference>> {
        if let Some(verdict) = self.verdicts.get(case) {
            return verdict;
        }
        let first = self.subject.unconfirmed_difference(case).ok().flatten();
        let verdict = match first.map(|it| self.subject.explain(case, it, self.known_too)) {
            // Judging changes the input only to lead it round a registered fault.
            Some(Ok(Judgement::Failed(it))) if it.0.input == case.input => Some(Arc::new(it.1)),
            _ => None,
        };
        if case.input.len() <= SMALL {
            self.verdicts.set(case.clone(), verdict.clone());
        }
        verdict
    }
}

/// A step can bring in another fault's trigger: dropping a `>` makes an unfinished tag, say. So the
/// effect must stay as it is, unless the step only took something away and made no new mistake.
fn is_same_fault(before: &Failing, after: &Failing, symptom: &str, step: Step) -> bool {
    let (Some(earlier), Some(effect)) =
        (before.1.symptoms.get(symptom), after.1.symptoms.get(symptom))
    else {
        return false;
    };
    let only_removes =
        || step == Step::Removal && mistakes(&after.0).is_subset(&mistakes(&before.0));
    before.1.property == after.1.property
        && (before.1.streams == after.1.streams
            || !effect.spoils_more_than(earlier) && (effect.is_like(earlier) || only_removes()))
}

/// The codes of a case's parse errors.
fn mistakes(case: &Case) -> BTreeSet<String> {
    let mut whole = case.whole();
    whole.options.errors = true;
    let tokens = guard::catch(|| Nomhtml.tokenize(&whole)).into_iter().flatten().flatten();
    let code = |token| match token {
        Token::Error { code, .. } => Some(code),
        _ => None,
    };
    tokens.filter_map(code).collect()
}

/// A table that is emptied when it is full.
struct Memory<K, V>(Mutex<HashMap<K, V>>);

impl<K: Eq + Hash, V: Clone> Memory<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, key: &K) -> Option<V> {
        lock(&self.0).get(key).cloned()
    }

    fn set(&self, key: K, value: V) {
        let mut table = lock(&self.0);
        if table.len() >= MOST_REMEMBERED {
            table.clear();
        }
        table.insert(key, value);
    }
}
