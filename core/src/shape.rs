//! Reads JSON as a typed value, and says where it doesn't fit.
//!
//! serde compiles a type's reader once for each deserializer that it meets, for maps and for
//! sequences. With this as the only one, and records read only from objects, the wasm file carries
//! one copy of each.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, Error as _, Expected, Unexpected, Visitor, value},
    forward_to_deserialize_any,
};
use serde_json::Value;

/// `value` as a `T`.
#[inline(never)]
pub(crate) fn read<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, Misfit> {
    T::deserialize(Reader(value))
}

/// Why a value doesn't fit its type. It prints as `items[2].name: cause`.
#[derive(Debug)]
pub(crate) struct Misfit(Box<(String, String)>);

impl Misfit {
    /// The way to the value at fault; empty for the top.
    pub fn place(&self) -> &str {
        self.0.0.trim_start_matches('.')
    }

    pub fn cause(&self) -> &str {
        &self.0.1
    }

    #[inline(never)]
    fn under(mut self, key: &str) -> Self {
        self.0.0.insert_str(0, &format!(".{key}"));
        self
    }

    #[inline(never)]
    fn at(mut self, index: usize) -> Self {
        self.0.0.insert_str(0, &format!("[{index}]"));
        self
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            "" => f.write_str(self.cause()),
            place => write!(f, "{place}: {}", self.cause()),
        }
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(Box::new((String::new(), cause.to_string())))
    }

    /// In JSON's words: serde's own word for null is "unit value".
    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::custom(serde_json::Error::invalid_type(found, expected))
    }
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Value);

impl Reader<'_> {
    #[inline(never)]
    fn refuse(self, expected: &dyn Expected) -> Misfit {
        let found = match self.0 {
            Value::Null => Unexpected::Unit,
            Value::Bool(flag) => Unexpected::Bool(*flag),
            Value::Number(number) => match number.as_i64() {
                Some(whole) => Unexpected::Signed(whole),
                None => Unexpected::Float(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Misfit::invalid_type(found, expected)
    }
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = Misfit;

    #[inline(never)]
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let Value::Array(all) = self.0 else { return Err(self.refuse(&visitor)) };
        let mut items = Items { all, next: 0 };
        let list = visitor.visit_seq(&mut items)?;
        if items.next < all.len() {
            return Err(Misfit::invalid_length(all.len(), &"fewer items"));
        }
        Ok(list)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let Value::Object(object) = self.0 else { return Err(self.refuse(&visitor)) };
        visitor.visit_map(Entries { rest: object.iter(), key: "", value: self.0 })
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(Variant(name, &Value::Null)),
            other => match other
                .as_object()
                .filter(|object| object.len() == 1)
                .and_then(|object| object.iter().next())
            {
                Some((name, content)) => visitor.visit_enum(Variant(name, content)),
                None => Err(self.refuse(&"a string")),
            },
        }
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        tuple tuple_struct identifier
    }
}

struct Items<'a> {
    all: &'a [Value],
    next: usize,
}

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misfit> {
        let Some(item) = self.all.get(self.next) else { return Ok(None) };
        self.next += 1;
        seed.deserialize(Reader(item)).map(Some).map_err(|misfit| misfit.at(self.next - 1))
    }
}

struct Entries<'a> {
    rest: serde_json::map::Iter<'a>,
    key: &'a str,
    value: &'a Value,
}

impl<'a> de::MapAccess<'a> for Entries<'a> {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misfit> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        (self.key, self.value) = (key, value);
        let name = value::BorrowedStrDeserializer::<Misfit>::new(key);
        seed.deserialize(name).map(Some).map_err(|misfit| misfit.under(key))
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Misfit> {
        seed.deserialize(Reader(self.value)).map_err(|misfit| misfit.under(self.key))
    }
}

/// An enum's variant and its content.
struct Variant<'a>(&'a str, &'a Value);

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Misfit;
    type Variant = Reader<'a>;

    fn variant_seed<S: DeserializeSeed<'a>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Reader<'a>), Misfit> {
        Ok((
            seed.deserialize(value::BorrowedStrDeserializer::<Misfit>::new(self.0))?,
            Reader(self.1),
        ))
    }
}

impl<'a> de::VariantAccess<'a> for Reader<'a> {
    type Error = Misfit;

    fn unit_variant(self) -> Result<(), Misfit> {
        Deserialize::deserialize(self)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Misfit> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_map(visitor)
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "lowercase", deny_unknown_fields)]
    enum Part {
        Plain,
        Sized { size: (u8, f64), note: Option<String> },
    }

    #[test]
    fn it_reads_what_serde_json_reads() {
        let given = json!(["plain", {"sized": {"size": [1, -2], "note": null}}]);
        assert_eq!(read::<Vec<Part>>(&given).unwrap(), Vec::<Part>::deserialize(&given).unwrap());
        assert_eq!(read::<Value>(&given).unwrap(), given);
    }

    #[test]
    fn a_misfit_names_its_place() {
        for (given, told) in [
            (json!(null), "invalid type: null, expected a sequence"),
            (json!(["plain", "odd"]), "[1]: unknown variant `odd`"),
            (json!([{"sized": {"size": [300, 0]}}]), "[0].size[0]: invalid value: integer `300`"),
            (json!([{"sized": {"size": [1, 2, 3]}}]), "[0].size: invalid length 3"),
        ] {
            let misfit = read::<Vec<Part>>(&given).unwrap_err().to_string();
            assert!(misfit.starts_with(told), "{misfit}");
        }
    }
}
