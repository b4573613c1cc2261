//! Metadata as JSON.

use foldhash::HashMap;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::json_ld::JsonLd;
use super::links::Link;
use super::metadata::Metadata;
use super::resolve::Address;

/// The attributes of a `<link>` that say what its target is.
const LINK_DETAILS: [&str; 5] = ["type", "hreflang", "title", "media", "sizes"];

impl Serialize for Metadata<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("title", &self.title)?;
        object.serialize_entry("description", &self.description)?;
        object.serialize_entry("language", &self.language)?;
        object.serialize_entry("encoding", &self.encoding.map(|encoding| encoding.name()))?;
        object.serialize_entry("canonical", &self.canonical.as_ref().map(Address::as_str))?;
        object.serialize_entry("refresh", &self.refresh.as_ref().map(Address::as_str))?;
        object.serialize_entry("open_graph", &Grouped(&self.open_graph))?;
        object.serialize_entry("tags", &Grouped(&self.tags))?;
        object.serialize_entry("links", &Vec::from_iter(self.links.iter().map(Relation)))?;
        object.serialize_entry("json_ld", &self.json_ld)?;
        object.end()
    }
}

/// As JSON, for `serde_json`; a block that is not JSON is a string.
impl Serialize for JsonLd<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_raw() {
            Ok(raw) => raw.serialize(serializer),
            Err(_) => self.source.serialize(serializer),
        }
    }
}

/// An object with each name's content, or a list if the name is repeated.
struct Grouped<'a>(&'a [(String, &'a str)]);

impl Serialize for Grouped<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut groups: HashMap<&str, (&str, Vec<&str>)> = HashMap::default();
        groups.reserve(self.0.len());
        for (name, content) in self.0 {
            (groups.entry(name).and_modify(|(_, more)| more.push(content)))
                .or_insert((content, Vec::new()));
        }
        let mut object = serializer.serialize_map(Some(groups.len()))?;
        for (name, _) in self.0 {
            match groups.remove(&**name) {
                Some((only, more)) if more.is_empty() => object.serialize_entry(name, only)?,
                Some((first, more)) => {
                    object.serialize_entry(name, &[vec![first], more].concat())?
                }
                None => {}
            }
        }
        object.end()
    }
}

struct Relation<'a>(&'a Link<'a>);

impl Serialize for Relation<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        let rel = self.0.rel().unwrap_or_default().trim_ascii();
        object.serialize_entry("rel", &rel.to_ascii_lowercase())?;
        object.serialize_entry("url", self.0.address.as_str())?;
        for detail in self.0.element.attributes().filter(|it| LINK_DETAILS.contains(&it.name)) {
            object.serialize_entry(detail.name, detail.value)?;
        }
        object.end()
    }
}
