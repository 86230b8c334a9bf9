//! `json!` for this crate. serde_json's own writes out each entry's conversion, insertion and panic
//! at every use, which adds up in the wasm file.

use serde::Serialize;
use serde_json::Value;

macro_rules! json {
    (null) => { serde_json::Value::Null };
    ([$($items:tt)*]) => { json!(@items [] $($items)*) };
    ({$($entries:tt)*}) => { json!(@entries [] $($entries)*) };

    (@items [$($done:expr,)*]) => { $crate::json::array(&mut [$($done),*]) };
    (@items [$($done:tt)*] $item:tt $(, $($rest:tt)*)?) => {
        json!(@items [$($done)* json!($item),] $($($rest)*)?)
    };
    (@items [$($done:tt)*] $item:expr $(, $($rest:tt)*)?) => {
        json!(@items [$($done)* json!($item),] $($($rest)*)?)
    };

    (@entries [$($key:expr => $done:expr,)*]) => {
        $crate::json::object(&[$($key),*], &mut [$($done),*])
    };
    (@entries [$($done:tt)*] $key:tt: $value:tt $(, $($rest:tt)*)?) => {
        json!(@entries [$($done)* $key => json!($value),] $($($rest)*)?)
    };
    (@entries [$($done:tt)*] $key:tt: $value:expr $(, $($rest:tt)*)?) => {
        json!(@entries [$($done)* $key => json!($value),] $($($rest)*)?)
    };

    ($value:expr) => { $crate::json::value(&$value) };
}

/// Only a map whose keys aren't strings could fail, and the crate sends none.
#[inline(never)]
pub(crate) fn value(value: &(impl Serialize + ?Sized)) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

#[inline(never)]
pub(crate) fn array(items: &mut [Value]) -> Value {
    Value::Array(items.iter_mut().map(Value::take).collect())
}

#[inline(never)]
pub(crate) fn object(keys: &[&str], values: &mut [Value]) -> Value {
    let keys = keys.iter().map(|key| (*key).to_owned());
    Value::Object(keys.zip(values.iter_mut().map(Value::take)).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_builds_what_serde_json_builds() {
        let (key, none) = ("k", None::<u8>);
        assert_eq!(
            json!({ "z": [1, -2.5, null, [], { key: none }], "a": ["x"].concat(), "e": {}, })
                .to_string(),
            r#"{"z":[1,-2.5,null,[],{"k":null}],"a":"x","e":{}}"#
        );
    }
}
