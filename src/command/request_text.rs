//! The text of a request as JSON. `Value`'s own reader would drop all but the last of a repeated key.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess};
use serde_json::{Map, Value};

use super::parsing::from_value;
use crate::error::{Error, Result};
use crate::plain_text::quoted;

/// `null` is the same as leaving a key out.
pub(super) fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    match serde_json::from_str(json) {
        Ok(Checked(value)) if value.is_object() => from_value(value),
        Ok(_) => Err(Error::request("a request must be an object")),
        Err(error) if error.is_data() => Err(Error::request(error.to_string())),
        Err(error) => Err(Error::request(format!("the request is not JSON: {error}"))),
    }
}

/// No key in it is `null`, or was given twice.
struct Checked(Value);

impl<'de> Deserialize<'de> for Checked {
    fn deserialize<D: Deserializer<'de>>(source: D) -> std::result::Result<Self, D::Error> {
        source.deserialize_any(Reader).map(Self)
    }
}

struct Reader;

macro_rules! as_they_are {
    ($($visit:ident: $kind:ty),*) => {$(
        fn $visit<E>(self, value: $kind) -> std::result::Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> de::Visitor<'de> for Reader {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    as_they_are!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> std::result::Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(Checked(item)) = items.next_element()? {
            list.push(item);
        }
        Ok(Value::Array(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some((key, Checked(value))) = entries.next_entry::<String, _>()? {
            if object.contains_key(&key) {
                return Err(de::Error::custom(format!("the key {} is given twice", quoted(&key))));
            }
            object.insert(key, value);
        }
        object.retain(|_, value| !value.is_null());
        Ok(Value::Object(object))
    }
}
