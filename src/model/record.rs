//! The form of everything kept in browser storage: `{"v": <version>, "data": …}`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageError {
    Blocked,
    Full,
    Damaged,
    /// Written by a later release of Margin.
    Newer,
}

#[derive(Deserialize)]
struct Record<'a> {
    v: u32,
    #[serde(borrow)]
    data: &'a RawValue,
}

pub fn encode(version: u32, data: &impl Serialize) -> Result<String, StorageError> {
    let data = serde_json::to_string(data).map_err(|_| StorageError::Damaged)?;
    Ok(format!(r#"{{"v":{version},"data":{data}}}"#))
}

pub fn decode<T: DeserializeOwned>(version: u32, stored: &str) -> Result<T, StorageError> {
    serde_json::from_str(payload(version, stored)?).map_err(|_| StorageError::Damaged)
}

fn payload(version: u32, stored: &str) -> Result<&str, StorageError> {
    let record: Record = serde_json::from_str(stored).map_err(|_| StorageError::Damaged)?;
    if record.v > version { Err(StorageError::Newer) } else { Ok(record.data.get()) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    #[test]
    fn a_later_version_is_told_apart_from_damage() {
        assert_eq!(decode::<String>(1, r#"{"v":2,"data":{}}"#), Err(StorageError::Newer));
        assert_eq!(decode::<String>(1, r#"{"v":1,"data":{}}"#), Err(StorageError::Damaged));
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn a_record_reads_back_whole_or_not_at_all(text in any::<String>(), cut in any::<prop::sample::Index>()) {
            let stored = encode(1, &text).unwrap();
            prop_assert_eq!(decode::<String>(1, &stored), Ok(text));
            let torn: String = stored.chars().take(cut.index(stored.chars().count())).collect();
            prop_assert_eq!(decode::<String>(1, &torn), Err(StorageError::Damaged));
        }
    }
}
