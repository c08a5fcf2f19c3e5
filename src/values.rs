//! The values of options, as a flag's text and as a request's JSON.

use serde::de::{Deserialize, Deserializer, Error as _};
use serde_json::Value;

use crate::plain_text::{is_digits, shortened};

/// `10000`, `1_000_000`, `1e9` or `2.5e3`.
pub(crate) fn read_count<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    let count = any_count(text)?.and_then(|count| T::try_from(count).ok());
    count.ok_or_else(|| "a smaller number is needed".into())
}

/// `None` if it is too large.
fn any_count(text: &str) -> Result<Option<u128>, String> {
    let text = text.trim().replace('_', "").to_lowercase();
    if let Some((units, "000")) = text.split_once('.') {
        return Err(format!("the point could part thousands, so {units}000 or {units} is needed"));
    }
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let decimals = decimals.trim_end_matches('0');
    let digits = format!("{units}{decimals}");
    let zeros = exponent
        .parse::<u32>()
        .ok()
        .and_then(|exponent| exponent.checked_sub(decimals.len() as u32));
    let Some(zeros) = zeros.filter(|_| is_digits(&digits)) else {
        return Err("a whole number such as 500, 1_000_000 or 1e9 is needed".into());
    };
    Ok(digits.parse::<u128>().ok().and_then(|value| value.checked_mul(10_u128.checked_pow(zeros)?)))
}

pub(crate) fn read_decimal(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "a number such as 10 or 7.5 is needed, with no unit")
}

/// A string as itself, a number as people write it, and anything else as its JSON.
pub(crate) fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if let Some(float) = number.as_f64().filter(|_| number.is_f64()) => {
            float.to_string()
        }
        other => other.to_string(),
    }
}

/// Makes a type's JSON the text that it displays.
macro_rules! serialize_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(
                &self,
                to: S,
            ) -> std::result::Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }
    };
}
pub(crate) use serialize_as_text;

/// A whole number, an optional one, or a list of them.
pub(crate) trait Counts: Sized {
    fn of(value: &Value) -> Result<Self, String>;
}

macro_rules! counts {
    ($($whole:ty),*) => {$(
        impl Counts for $whole {
            fn of(value: &Value) -> Result<Self, String> {
                read_count(&as_text(value))
                    .map_err(|fault| format!("{fault}, not {}", shortened(&value.to_string(), 48)))
            }
        }
    )*};
}

counts!(u32, u64, u128, usize);

impl<T: Counts> Counts for Option<T> {
    fn of(value: &Value) -> Result<Self, String> {
        T::of(value).map(Some)
    }
}

impl<T: Counts> Counts for Vec<T> {
    fn of(value: &Value) -> Result<Self, String> {
        value.as_array().ok_or("a list is needed")?.iter().map(T::of).collect()
    }
}

/// For serde's `deserialize_with`. A count may be `1e6`, or text, since not every language can
/// hold a large one as a number.
pub(crate) fn count<'de, D: Deserializer<'de>, T: Counts>(source: D) -> Result<T, D::Error> {
    T::of(&Value::deserialize(source)?).map_err(D::Error::custom)
}
