//! Writes an event's fields straight to bytes.

use std::convert::Infallible;

use super::escape::push_escaped;
use super::fields::{Fields, Key, Type, describe};
use crate::tokenizer::{Attributes, Event};

impl Event<'_> {
    /// Appends what serde_json would write for the event, several times faster. The braces are left
    /// out, so that the caller can add fields.
    ///
    /// ```
    /// let mut json = Vec::new();
    /// nomhtml::events("</P>").next().unwrap()?.write_json_fields(&mut json);
    /// assert_eq!(json, br#""type":"end_tag","name":"p""#);
    /// # Ok::<(), nomhtml::LimitError>(())
    /// ```
    pub fn write_json_fields(&self, json: &mut Vec<u8>) {
        let Ok(()) = describe(self, &mut Json(json));
    }
}

struct Json<'a>(&'a mut Vec<u8>);

impl Json<'_> {
    #[inline(always)]
    fn raw(&mut self, json: &str) -> &mut Self {
        self.0.extend_from_slice(json.as_bytes());
        self
    }

    /// The inside of a string.
    #[inline(always)]
    fn escaped(&mut self, text: &str) -> &mut Self {
        push_escaped(self.0, text);
        self
    }

    /// A key whose value is not a string.
    #[inline(always)]
    fn key(&mut self, key: Key) -> &mut Self {
        self.raw(&key.opening[..key.opening.len() - 1])
    }
}

impl Fields for Json<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn kind(&mut self, kind: Type) -> Result<(), Infallible> {
        self.raw(kind.json);
        Ok(())
    }

    #[inline(always)]
    fn text(&mut self, key: Key, value: Option<&str>) -> Result<(), Infallible> {
        match value {
            Some(text) => self.raw(key.opening).escaped(text).raw("\""),
            None => self.key(key).raw("null"),
        };
        Ok(())
    }

    #[inline(always)]
    fn flag(&mut self, key: Key, value: bool) -> Result<(), Infallible> {
        match value {
            true => self.key(key).raw("true"),
            false => self.key(key).raw("false"),
        };
        Ok(())
    }

    #[inline(always)]
    fn number(&mut self, key: Key, value: u64) -> Result<(), Infallible> {
        self.key(key).raw(itoa::Buffer::new().format(value));
        Ok(())
    }

    #[inline(always)]
    fn attributes(&mut self, key: Key, attributes: &Attributes<'_>) -> Result<(), Infallible> {
        self.key(key).raw("{");
        for (index, attribute) in attributes.iter().enumerate() {
            if index == 0 { self.raw("\"") } else { self.raw(",\"") }.escaped(attribute.name);
            match attribute.value {
                Some(value) => self.raw("\":\"").escaped(value).raw("\""),
                None => self.raw("\":null"),
            };
        }
        self.raw("}");
        Ok(())
    }
}
