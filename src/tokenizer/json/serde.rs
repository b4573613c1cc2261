//! Hands an event's fields to serde.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::fields::{Fields, Key, Type, describe};
use crate::tokenizer::{Attributes, Event};

/// An event is a map whose `type` is `doctype`, `start_tag`, `end_tag`, `text`, `charref`,
/// `comment`, `pi` or `error`. If positions are on, it also has `start`, `end`, `line` and `column`.
/// An error always has the last two.
///
/// ```
/// let event = nomhtml::events("<A href=/x hidden>").next().unwrap()?;
/// assert_eq!(
///     serde_json::to_string(&event).unwrap(),
///     r#"{"type":"start_tag","name":"a","attrs":{"href":"/x","hidden":null},"self_closing":false}"#
/// );
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
impl Serialize for Event<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = Map(serializer.serialize_map(None)?);
        describe(self, &mut map)?;
        map.0.end()
    }
}

/// A map from name to value, in source order. An attribute without a value maps to nothing (`null`).
impl Serialize for Attributes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|each| (each.name, each.value)))
    }
}

struct Map<M>(M);

impl<M: SerializeMap> Fields for Map<M> {
    type Error = M::Error;

    fn kind(&mut self, kind: Type) -> Result<(), M::Error> {
        self.0.serialize_entry("type", kind.name)
    }

    fn text(&mut self, key: Key, value: Option<&str>) -> Result<(), M::Error> {
        match value {
            Some(text) => self.0.serialize_entry(key.name, text),
            None => self.0.serialize_entry(key.name, &value),
        }
    }

    fn flag(&mut self, key: Key, value: bool) -> Result<(), M::Error> {
        self.0.serialize_entry(key.name, &value)
    }

    fn number(&mut self, key: Key, value: u64) -> Result<(), M::Error> {
        self.0.serialize_entry(key.name, &value)
    }

    fn attributes(&mut self, key: Key, value: &Attributes<'_>) -> Result<(), M::Error> {
        self.0.serialize_entry(key.name, value)
    }
}
